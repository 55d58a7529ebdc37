#include "executor/internals.h"

namespace summbv {

using term::Op;

namespace {

Value binary(Op op, const Value& a, const Value& b) {
  const auto& [owner, first] = Internals::of(a);
  if (a.width() != b.width())
    throw Error("operands of " + std::to_string(a.width()) + " and " + std::to_string(b.width()) +
                " bits are combined");
  return owner->wrap(owner->engine.values.binary(op, first, owner->unwrap(b)));
}

} // namespace

unsigned checkedWidth(std::uint64_t width, unsigned most) {
  if (width == 0 || width > most)
    throw Error("a width is 1 to " + std::to_string(most) + " bits, not " + std::to_string(width));
  return width;
}

Value Executor::Impl::wrap(const memory::Value& value) {
  return Internals::make<Value>({shared_from_this(), value});
}

const memory::Value& Executor::Impl::unwrap(const Value& value) const {
  if (Internals::of(value).owner.get() != this)
    throw Error("a value is used with another executor than its own");
  return Internals::of(value).value;
}

unsigned Value::width() const { return Internals::of(*this).value.width; }

std::optional<std::uint64_t> Value::constant() const {
  const memory::Value& value = Internals::of(*this).value;
  return value.isPlain() ? std::optional(value.word) : std::nullopt;
}

Value Value::operator+(const Value& other) const { return binary(Op::Add, *this, other); }
Value Value::operator-(const Value& other) const { return binary(Op::Sub, *this, other); }
Value Value::operator*(const Value& other) const { return binary(Op::Mul, *this, other); }
Value Value::operator&(const Value& other) const { return binary(Op::And, *this, other); }
Value Value::operator|(const Value& other) const { return binary(Op::Or, *this, other); }
Value Value::operator^(const Value& other) const { return binary(Op::Xor, *this, other); }
Value Value::operator<<(const Value& other) const { return binary(Op::Shl, *this, other); }
Value Value::operator>>(const Value& other) const { return binary(Op::LShr, *this, other); }
Value Value::equals(const Value& other) const { return binary(Op::Eq, *this, other); }
Value Value::below(const Value& other) const { return binary(Op::Ult, *this, other); }
Value Value::signedBelow(const Value& other) const { return binary(Op::Slt, *this, other); }
Value Value::operator!() const { return equals(0); }

Value Value::operator~() const {
  const auto& [owner, value] = Internals::of(*this);
  return owner->wrap(owner->engine.values.bitNot(value));
}

Value Value::like(std::uint64_t number) const {
  Executor::Impl& owner = *Internals::of(*this).owner;
  return owner.wrap(memory::Value::of(owner.engine.terms.constant(width(), number)));
}

Value Value::resized(unsigned width, bool isSigned) const {
  const auto& [owner, value] = Internals::of(*this);
  return owner->wrap(owner->engine.values.resize(value, checkedWidth(width, widestValue), isSigned));
}

Value Value::choose(const Value& ifTrue, const Value& ifFalse) const {
  const auto& [owner, value] = Internals::of(*this);
  if (ifTrue.width() != ifFalse.width()) throw Error("the two sides of a choice have different widths");
  memory::Values& values = owner->engine.values;
  return owner->wrap(values.select(values.isNonZero(value), owner->unwrap(ifTrue), owner->unwrap(ifFalse)));
}

} // namespace summbv
