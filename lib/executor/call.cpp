#include "executor/internals.h"

namespace summbv {
namespace {

term::Term conditionOf(Call::Impl& impl, const Value& value) {
  exec::Execution& execution = impl.call.execution;
  return execution.requireSet(execution.values.isNonZero(impl.owner.unwrap(value)), "a hook's condition");
}

memory::Value pointerOf(Call::Impl& impl, const Value& value) {
  return impl.call.execution.values.resize(impl.owner.unwrap(value), impl.call.execution.pointerWidth());
}

} // namespace

std::size_t Call::argumentCount() const { return impl_.call.arguments.size(); }

Value Call::argument(std::size_t index) const {
  const unsigned width = index < argumentCount() ? impl_.call.arguments[index].width : 0;
  return impl_.owner.wrap(
      impl_.call.argument(index, width != 0 ? width : impl_.call.execution.pointerWidth()));
}

SourceLocation Call::where() const { return impl_.call.execution.where(); }

void Call::returns(const Value& result) { impl_.call.result = impl_.owner.unwrap(result); }

Value Call::constant(unsigned width, std::uint64_t number) const {
  return impl_.owner.wrap(
      memory::Value::of(impl_.owner.engine.terms.constant(checkedWidth(width, widestValue), number)));
}

Value Call::fresh(unsigned width) {
  return impl_.owner.wrap(memory::Value::of(impl_.call.execution.draw(checkedWidth(width, term::wordWidth))));
}

void Call::assume(const Value& condition) { impl_.call.execution.assume(conditionOf(impl_, condition)); }

void Call::check(const Value& condition, const std::string& message) {
  impl_.call.execution.require(conditionOf(impl_, condition), FindingKind::Assertion, message);
}

Value Call::load(const Value& pointer, unsigned bytes) {
  return impl_.owner.wrap(impl_.call.execution.load(pointerOf(impl_, pointer),
                                                    checkedWidth(std::uint64_t{8} * bytes, widestValue) / 8));
}

void Call::store(const Value& pointer, const Value& value) {
  impl_.call.execution.store(pointerOf(impl_, pointer),
                             impl_.owner.unwrap(value.resized((value.width() + 7) / 8 * 8)));
}

} // namespace summbv
