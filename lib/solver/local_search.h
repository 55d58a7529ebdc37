// Looks for a model near a guess: takes a condition that fails, and works back to a variable that mends it.
#pragma once

#include "solver/facts.h"
#include "solver/query.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <random>

namespace summbv::solver {

class LocalSearch {
public:
  explicit LocalSearch(Watchdog& watchdog) : evaluator_(watchdog) {}

  /// Changes the query's model only if it succeeds. The facts guide its choices, and prove nothing.
  bool solve(Query& query, const Facts& facts, unsigned moves,
             llvm::function_ref<bool(Term)> isFrozen = nullptr);

private:
  /// A term, and the value that it should have.
  struct Goal {
    Term term;
    Word value;
  };

  Goal descend(Goal goal, const Facts& facts);
  Goal descendBinary(Goal goal);
  Goal descendChoice(Goal goal);
  Word solveFor(Goal goal, unsigned side, Word own, Word other);
  /// Any variable of the term, with any value.
  Goal shake(Term term);
  Word pick(term::Range range, unsigned width);
  Word valueOf(Term term) { return evaluator_.word(model_, term); }
  bool coin() { return (random_() & 1) != 0; }

  term::Evaluator evaluator_;
  term::Model model_;
  std::mt19937_64 random_;
};

/// `x` such that `x * factor` is `2^k`, for the largest `2^k` that divides the factor.
Word inverseOfOddPart(Word factor);

} // namespace summbv::solver
