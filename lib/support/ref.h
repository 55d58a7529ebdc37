// Shared ownership with copy on write, for data that stays within one thread.
#pragma once

#include <cstdint>
#include <utility>

namespace summbv {

/// The base of anything that a `Ref` holds. A copy starts with no owners.
class Counted {
public:
  Counted() = default;
  Counted(const Counted& /*other*/) {}
  Counted& operator=(const Counted& /*other*/) { return *this; } // NOLINT(bugprone-unhandled-self-assignment)

private:
  template <class>
  friend class Ref;
  std::uint32_t owners_ = 0;
};

template <class T>
class Ref {
public:
  Ref() = default;
  explicit Ref(T* target) : target_(target) {
    if (target_) ++target_->owners_;
  }
  Ref(const Ref& other) : Ref(other.target_) {}
  Ref(Ref&& other) noexcept : target_(std::exchange(other.target_, nullptr)) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(target_, other.target_);
    return *this;
  }
  ~Ref() {
    if (target_ && --target_->owners_ == 0) delete target_;
  }

  template <class... Arguments>
  static Ref make(Arguments&&... arguments) {
    return Ref(new T(std::forward<Arguments>(arguments)...));
  }

  const T* get() const { return target_; }
  const T* operator->() const { return target_; }
  const T& operator*() const { return *target_; }
  explicit operator bool() const { return target_ != nullptr; }
  bool operator==(const Ref& other) const { return target_ == other.target_; }
  bool unique() const { return target_->owners_ == 1; }

  /// The target for writing: a copy if it was shared, a new one if there was none.
  T& edit() {
    if (!target_)
      *this = make();
    else if (!unique())
      *this = make(*target_);
    return *target_;
  }

  /// Lets go of a linked list without recursion. For the destructor of its nodes.
  void releaseChain(Ref T::* next) {
    while (target_ && unique()) *this = Ref(std::move(target_->*next));
  }

private:
  T* target_ = nullptr;
};

} // namespace summbv
