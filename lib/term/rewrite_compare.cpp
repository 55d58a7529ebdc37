// Rules for comparisons. One with a constant becomes a Within, on the innermost term that it can reach.
#include "term/terms.h"

namespace summbv::term {
namespace {

bool staysBelowSignBit(Term a) { return a->estimate.range.maximum(a->width) < signBitOf(a->width); }

bool decides(Range range, Term a) {
  return range.contains(a->estimate.range, a->width) || !range.meets(a->estimate.range, a->width);
}

} // namespace

Term Terms::eq(Term a, Term b) {
  if (a == b) return true_;
  if (a->isConstant()) std::swap(a, b);
  if (a->isConstant()) return false_;
  if (b->isWord()) return within(a, {b->value, 0});
  return remembered(Op::Eq, a, b->id, 0, [&] { return rewriteEq(a, b); });
}

Term Terms::rewriteEq(Term a, Term b) {
  if (a->width == 1) return bitNot(bitXor(a, b));
  if (const Term narrow = narrowTo(b, a)) return eq(a->operand[0], narrow);
  if (const Descent descent{*this}) {
    if (!a->isWide()) {
      const Sum x = asSum(a);
      const Sum y = asSum(b);
      if (x.anchor && x.anchor == y.anchor) return eq(withoutAnchor(a), withoutAnchor(b));
      if (isInsideBuffer(x) && isInsideBuffer(y)) return false_;
      if (x.anchor == y.anchor && x.rest == y.rest) return false_;
      if (x.offset != 0 && x.offset == y.offset)
        return eq(fromSum({x.anchor, x.rest}, a->width), fromSum({y.anchor, y.rest}, a->width));
    }
    if (a->is(Op::Concat) && b->is(Op::Concat) && a->operand[0]->width == b->operand[0]->width)
      return bitAnd(eq(a->operand[0], b->operand[0]), eq(a->operand[1], b->operand[1]));
    if (const Term same = eqOfChoice(a, b)) return same;
    if (const Term same = eqOfChoice(b, a)) return same;
  }
  return makeCommutative(Op::Eq, 1, a, b);
}

Term Terms::eqOfChoice(Term choice, Term other) {
  if (!choice->is(Op::Ite)) return nullptr;
  const Term condition = choice->operand[0];
  const bool alike = other->is(Op::Ite) && other->operand[0] == condition;
  const Term first = alike ? other->operand[1] : other;
  const Term second = alike ? other->operand[2] : other;
  if (choice->operand[1] == first) return bitOr(condition, eq(choice->operand[2], second));
  if (choice->operand[2] == second) return implies(condition, eq(choice->operand[1], first));
  const bool isOptionalPointer =
      (choice->roles & AddressRole) != 0 && (choice->operand[1]->isZero() || choice->operand[2]->isZero());
  if (isOptionalPointer) return ite(condition, eq(choice->operand[1], first), eq(choice->operand[2], second));
  return nullptr;
}

Term Terms::ult(Term a, Term b) {
  const unsigned width = a->width;
  if (a == b || b->isZero() || a->isAllOnes()) return false_;
  if (b->isWord()) return within(a, {0, b->value - 1});
  if (a->isWord()) return within(b, Range::between(a->value + 1, maskOf(width), width));
  if (const Term narrow = narrowTo(b, a)) return ult(a->operand[0], narrow);
  if (const Term anchor = a->isWide() ? nullptr : asSum(a).anchor; anchor && anchor == asSum(b).anchor) {
    const Term x = withoutAnchor(a);
    const Term y = withoutAnchor(b);
    if (staysBelowSignBit(anchor) && staysBelowSignBit(x) && staysBelowSignBit(y)) return ult(x, y);
  }
  return make(Op::Ult, 1, {a, b});
}

Term Terms::slt(Term a, Term b) {
  const unsigned width = a->width;
  if (a == b) return false_;
  if (a->isWide()) return make(Op::Slt, 1, {a, b});
  const Word least = signBitOf(width);
  if (b->isWord()) return b->value == least ? false_ : within(a, Range::between(least, b->value - 1, width));
  if (a->isWord())
    return a->value == least - 1 ? false_ : within(b, Range::between(a->value + 1, least - 1, width));
  if (staysBelowSignBit(a) && staysBelowSignBit(b)) return ult(a, b);
  if (const Term narrow = narrowTo(b, a)) return slt(a->operand[0], narrow);
  return make(Op::Slt, 1, {a, b});
}

Term Terms::within(Term a, Range range) {
  if (a->isWord()) return boolean(range.contains(a->value, a->width));
  return remembered(Op::Within, a, range.low, range.span, [&] { return rewriteWithin(a, range); });
}

Term Terms::rewriteWithin(Term a, Range range) {
  const unsigned width = a->width;
  const Range possible = a->estimate.range;
  if (decides(range, a)) return boolean(range.contains(possible, width));
  if (width == 1) return range.low == 1 ? a : bitNot(a);
  if (a->isByteVariable()) return byteIn(a, ByteSet::of(range));
  if (const Term inner = withinOperand(a, range)) return inner;

  // Of the ways to say it, take the shortest range.
  const Range inside = intersect(range, possible, width)->range;
  const Range outside = intersect(range.complement(width), possible, width)->range;
  const auto exact = [&](Range clipped, Range whole) {
    return whole.contains(clipped, width) ? clipped : whole;
  };
  const Range yes = exact(inside, range);
  const Range no = exact(outside, range.complement(width));
  if (std::pair{yes.span, yes.low} < std::pair{no.span, no.low})
    return make(Op::Within, 1, {a}, yes.low, yes.span);
  return bitNot(make(Op::Within, 1, {a}, no.low, no.span));
}

Term Terms::withinOperand(Term a, Range range) {
  if (a->is(Op::ZExt) || a->is(Op::SExt)) return withinExtension(a, range);
  const unsigned width = a->width;
  const Term x = a->operand[0];
  const Term y = a->operand[1];
  const Descent descent{*this};
  if (!descent) return nullptr;
  if (a->is(Op::Add) && y->isWord()) return within(x, range.shifted(-y->value, width));
  if (a->is(Op::Not)) return within(x, Range::between(~range.last(width), ~range.low, width));
  if (a->is(Op::Sub) && x->isZero()) return within(y, Range::between(-range.last(width), -range.low, width));
  if (a->is(Op::Ite) && (decides(range, y) || decides(range, a->operand[2])))
    return ite(x, within(y, range), within(a->operand[2], range));

  if (range.span == maskOf(width) - 1) {
    const Term opposite = withinOperand(a, range.complement(width));
    return opposite ? bitNot(opposite) : nullptr;
  }
  if (range.span != 0) return nullptr;
  const Term value = constant(width, range.low);
  if (a->is(Op::Xor) && y->isWord()) return eq(x, bitXor(y, value));
  if ((a->is(Op::Sub) || a->is(Op::Xor)) && range.low == 0) return eq(x, y);
  if (a->is(Op::Concat))
    return bitAnd(eq(x, extract(value, y->width, x->width)), eq(y, extract(value, 0, y->width)));
  return nullptr;
}

Term Terms::withinExtension(Term a, Range range) {
  const Term inner = a->operand[0];
  const unsigned width = a->width;
  const Range reachable{a->is(Op::SExt) ? -signBitOf(inner->width) & maskOf(width) : 0, maskOf(inner->width)};
  // Where the range has both ends of what is reachable, its complement is in one piece.
  const bool flip = range.contains(reachable.low, width) && range.contains(reachable.last(width), width);
  const auto piece = intersect(flip ? range.complement(width) : range, reachable, width);
  const Term holds = piece ? within(inner, {piece->range.low & reachable.span, piece->range.span}) : false_;
  return flip ? bitNot(holds) : holds;
}

} // namespace summbv::term
