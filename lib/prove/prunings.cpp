#include "prove/prunings.h"

#include <llvm/Support/SaveAndRestore.h>

namespace summbv::proving {
namespace {

/// A solver for each would cost more than the queries do.
constexpr std::size_t pruningsInQuery = 256;
constexpr std::uint64_t firstWorkForPruning = 4'000'000;
constexpr std::uint64_t mostWorkForPruning = std::uint64_t{1} << 40;

} // namespace

Prunings::Prunings(solver::Solver& solver) : solver_(solver) {
  solver.onRefuted = [this](const solver::PathCondition& path, term::Term condition) {
    if (condition->isFalse()) return;
    // The condition goes last, so that queries on one path share the rest.
    const solver::Query slice = solver_.slice(path, condition);
    term::Term all = solver_.terms().boolean(true);
    for (const term::Term part : llvm::drop_begin(slice.conditions)) all = solver_.terms().bitAnd(all, part);
    all = solver_.terms().bitAnd(all, condition);
    if (!all->isFalse() && seen_.insert(all).second) conditions_.push_back(all);
  };
}

std::vector<horn::Clause> Prunings::asQueries() const {
  std::vector<horn::Clause> queries;
  for (const auto& [index, condition] : llvm::enumerate(conditions_)) {
    if (index % pruningsInQuery == 0)
      queries.push_back({.guard = condition});
    else
      queries.back().guard = solver_.terms().bitOr(queries.back().guard, condition);
  }
  return queries;
}

void confirmPrunings(const std::vector<horn::Clause>& queries, horn::ClauseSolver& solver) {
  for (const horn::Clause& query : queries) {
    // Integers are quicker for arithmetic, but may allow too much.
    const auto holdsIn = [&](horn::Arithmetic arithmetic) {
      const llvm::SaveAndRestore encoding(solver.arithmetic, arithmetic);
      const horn::ClauseSolver::Outcome outcome =
          solver.check(query, std::span<const horn::ClauseSolver::Premise>(), {});
      if (outcome.fails() && arithmetic == horn::Arithmetic::Bits)
        throw Undecided{"Z3 contradicts an answer of the solver; please report this"};
      return outcome.holds();
    };
    const llvm::SaveAndRestore patience(solver.patience, firstWorkForPruning);
    while (!holdsIn(horn::Arithmetic::Exact) && !holdsIn(horn::Arithmetic::Bits))
      solver.patience = std::min(4 * solver.patience, mostWorkForPruning);
    solver.forget(query);
  }
}

} // namespace summbv::proving
