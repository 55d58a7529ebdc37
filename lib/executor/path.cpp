#include "executor/internals.h"

namespace summbv {

using End = exec::Path::End;

Path::Ending Path::ending() const {
  switch (Internals::of(*this).path.end) {
  case End::Returned: return Ending::Returned;
  case End::Exited: return Ending::Exited;
  case End::Aborted: return Ending::Aborted;
  case End::Faulted: return Ending::Faulted;
  default: return Ending::Unknown;
  }
}

Value Path::condition() const {
  const auto& [owner, path, result] = Internals::of(*this);
  return owner->wrap(memory::Value::of(path.condition.asTerm(owner->engine.terms)));
}

std::optional<Value> Path::result() const {
  const auto& [owner, path, result] = Internals::of(*this);
  return result ? std::optional(owner->wrap(*result)) : std::nullopt;
}

Finding Path::finding() const {
  const Impl& impl = Internals::of(*this);
  if (ending() != Ending::Faulted && ending() != Ending::Unknown) throw Error("the path has no finding");
  Watchdog unlimited({});
  term::Evaluator evaluator(unlimited);
  return impl.path.fault.describe(evaluator, impl.path.condition.model());
}

Value Path::load(const Value& pointer, unsigned bytes) const {
  const auto& [owner, path, result] = Internals::of(*this);
  memory::Values& values = owner->engine.values;
  const memory::Value& address = owner->unwrap(pointer);
  const memory::Object* object = path.memory.find(address.origin);
  const memory::Value offset = object && address.width == object->address.width
                                   ? memory::offsetIn(values, *object, address)
                                   : memory::Value();
  checkedWidth(std::uint64_t{8} * bytes, widestValue);
  if (offset.width == 0 || offset.term || !object->isLive->isTrue() || object->size.term ||
      offset.word > object->size.word || bytes > object->size.word - offset.word)
    throw Error("a path's memory is read at no fixed place inside a live object");
  return owner->wrap(object->contents.read(values, offset.word, bytes));
}

std::optional<Path> Path::where(const Value& condition) const {
  Impl impl = Internals::of(*this);
  const auto narrower = orError(
      [&] { return impl.owner->engine.solver.narrow(impl.path.condition, impl.owner->truthOf(condition)); });
  if (!narrower) return std::nullopt;
  impl.path.condition = *narrower;
  return Internals::make<Path>(std::move(impl));
}

std::uint64_t Path::example(const Value& value) const {
  const Impl& impl = Internals::of(*this);
  checkedWidth(value.width(), term::wordWidth);
  exec::Engine& engine = impl.owner->engine;
  return orError([&] {
    return engine.solver.evaluator().word(impl.path.condition.model(),
                                          engine.values.termOf(impl.owner->unwrap(value)));
  });
}

std::string Path::exampleBytes(const Value& buffer) const {
  Executor::Impl& owner = *Internals::of(*this).owner;
  const memory::Object* object = owner.inputs.memory.find(owner.unwrap(buffer).origin);
  if (!object) throw Error("the value points to no buffer of the executor's");
  std::string bytes;
  for (std::uint64_t offset = 0; offset < object->size.word; ++offset)
    bytes += static_cast<char>(example(owner.wrap(object->contents.read(owner.engine.values, offset, 1))));
  return bytes;
}

} // namespace summbv
