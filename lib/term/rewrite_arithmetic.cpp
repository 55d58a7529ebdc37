// Rules for sums, products, quotients and shifts. A sum is `(anchor + rest) + constant`.
#include "term/terms.h"

namespace summbv::term {
namespace {

bool isNonNegative(Term a) { return !a->isWide() && (a->estimate.zeros & signBitOf(a->width)) != 0; }

/// What is left of a sum without one of its two parts, or null.
Term otherPart(Term sum, Term part) {
  if (!sum->is(Op::Add)) return nullptr;
  if (sum->operand[0] == part) return sum->operand[1];
  return sum->operand[1] == part ? sum->operand[0] : nullptr;
}

} // namespace

Terms::Sum Terms::asSum(Term a) {
  if (a->isWord()) return {.offset = a->value};
  Sum sum{.rest = a};
  if (a->is(Op::Add) && a->operand[1]->isWord())
    sum = {.rest = a->operand[0], .offset = a->operand[1]->value};
  if (sum.rest->isAnchor()) return {sum.rest, nullptr, sum.offset};
  if (sum.rest->is(Op::Add) && sum.rest->operand[0]->isAnchor())
    return {sum.rest->operand[0], sum.rest->operand[1], sum.offset};
  return sum;
}

Term Terms::fromSum(const Sum& sum, unsigned width) {
  Term variable = sum.rest;
  Word offset = sum.offset;
  if (variable && variable->isWord()) offset += std::exchange(variable, nullptr)->value;
  if (sum.anchor) variable = variable ? make(Op::Add, width, {sum.anchor, variable}) : sum.anchor;
  if (!variable) return constant(width, offset);
  return (offset & maskOf(width)) == 0 ? variable : make(Op::Add, width, {variable, constant(width, offset)});
}

Term Terms::withoutAnchor(Term a) {
  Sum sum = asSum(a);
  sum.anchor = nullptr;
  return fromSum(sum, a->width);
}

Term Terms::add(Term a, Term b) {
  if (a->isZero() || b->isZero()) return a->isZero() ? b : a;
  return remembered(Op::Add, a, b->id, 0, [&] { return rewriteAdd(a, b); });
}

Term Terms::rewriteAdd(Term a, Term b) {
  if (a->width == 1) return bitXor(a, b);
  if (a->isWide()) return makeCommutative(Op::Add, a->width, a, b);
  const Sum x = asSum(a);
  const Sum y = asSum(b);
  if (x.anchor && y.anchor) return makeCommutative(Op::Add, a->width, a, b);
  const Term rest = x.rest && y.rest ? addPlain(x.rest, y.rest) : (x.rest ? x.rest : y.rest);
  return fromSum({x.anchor ? x.anchor : y.anchor, rest, x.offset + y.offset}, a->width);
}

Term Terms::addPlain(Term a, Term b) {
  if (a == b) return mul(a, constant(a->width, 2));
  if (const Descent descent{*this}) {
    for (const auto& [difference, other] : {std::pair{a, b}, std::pair{b, a}}) {
      if (!difference->is(Op::Sub)) continue;
      if (difference->operand[1] == other) return difference->operand[0];
      if (difference->operand[0]->isZero()) return sub(other, difference->operand[1]);
    }
  }
  return makeCommutative(Op::Add, a->width, a, b);
}

Term Terms::sub(Term a, Term b) {
  const unsigned width = a->width;
  if (a == b) return constant(width, 0);
  if (b->isZero()) return a;
  if (width == 1) return bitXor(a, b);
  if (a->isWide()) return make(Op::Sub, width, {a, b});
  Sum x = asSum(a);
  const Sum y = asSum(b);
  if (y.anchor && x.anchor != y.anchor) return make(Op::Sub, width, {a, b});
  if (y.anchor) x.anchor = nullptr;
  if (y.rest) x.rest = subPlain(x.rest ? x.rest : constant(width, 0), y.rest);
  x.offset -= y.offset;
  return fromSum(x, width);
}

Term Terms::subPlain(Term a, Term b) {
  if (a == b) return constant(a->width, 0);
  if (const Term left = otherPart(a, b)) return left;
  if (const Descent descent{*this}) {
    if (const Term left = otherPart(b, a)) return negate(left);
    if (b->is(Op::Sub) && b->operand[0] == a) return b->operand[1];
    if (b->is(Op::Sub) && a->isZero()) return sub(b->operand[1], b->operand[0]);
    if (b->is(Op::Sub) && b->operand[0]->isZero()) return add(a, b->operand[1]);
    if (a->is(Op::Add))
      for (const unsigned side : {0, 1})
        if (const Term left = otherPart(b, a->operand[side])) return sub(a->operand[1 - side], left);
  }
  return make(Op::Sub, a->width, {a, b});
}

/// Takes what two sums share out of a choice between them: a merged pointer or counter stays a sum.
Term Terms::chooseSum(Term condition, Term a, Term b) {
  if (a->isWide()) return nullptr;
  const unsigned width = a->width;
  const Sum x = asSum(a);
  const Sum y = asSum(b);
  if (x.anchor != y.anchor) return nullptr;
  if (x.anchor) return add(x.anchor, ite(condition, withoutAnchor(a), withoutAnchor(b)));
  if (!x.rest || !y.rest) return nullptr;
  const Term first = constant(width, x.offset);
  const Term second = constant(width, y.offset);
  if (x.rest == y.rest) return add(x.rest, ite(condition, first, second));
  if (const Term more = otherPart(x.rest, y.rest))
    return add(y.rest, ite(condition, add(more, first), second));
  if (const Term more = otherPart(y.rest, x.rest))
    return add(x.rest, ite(condition, first, add(more, second)));
  return nullptr;
}

Term Terms::mul(Term a, Term b) {
  if (a->isConstant()) std::swap(a, b);
  if (a->width == 1) return bitAnd(a, b);
  if (b->isZero()) return b;
  if (b->isWord(1)) return a;
  if (b->isWord() && !a->isConstant()) {
    if (b->isAllOnes()) return negate(a);
    if (a->is(Op::Mul) && a->operand[1]->isWord()) return mul(a->operand[0], mul(a->operand[1], b));
    if (a->is(Op::Add) && a->operand[1]->isWord()) return add(mul(a->operand[0], b), mul(a->operand[1], b));
  }
  return makeCommutative(Op::Mul, a->width, a, b);
}

Term Terms::divide(Op op, Term a, Term b) {
  const unsigned width = a->width;
  if ((op == Op::SDiv || op == Op::SRem) && isNonNegative(a) && isNonNegative(b))
    op = op == Op::SDiv ? Op::UDiv : Op::URem;
  if (b->isWord(1) && width > 1) return op == Op::UDiv || op == Op::SDiv ? a : constant(width, 0);
  if (b->isWord() && std::has_single_bit(b->value)) {
    if (op == Op::UDiv) return shift(Op::LShr, a, constant(width, std::countr_zero(b->value)));
    if (op == Op::URem) return bitAnd(a, constant(width, b->value - 1));
  }
  return make(op, width, {a, b});
}

Term Terms::shift(Op op, Term a, Term b) {
  const unsigned width = a->width;
  if (a->isZero() || b->isZero()) return a;
  if (!b->isConstant() || a->isConstant()) return make(op, width, {a, b});
  const unsigned count = b->bits().getLimitedValue(op == Op::AShr ? width - 1 : width);
  if (count == width) return constant(width, 0);
  if (op != Op::Shl) return resize(extract(a, count, width - count), width, op == Op::AShr);
  return mul(a, constant(llvm::APInt::getOneBitSet(width, count)));
}

} // namespace summbv::term
