#include "prove/prunings.h"

#include <llvm/Support/SaveAndRestore.h>

namespace summbv::proving {
namespace {

/// A solver for each would cost more than the queries do.
constexpr std::size_t pruningsInQuery = 256;
constexpr std::uint64_t firstWorkForPruning = 4'000'000;
constexpr std::uint64_t mostWorkForPruning = std::uint64_t{1} << 40;
constexpr term::Word mostRows = 1024;
constexpr const char* solverIsWrong =
    "a second check contradicts an answer of the solver; please report this";

} // namespace

Prunings::Prunings(solver::Solver& solver) : solver_(solver) {
  solver.onRefuted = [this](const solver::PathCondition& path, term::Term condition) {
    if (condition->isFalse()) return;
    // The condition goes last, so that queries on one path share the rest.
    const solver::Query slice = solver_.slice(path, condition);
    term::Term all = solver_.terms().boolean(true);
    for (const term::Term part : llvm::drop_begin(slice.conditions)) all = solver_.terms().bitAnd(all, part);
    all = solver_.terms().bitAnd(all, condition);
    if (!all->isFalse() && seen_.insert(all).second && !addToTable(slice, all)) conditions_.push_back(all);
  };
}

bool Prunings::addToTable(const solver::Query& parts, term::Term condition) {
  std::vector<Domain> domains;
  std::vector<term::Word> key;
  term::Word rows = 1;
  for (const term::Term variable : parts.variables) {
    term::Range values = term::Range::full(variable->width);
    for (const term::Term part : parts.conditions)
      if (part->is(term::Op::Within) && part->operand[0] == variable && part->interval().span < values.span)
        values = part->interval();
    if (values.span >= mostRows / rows) return false;
    rows *= values.span + 1;
    domains.push_back({variable, values});
    key.insert(key.end(), {variable->id, values.low, values.span});
  }
  term::Term& any = tables_.try_emplace(key, Table{std::move(domains), condition}).first->second.any;
  any = solver_.terms().bitOr(any, condition);
  return true;
}

std::vector<horn::Clause> Prunings::asQueries(Watchdog& watchdog) const {
  term::Evaluator evaluator(watchdog);
  for (const auto& [key, table] : tables_) {
    for (term::Word row = 0;; ++row) {
      term::Model model;
      term::Word rest = row;
      for (const auto& [variable, values] : table.domains) {
        model.set(variable, (values.low + rest % (values.span + 1)) & term::maskOf(variable->width));
        rest /= values.span + 1;
      }
      if (rest != 0) break;
      if (evaluator.holds(model, table.any)) throw Undecided{solverIsWrong};
    }
  }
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
      if (outcome.fails() && arithmetic == horn::Arithmetic::Bits) throw Undecided{solverIsWrong};
      return outcome.holds();
    };
    const llvm::SaveAndRestore patience(solver.patience, firstWorkForPruning);
    while (!holdsIn(horn::Arithmetic::Exact) && !holdsIn(horn::Arithmetic::Bits))
      solver.patience = std::min(4 * solver.patience, mostWorkForPruning);
    solver.forget(query);
  }
}

} // namespace summbv::proving
