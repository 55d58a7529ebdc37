// Rules for bitwise operations, conditions and choices. A disjunction of conditions is a negated conjunction.
#include "term/terms.h"

namespace summbv::term {
namespace {

bool isNegatedConjunction(Term a) { return a->is(Op::Not) && a->operand[0]->is(Op::And); }

/// The condition of a choice is never negated, so that `c ? a : b` and `!c ? b : a` are one term.
bool isNegated(Term condition) {
  return condition->is(Op::Not) || (condition->is(Op::ByteIn) && condition->bytes().contains(255));
}

struct Bound {
  Term term = nullptr;
  Range range;
};

Bound asBound(Term condition) {
  const Term atom = condition->is(Op::Not) ? condition->operand[0] : condition;
  if (!atom->is(Op::Within)) return {};
  const Term term = atom->operand[0];
  return {term, atom == condition ? atom->interval() : atom->interval().complement(term->width)};
}

} // namespace

bool Terms::areOpposite(Term a, Term b) {
  if (a->is(Op::ByteIn) && b->is(Op::ByteIn))
    return a->operand[0] == b->operand[0] && a->bytes() == ~b->bytes();
  return (a->is(Op::Not) && a->operand[0] == b) || (b->is(Op::Not) && b->operand[0] == a);
}

Term Terms::bitNot(Term a) {
  if (a == true_ || a == false_) return boolean(a == false_);
  if (a->is(Op::Not)) return a->operand[0];
  return remembered(Op::Not, a, 0, 0, [&] {
    return a->is(Op::ByteIn) ? byteIn(a->operand[0], ~a->bytes()) : make(Op::Not, a->width, {a});
  });
}

Term Terms::bitAnd(Term a, Term b) {
  if (a->isConstant()) std::swap(a, b);
  if (b->isZero()) return b;
  if (a == b || b->isAllOnes()) return a;
  if (areOpposite(a, b)) return constant(a->width, 0);
  if (a->width == 1) return remembered(Op::And, a, b->id, 0, [&] { return conjoin(a, b); });
  if (b->isWord() && !a->isConstant()) {
    if ((b->value | a->estimate.zeros) == maskOf(a->width)) return a;
    if (std::has_single_bit(b->value + 1)) return zext(extract(a, 0, std::bit_width(b->value)), a->width);
    // A pointer that is rounded down stays a sum, from which its object's address cancels.
    if (const Word cut = ~b->value & maskOf(a->width);
        cut < 128 && std::has_single_bit(cut + 1) && asSum(a).anchor)
      return sub(a, bitAnd(a, constant(a->width, cut)));
    if (a->is(Op::And) && a->operand[1]->isWord()) return bitAnd(a->operand[0], bitAnd(a->operand[1], b));
  }
  return narrowBitwise(Op::And, a, b);
}

Term Terms::bitOr(Term a, Term b) {
  if (a->isConstant()) std::swap(a, b);
  if (b->isAllOnes()) return b;
  if (a == b || b->isZero()) return a;
  if (a->width == 1) return bitNot(bitAnd(bitNot(a), bitNot(b)));
  if (areOpposite(a, b)) return allOnes(a->width);
  return narrowBitwise(Op::Or, a, b);
}

Term Terms::bitXor(Term a, Term b) {
  if (a->isConstant()) std::swap(a, b);
  if (b->isZero()) return a;
  if (b->isAllOnes()) return bitNot(a);
  if (a == b) return constant(a->width, 0);
  if (a->is(Op::Not)) return bitNot(bitXor(a->operand[0], b));
  if (b->is(Op::Not)) return bitNot(bitXor(a, b->operand[0]));
  for (const auto& [outer, other] : {std::pair{a, b}, std::pair{b, a}})
    for (const unsigned side : {0, 1})
      if (outer->is(Op::Xor) && outer->operand[side] == other) return outer->operand[1 - side];
  return narrowBitwise(Op::Xor, a, b);
}

/// C widens everything to `int`. Undoing that keeps conditions conditions, and bytes bytes.
Term Terms::narrowBitwise(Op op, Term a, Term b) {
  if (a->is(Op::ZExt))
    if (const Term narrow = narrowTo(b, a)) return zext(binary(op, a->operand[0], narrow), a->width);
  return makeCommutative(op, a->width, a, b);
}

Term Terms::conjoin(Term a, Term b) {
  if (a->is(Op::ByteIn) && b->is(Op::ByteIn) && a->operand[0] == b->operand[0])
    return byteIn(a->operand[0], a->bytes() & b->bytes());
  if (const Term both = conjoinRanges(a, b)) return both;
  if (const Descent descent{*this}) {
    if (const Term both = absorb(a, b)) return both;
    if (const Term both = absorb(b, a)) return both;
  }
  return makeCommutative(Op::And, 1, a, b);
}

Term Terms::conjoinRanges(Term a, Term b) {
  const Bound first = asBound(a);
  const Bound second = asBound(b);
  if (!first.term || first.term != second.term) return nullptr;
  const auto both = intersect(first.range, second.range, first.term->width);
  if (!both) return false_;
  return both->exact ? within(first.term, both->range) : nullptr;
}

/// `a && b`, where `b` is made of `a` or its opposite.
Term Terms::absorb(Term a, Term b) {
  for (const unsigned side : {0, 1}) {
    if (b->is(Op::And)) {
      if (b->operand[side] == a) return b;
      if (areOpposite(b->operand[side], a)) return false_;
    } else if (isNegatedConjunction(b)) {
      const Term part = b->operand[0]->operand[side];
      const Term rest = b->operand[0]->operand[1 - side];
      if (areOpposite(part, a)) return a;
      if (part == a) return bitAnd(a, bitNot(rest));
      if (!isNegatedConjunction(a)) continue;
      for (const unsigned other : {0, 1})
        if (a->operand[0]->operand[other] == part && areOpposite(a->operand[0]->operand[1 - other], rest))
          return bitNot(part);
    }
  }
  return nullptr;
}

Term Terms::ite(Term condition, Term a, Term b) {
  if (condition->isConstant()) return condition->isTrue() ? a : b;
  if (a == b) return a;
  return remembered(Op::Ite, condition, a->id, b->id, [&] { return rewriteIte(condition, a, b); });
}

Term Terms::rewriteIte(Term condition, Term a, Term b) {
  if (isNegated(condition)) return ite(bitNot(condition), b, a);
  if (a->is(Op::Ite) && a->operand[0] == condition) return ite(condition, a->operand[1], b);
  if (b->is(Op::Ite) && b->operand[0] == condition) return ite(condition, a, b->operand[2]);
  if (a->width == 1) return chooseCondition(condition, a, b);
  if (a->isWord() && b->isWord() && (a->value | b->value) == 1)
    return zext(a->value == 1 ? condition : bitNot(condition), a->width);
  if (const Descent descent{*this}) {
    const Term extended = a->is(Op::ZExt) || a->is(Op::SExt) ? a : b;
    const Term narrowA = narrowTo(a, extended);
    const Term narrowB = narrowA ? narrowTo(b, extended) : nullptr;
    if (narrowB) return resize(ite(condition, narrowA, narrowB), a->width, extended->is(Op::SExt));
    for (const unsigned arm : {1, 2}) {
      const auto takesArm = [&](Term choice) {
        return arm == 1 ? choice->operand[0] : bitNot(choice->operand[0]);
      };
      if (b->is(Op::Ite) && b->operand[arm] == a)
        return ite(bitOr(condition, takesArm(b)), a, b->operand[3 - arm]);
      if (a->is(Op::Ite) && a->operand[arm] == b)
        return ite(implies(condition, takesArm(a)), b, a->operand[3 - arm]);
    }
    if (const Term sum = chooseSum(condition, a, b)) return sum;
  }
  return make(Op::Ite, a->width, {condition, a, b});
}

Term Terms::chooseCondition(Term condition, Term a, Term b) {
  if (a->isTrue() || a == condition) return bitOr(condition, b);
  if (b->isFalse() || b == condition) return bitAnd(condition, a);
  if (a->isFalse() || areOpposite(a, condition)) return bitAnd(bitNot(condition), b);
  if (b->isTrue() || areOpposite(b, condition)) return implies(condition, a);
  return make(Op::Ite, 1, {condition, a, b});
}

} // namespace summbv::term
