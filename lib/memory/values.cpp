#include "memory/values.h"

#include "term/floats.h"

namespace summbv::memory {

using term::Op;

namespace {

bool isAddress(const Value& value) { return value.origin >= firstInputObject; }

bool showsAddress(Op op, const Value& a, const Value& b) {
  if (!isAddress(a) && !isAddress(b)) return false;
  const Value& other = isAddress(a) ? b : a;
  const bool isNumber = other.isPlain() && !isAddress(other);
  // Each object starts at a multiple of the unit, so the bits below it are those of an offset.
  const Word high = other.word / addressUnit;
  switch (op) {
  // Objects lie apart, and in the order in which they were made. Parts of their addresses need not.
  case Op::Eq:
  case Op::Ult:
  case Op::Slt: return a.width < 32 || !(isAddress(other) || (isNumber && high < firstFixedObject));
  case Op::Add: return isAddress(other);
  case Op::Sub: return isAddress(b) && a.origin != b.origin;
  case Op::And: return !isNumber || (high != 0 && high != term::maskOf(a.width) / addressUnit);
  case Op::Or:
  case Op::Xor: return !isNumber || high != 0;
  case Op::URem: return isAddress(b) || !isNumber || b.word > addressUnit || !std::has_single_bit(b.word);
  default: return true;
  }
}

} // namespace

Value Values::with(Term bits, Term unset, Origin origin) {
  Value value = Value::of(bits, origin);
  if (unset && !unset->isZero()) value.unset = unset;
  return value;
}

Value Values::unsetValue(unsigned width) { return with(terms_.constant(width, 0), terms_.allOnes(width)); }

Value Values::unsetIf(Term condition, Value value) {
  if (condition->isFalse()) return value;
  value.unset = terms_.ite(condition, terms_.allOnes(value.width), unsetOf(value));
  return value;
}

Value Values::binary(Op op, const Value& a, const Value& b) {
  const Term unset = a.unset || b.unset ? unsetOfBinary(op, a, b) : nullptr;
  hasShownAddress_ |= showsAddress(op, a, b);
  return with(terms_.binary(op, termOf(a), termOf(b)), unset, originOf(op, a, b));
}

/// A bit of the result is unset if some value of the operands' unset bits could change it.
Term Values::unsetOfBinary(Op op, const Value& a, const Value& b) {
  term::Terms& t = terms_;
  const Term x = termOf(a);
  const Term y = termOf(b);
  const Term ux = unsetOf(a);
  const Term uy = unsetOf(b);
  const Term either = t.bitOr(ux, uy);
  const auto upwards = [&](Term mask) { return t.bitOr(mask, t.negate(mask)); };
  const auto allIf = [&](Term condition) { return t.sext(condition, a.width); };
  switch (op) {
  case Op::And: return t.bitAnd(either, t.bitAnd(t.bitOr(x, ux), t.bitOr(y, uy)));
  case Op::Or: return t.bitAnd(either, t.bitAnd(t.implies(x, ux), t.implies(y, uy)));
  case Op::Xor: return either;
  case Op::Add:
  case Op::Sub: return upwards(either);
  case Op::Mul: {
    if (a.unset && b.unset) return upwards(either);
    const Term factor = a.unset ? y : x;
    const Term moved = t.mul(either, t.bitAnd(factor, t.negate(factor)));
    return factor->isConstant() && factor->bits().isPowerOf2() ? moved : upwards(moved);
  }
  case Op::Shl:
  case Op::LShr:
  case Op::AShr: return t.bitOr(t.binary(op, ux, y), allIf(t.isNonZero(uy)));
  case Op::Eq: return t.bitAnd(t.isNonZero(either), t.isZero(t.bitAnd(t.bitXor(x, y), t.bitNot(either))));
  case Op::Ult:
  case Op::Slt: return unsetOfOrder(op == Op::Slt, a, b);
  default: return allIf(t.isNonZero(either));
  }
}

Term Values::unsetOfOrder(bool isSigned, const Value& a, const Value& b) {
  term::Terms& t = terms_;
  const Term bias = t.constant(isSigned ? llvm::APInt::getSignMask(a.width) : llvm::APInt(a.width, 0));
  const auto least = [&](const Value& v) {
    return t.bitAnd(t.bitXor(termOf(v), bias), t.bitNot(unsetOf(v)));
  };
  const auto most = [&](const Value& v) { return t.bitOr(t.bitXor(termOf(v), bias), unsetOf(v)); };
  return t.bitAnd(t.bitOr(hasUnset(a), hasUnset(b)),
                  t.bitXor(t.ult(least(a), most(b)), t.ult(most(a), least(b))));
}

Value Values::choose(Term condition, const Value& a, const Value& b) {
  if (a == b || condition->isConstant()) return condition->isFalse() ? b : a;
  if (a.width == 0 || b.width == 0) return choose(condition, sized(a, b.width), sized(b, a.width));
  const Term unset = a.unset || b.unset ? terms_.ite(condition, unsetOf(a), unsetOf(b)) : nullptr;
  // The bits and origin of a value that is wholly unset mean nothing.
  if (a.unset && a.unset->isAllOnes()) return with(termOf(b), unset, b.origin);
  if (b.unset && b.unset->isAllOnes()) return with(termOf(a), unset, a.origin);
  const auto originFor = [&](const Value& v) { return v == Value::of(v.width, 0) ? nullObject : v.origin; };
  const Origin origin =
      a.origin == b.origin ? a.origin : origins_.choose(condition, originFor(a), originFor(b));
  return with(terms_.ite(condition, termOf(a), termOf(b)), unset, origin);
}

Value Values::select(const Value& condition, const Value& a, const Value& b) {
  const Value chosen = choose(termOf(condition), a, b);
  if (!condition.unset || a == b) return chosen;
  // Optimised code selects on a condition that is unset where both sides agree, as in `c ? x : false`.
  const Term unsure = terms_.bitOr(terms_.bitXor(termOf(a), termOf(b)), terms_.bitOr(unsetOf(a), unsetOf(b)));
  return with(termOf(chosen), terms_.ite(condition.unset, unsure, unsetOf(chosen)), chosen.origin);
}

Value Values::resize(const Value& a, unsigned width, bool isSigned) {
  if (a.width == width) return a;
  if (a.width == 0) return unsetValue(width);
  hasShownAddress_ |= isAddress(a) && std::min<unsigned>(a.width, width) < 32;
  if (a.isPlain() && width <= term::wordWidth)
    return Value::of(width, isSigned ? term::asSigned(a.word, a.width) : a.word,
                     width >= 8 ? a.origin : noObject);
  return with(terms_.resize(termOf(a), width, isSigned),
              a.unset ? terms_.resize(a.unset, width, isSigned) : nullptr, width >= 8 ? a.origin : noObject);
}

Value Values::extract(const Value& a, unsigned lowBit, unsigned width) {
  if (lowBit == 0 || a.width == 0) return resize(a, width);
  if (a.isPlain()) return Value::of(width, a.word >> lowBit, a.origin);
  return with(terms_.extract(termOf(a), lowBit, width),
              a.unset ? terms_.extract(a.unset, lowBit, width) : nullptr, a.origin);
}

Value Values::concat(const Value& high, const Value& low) {
  const Origin origin = high.origin == low.origin ? low.origin : noObject;
  const unsigned width = high.width + low.width;
  if (high.isPlain() && low.isPlain() && width <= term::wordWidth)
    return Value::of(width, high.word << low.width | low.word, origin);
  return with(terms_.concat(termOf(high), termOf(low)),
              high.unset || low.unset ? terms_.concat(unsetOf(high), unsetOf(low)) : nullptr, origin);
}

Value Values::floatToInteger(const Value& a, unsigned width, bool isSigned) {
  const Term x = term::unwidened(termOf(a));
  const Term fits = term::fitsInteger(terms_, x, width, isSigned);
  const Term cut = terms_.floating(isSigned ? Op::FToSigned : Op::FToUnsigned, width, {&x, 1});
  return unsetIf(terms_.implies(fits, hasUnset(a)),
                 Value::of(terms_.ite(fits, cut, terms_.constant(width, 0))));
}

} // namespace summbv::memory
