#include "solver/local_search.h"

#include "term/fold.h"

#include <algorithm>

namespace summbv::solver {

using namespace term;

Word inverseOfOddPart(Word factor) {
  return llvm::APInt(wordWidth, factor >> std::countr_zero(factor)).multiplicativeInverse().getZExtValue();
}

bool LocalSearch::solve(Query& query, const Facts& facts, unsigned moves,
                        llvm::function_ref<bool(Term)> isFrozen) {
  model_ = query.model;
  for (unsigned move = 0;; ++move) {
    const auto failing =
        std::ranges::find_if(query.conditions, [&](Term condition) { return valueOf(condition) == 0; });
    if (failing == query.conditions.end()) break;
    if (move == moves || (*failing)->isConstant()) return false;
    Goal goal{*failing, 1};
    while (!goal.term->is(Op::Variable)) {
      goal = descend(goal, facts);
      goal.value &= maskOf(goal.term->width);
    }
    if (!isFrozen || !isFrozen(goal.term)) model_.set(goal.term, goal.value);
  }
  query.model = model_;
  return true;
}

/// Small numbers and the ends of a range are the likeliest to matter, and the easiest to read.
Word LocalSearch::pick(Range range, unsigned width) {
  const Word step = random_() & maskOf(random_() % (coin() ? 4 : width + 1));
  if (range.wraps(width) && coin()) return coin() ? step : -step;
  return coin() ? range.low + std::min(step, range.span) : range.last(width) - std::min(step, range.span);
}

LocalSearch::Goal LocalSearch::shake(Term term) {
  while (!term->is(Op::Variable)) {
    const Term operand = term->operand[random_() % term->arity];
    if (!operand->isConstant()) term = operand;
  }
  const unsigned width = term->width;
  if ((width != 32 && width != 64) || coin()) return {term, pick(Range::full(width), width)};
  const double number =
      std::ldexp(static_cast<double>(random_() % 2001) - 1000, static_cast<int>(random_() % 24) - 16);
  return {term, width == 64 ? std::bit_cast<Word>(number)
                            : std::bit_cast<std::uint32_t>(static_cast<float>(number))};
}

LocalSearch::Goal LocalSearch::descend(Goal goal, const Facts& facts) {
  const auto [term, value] = goal;
  if (!fitsWords(*term)) return shake(term);
  const Term a = term->operand[0];
  switch (term->op) {
  case Op::Not: return {a, ~value};
  case Op::ZExt:
  case Op::SExt: return {a, value};
  case Op::Extract: return {a, (valueOf(a) & ~(maskOf(term->width) << term->value)) | value << term->value};
  case Op::Within: {
    const Range wanted = value != 0 ? term->interval() : term->interval().complement(a->width);
    const auto likely = intersect(wanted, facts.rangeOf(a), a->width);
    return {a, pick(likely && likely->exact ? likely->range : wanted, a->width)};
  }
  case Op::ByteIn: {
    const ByteSet wanted = value != 0 ? term->bytes() : ~term->bytes();
    const ByteSet likely = wanted & facts.bytesOf(a);
    return {a, (likely.empty() ? wanted : likely).firstFrom(random_() % 256)};
  }
  case Op::Ite: return descendChoice(goal);
  default: return descendBinary(goal);
  }
}

LocalSearch::Goal LocalSearch::descendChoice(Goal goal) {
  const Term condition = goal.term->operand[0];
  const bool holds = valueOf(condition) != 0;
  const Term chosen = goal.term->operand[holds ? 1 : 2];
  const Term other = goal.term->operand[holds ? 2 : 1];
  const auto allows = [&](Term arm) { return arm->estimate.range.contains(goal.value, arm->width); };
  const bool flip = chosen->isConstant() || !allows(chosen) ||
                    (allows(other) && (valueOf(other) == goal.value || random_() % 8 == 0));
  return flip ? Goal{condition, !holds} : Goal{chosen, goal.value};
}

LocalSearch::Goal LocalSearch::descendBinary(Goal goal) {
  const Term term = goal.term;
  const std::array<Word, 2> values{valueOf(term->operand[0]), valueOf(term->operand[1])};
  const auto solution = [&](unsigned side) {
    return solveFor(goal, side, values[side], values[1 - side]) & maskOf(term->operand[side]->width);
  };
  // A later term is usually the one that fewer conditions hold in place.
  unsigned side = (term->operand[1]->id > term->operand[0]->id) != (random_() % 3 == 0);
  if (term->operand[side]->isConstant()) side = 1 - side;
  const Word first = solution(side);
  const bool helps = first != values[side] &&
                     term->operand[side]->estimate.range.contains(first, term->operand[side]->width);
  if (helps || term->operand[1 - side]->isConstant()) return {term->operand[side], first};
  return {term->operand[1 - side], solution(1 - side)};
}

Word LocalSearch::solveFor(Goal goal, unsigned side, Word own, Word other) {
  const auto [term, value] = goal;
  const unsigned width = term->operand[side]->width;
  switch (term->op) {
  case Op::And: return (own & ~other) | value;
  case Op::Or: return (own | ~other) & value;
  case Op::Xor: return value ^ other;
  case Op::Add: return value - other;
  case Op::Sub: return side == 0 ? value + other : other - value;
  case Op::Mul: return other == 0 ? own : (value >> std::countr_zero(other)) * inverseOfOddPart(other);
  case Op::Concat: return side == 0 ? value >> term->operand[1]->width : value;
  case Op::Eq: return value != 0 ? other : other + 1 + pick({0, maskOf(width) - 1}, width);
  case Op::Ult:
  case Op::Slt: {
    const Word gap = value + (random_() & maskOf(random_() % 4));
    return (side == 0) == (value != 0) ? other - gap : other + gap;
  }
  default: break;
  }
  if (side == 1) return pick({0, maskOf(std::min(width, 5U))}, width);
  if (term->is(Op::UDiv) || term->is(Op::SDiv)) return value * other;
  if (term->is(Op::URem) || term->is(Op::SRem)) return own - valueOf(term) + value;
  return foldBinary(term->is(Op::Shl) ? Op::LShr : Op::Shl, width, value, other);
}

} // namespace summbv::solver
