// Rules for cutting, joining and extending.
#include "term/terms.h"

namespace summbv::term {
namespace {

bool isExtension(Term a) { return a->is(Op::ZExt) || a->is(Op::SExt); }

/// Whether cutting it to a width adds no operation.
bool narrowsFreely(Term a, unsigned width) {
  return a->isConstant() || (isExtension(a) && a->operand[0]->width <= width);
}

} // namespace

Term Terms::resize(Term a, unsigned width, bool isSigned) {
  if (width <= a->width) return extract(a, 0, width);
  return isSigned ? sext(a, width) : zext(a, width);
}

Term Terms::zext(Term a, unsigned width) {
  if (width == a->width) return a;
  if (a->is(Op::ZExt)) return zext(a->operand[0], width);
  if (a->is(Op::Extract) && a->value == 0) {
    const Term whole = a->operand[0];
    if (whole->width == width && !whole->isWide() &&
        (whole->estimate.zeros | maskOf(a->width)) == maskOf(width))
      return whole;
  }
  return remembered(Op::ZExt, a, width, 0, [&] { return make(Op::ZExt, width, {a}); });
}

Term Terms::sext(Term a, unsigned width) {
  if (width == a->width) return a;
  if (a->is(Op::SExt)) return sext(a->operand[0], width);
  if (a->is(Op::ZExt) || (!a->isWide() && (a->estimate.zeros & signBitOf(a->width)) != 0))
    return zext(a, width);
  return remembered(Op::SExt, a, width, 0, [&] { return make(Op::SExt, width, {a}); });
}

/// The term that gives `a` when it is extended as `extended` is, or null.
Term Terms::narrowTo(Term a, Term extended) {
  if (!isExtension(extended)) return nullptr;
  const unsigned width = extended->operand[0]->width;
  if (a->op == extended->op) return a->operand[0]->width == width ? a->operand[0] : nullptr;
  if (!a->isConstant()) return nullptr;
  const llvm::APInt bits = a->bits();
  const bool fits = extended->is(Op::ZExt) ? bits.isIntN(width) : bits.isSignedIntN(width);
  return fits ? constant(bits.trunc(width)) : nullptr;
}

Term Terms::extract(Term a, unsigned lowBit, unsigned width) {
  if (width == a->width) return a;
  if (a->is(Op::Extract)) return extract(a->operand[0], a->value + lowBit, width);
  if (isExtension(a)) {
    const Term inner = a->operand[0];
    const bool isSigned = a->is(Op::SExt);
    if (lowBit >= inner->width) return isSigned ? sext(signBit(inner), width) : constant(width, 0);
    return resize(extract(inner, lowBit, std::min(width, inner->width - lowBit)), width, isSigned);
  }
  if (const Descent descent{*this})
    if (const Term part = extractFromOperands(a, lowBit, width)) return part;
  return make(Op::Extract, width, {a}, lowBit);
}

Term Terms::extractFromOperands(Term a, unsigned lowBit, unsigned width) {
  const Term x = a->operand[0];
  const Term y = a->operand[1];
  const auto part = [&](Term whole) { return extract(whole, lowBit, width); };
  switch (a->op) {
  case Op::Concat:
    if (lowBit >= y->width) return extract(x, lowBit - y->width, width);
    if (lowBit + width <= y->width) return part(y);
    return concat(extract(x, 0, lowBit + width - y->width), extract(y, lowBit, y->width - lowBit));
  case Op::Not: return bitNot(part(x));
  case Op::And:
  case Op::Or:
  case Op::Xor:
    if (!narrowsFreely(x, lowBit + width) && !narrowsFreely(y, lowBit + width)) return nullptr;
    return binary(a->op, part(x), part(y));
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
    // The bytes of a pointer stay plain parts of it, so that they join up again. Its alignment does not.
    if (lowBit == 0 && width < 8 && asSum(a).anchor) return binary(a->op, part(x), part(y));
    if (lowBit != 0 || (a->roles & AddressRole) != 0 || !narrowsFreely(x, width) || !narrowsFreely(y, width))
      return nullptr;
    return binary(a->op, part(x), part(y));
  case Op::Ite:
    if (!narrowsFreely(y, lowBit + width) || !narrowsFreely(a->operand[2], lowBit + width)) return nullptr;
    return ite(x, part(y), part(a->operand[2]));
  default: return nullptr;
  }
}

Term Terms::concat(Term high, Term low) {
  const unsigned width = high->width + low->width;
  if (high->isZero()) return zext(low, width);
  if (high->is(Op::Extract) && low->is(Op::Extract) && high->operand[0] == low->operand[0] &&
      high->value == low->value + low->width)
    return extract(low->operand[0], low->value, width);
  if (const Descent descent{*this}) {
    if (high->is(Op::ZExt)) return zext(concat(high->operand[0], low), width);
    if (high->is(Op::Ite) && low->is(Op::Ite) && high->operand[0] == low->operand[0] &&
        std::max(high->operand[1]->depth, high->operand[2]->depth) < 3)
      return ite(high->operand[0], concat(high->operand[1], low->operand[1]),
                 concat(high->operand[2], low->operand[2]));
  }
  return make(Op::Concat, width, {high, low});
}

} // namespace summbv::term
