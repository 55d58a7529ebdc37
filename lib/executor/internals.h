// What lies behind the executor's public classes.
#pragma once

#include <summbv/executor.h>

#include "frontend/frontend.h"
#include "inputs/maker.h"
#include "runtime/runtime.h"

namespace summbv {

struct Program::Impl {
  DataModel dataModel;
  std::shared_ptr<program::Program> linked;
};

// A nested class would be exported with the class around it.
struct __attribute__((visibility("hidden"))) Executor::Impl : std::enable_shared_from_this<Impl> {
  Impl(std::shared_ptr<program::Program> linked, Limits limits)
      : program(std::move(linked)), watchdog(std::move(limits)), inputs(program->pointerWidth()),
        maker(engine, inputs, program->pointerWidth(), pins, 1), runtime(engine, {}) {}

  Value wrap(const memory::Value& value);
  /// Throws Error for a value of another executor.
  const memory::Value& unwrap(const Value& value) const;
  /// Whether it is not 0.
  term::Term truthOf(const Value& value) {
    return engine.terms.isNonZero(engine.values.termOf(unwrap(value)));
  }

  std::shared_ptr<program::Program> program;
  Watchdog watchdog;
  exec::Engine engine{watchdog};
  inputs::Pins pins;
  inputs::Inputs inputs;
  inputs::Maker maker;
  runtime::Runtime runtime;
  std::map<std::string, std::function<void(Call&)>> hooks;
  /// Paths refer to the globals of the run that they come from.
  std::deque<exec::Image> images;
};

struct Value::Impl {
  std::shared_ptr<Executor::Impl> owner;
  memory::Value value;
};

struct Call::Impl {
  Executor::Impl& owner;
  exec::Call& call;
};

struct Path::Impl {
  std::shared_ptr<Executor::Impl> owner;
  exec::Path path;
  std::optional<memory::Value> result;
};

struct Internals {
  template <class Public>
  static Public make(typename Public::Impl impl) {
    Public made;
    made.impl_ = std::make_shared<const typename Public::Impl>(std::move(impl));
    return made;
  }
  template <class Public>
  static auto& of(const Public& object) {
    if (!object.impl_) throw Error("an empty object of summbv's is used");
    return *object.impl_;
  }
  static Call call(Call::Impl& impl) { return Call(impl); }
};

/// Throws Error unless it is 1 to `most`.
unsigned checkedWidth(std::uint64_t width, unsigned most);
constexpr unsigned widestValue = 1 << 15;

/// A limit was met outside the interpreter. If a visitor lets it through, it ends the run as a limit does.
struct LimitError : Error {
  using Error::Error;
};

/// Outside a run there is no Unknown to give, so the engine's reasons for stopping become errors.
template <class Work>
auto orError(Work&& work) try {
  return work();
} catch (const Undecided& why) {
  throw Error(why.reason, why.where);
} catch (const Interrupted& limit) {
  throw LimitError(limit.reason);
}

} // namespace summbv
