#include "term/substitute.h"

namespace summbv::term {

Term Substituter::resultOf(Term term) const {
  if (term->isConstant()) return term;
  return results_.contains(term) ? results_[term] : nullptr;
}

Term Substituter::apply(Term root, Rule before, Rule after) {
  if (const Term known = resultOf(root)) return known;
  walk(root, [&](Term term) -> Term {
    watchdog_.spend(2);
    if (!results_.contains(term)) {
      const Term replacement = before(term);
      results_.set(term, replacement);
      if (replacement) return nullptr;
    }
    return rebuild(term, after);
  });
  return results_[root];
}

Term Substituter::withOperands(Term term, const std::array<Term, 3>& operands) {
  std::array<std::uint32_t, 3> ids{};
  for (unsigned index = 0; index < term->arity; ++index) ids[index] = operands[index]->id;
  if (!lastRebuilt_.contains(term) || lastRebuilt_[term].operands != ids)
    lastRebuilt_.set(term, {ids, terms_.rebuild(term, {operands.data(), term->arity})});
  return lastRebuilt_[term].result;
}

/// Finishes a term, or returns the operand that it waits for.
Term Substituter::rebuild(Term term, Rule after) {
  std::array<Term, 3> operands{};
  for (unsigned index = 0; index < term->arity; ++index) {
    operands[index] = resultOf(term->operand[index]);
    if (!operands[index]) return term->operand[index];
    if (term->is(Op::And) && operands[index]->isZero()) {
      results_.set(term, operands[index]);
      return nullptr;
    }
    if (term->is(Op::Ite) && operands[0]->isConstant()) {
      const Term chosen = term->operand[operands[0]->isTrue() ? 1 : 2];
      if (!resultOf(chosen)) return chosen;
      results_.set(term, resultOf(chosen));
      return nullptr;
    }
  }
  Term result = operands == term->operand ? term : withOperands(term, operands);
  if (after && result != term && !result->isConstant())
    if (const Term better = after(result)) result = better;
  results_.set(term, result);
  return nullptr;
}

} // namespace summbv::term
