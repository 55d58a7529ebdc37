// The objects of one state. Copies share all that neither has changed.
#pragma once

#include "memory/contents.h"
#include "program/code.h"

#include <unordered_map>

namespace summbv::memory {

struct Object {
  enum class Kind : std::uint8_t { Input, Global, Function, Local, Heap };

  Kind kind = Kind::Local;
  bool isReadOnly = false;
  /// A global whose contents are not known.
  bool isOpaque = false;
  /// Of a global or a function, its id in the program.
  std::uint32_t symbol = 0;
  program::LocationId allocatedAt = 0;
  program::LocationId freedAt = 0;
  /// Owned by the program or the inputs. Empty for a heap block or a string literal.
  std::string_view name;
  Value address;
  Value size;
  /// The condition under which it has been allocated, and not freed.
  Term isLive = nullptr;
  Contents contents;
};

/// Where objects with fixed addresses lie. Each area is the ids from its start to the next one's.
struct Layout {
  static Layout of(unsigned pointerWidth);

  ObjectId statics;
  /// For locals that no pointer outlives, whose addresses are used again.
  ObjectId stack;
  /// For all other locals, and blocks. No address is used twice, so a stale pointer stays stale.
  ObjectId heap;
  ObjectId end;
};

/// Hands out the addresses of one area, in order, with a gap after each object.
class Area {
public:
  Area() = default;
  Area(ObjectId start, ObjectId end) : next_(start), end_(end) {}

  /// Throws Undecided when the area is full.
  ObjectId reserve(Word size, Word alignment);
  /// No object so far has this id, or a greater one.
  ObjectId next() const { return next_; }
  void advanceTo(const Area& other) { next_ = std::max(next_, other.next_); }

private:
  ObjectId next_ = 0;
  ObjectId end_ = 0;
};

/// Globals and functions as they start out. All states of a program share them.
using Statics = std::unordered_map<ObjectId, Object>;

class Memory {
public:
  explicit Memory(unsigned pointerWidth);

  /// Gives the memory to a program.
  void attach(const Statics& statics) { statics_ = &statics; }

  /// Null for a local whose function has returned.
  const Object* find(ObjectId id) const {
    if (const Object* object = objects_.find(id)) return object;
    return findStatic(id);
  }
  /// The object must exist.
  Object& edit(ObjectId id);
  void add(ObjectId id, Object object) { objects_.edit(id) = std::move(object); }
  void remove(ObjectId id) { objects_.erase(id); }

  /// Calls `visit(id, object)` for each object.
  template <class Visit>
  void forEach(Visit&& visit) const {
    objects_.forEach(visit);
    if (!statics_) return;
    for (const auto& [id, object] : *statics_)
      if (!objects_.find(id)) visit(id, object);
  }
  /// The same for those that have been made or written.
  template <class Visit>
  void forEachChanged(Visit&& visit) const {
    objects_.forEach(visit);
  }

  Area& stack() { return stack_; }
  Area& heap() { return heap_; }
  const Area& stack() const { return stack_; }
  const Area& heap() const { return heap_; }

  /// The same for two memories only if neither has changed since one was copied from the other.
  const void* identity() const { return objects_.identity(); }
  bool canMergeWith(const Memory& other) const;
  /// Adds the objects that only the other has.
  void adoptObjectsOf(const Memory& other);
  /// Stays as it is where `isMine` holds, and becomes `other` elsewhere.
  void merge(Values& values, Term isMine, const Memory& other);

private:
  friend class Copier;

  const Object* findStatic(ObjectId id) const;

  PersistentMap<Object> objects_;
  const Statics* statics_ = nullptr;
  Area stack_;
  Area heap_;
};

/// How far a pointer is into an object.
Value offsetIn(Values& values, const Object& object, const Value& pointer);

} // namespace summbv::memory
