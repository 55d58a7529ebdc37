#include "solver/cases.h"

#include "term/polynomials.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace summbv::solver {

using namespace term;

namespace {

/// A condition this shallow becomes a fact that simplifies the others.
constexpr unsigned shallow = 3;
constexpr std::uint64_t workForEachCase = 60'000;

/// The condition that most choices depend on; of equals, the simplest and then the oldest.
Term bestSplit(Term goal, Watchdog& watchdog) {
  llvm::DenseMap<Term, unsigned> uses;
  llvm::DenseSet<Term> seen;
  walkUp(
      goal, [&](Term term) { return term->arity == 0 || seen.contains(term); },
      [&](Term term) {
        seen.insert(term);
        if (term->is(Op::Ite) || (term->is(Op::ZExt) && term->operand[0]->width == 1))
          ++uses[term->operand[0]];
      });
  watchdog.spend(4 * seen.size());
  const auto rank = [](const auto& entry) {
    return std::tuple{entry.first->depth > shallow, ~entry.second, entry.first->depth, entry.first->id};
  };
  const auto best = std::min_element(uses.begin(), uses.end(),
                                     [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  return best == uses.end() ? nullptr : best->first;
}

} // namespace

Answer enumerate(Solver& solver, Query& query, const Facts& facts, std::uint64_t work) {
  std::vector<Term> conditions = query.conditions;
  std::ranges::sort(conditions, {},
                    [](Term condition) { return std::pair{condition->depth, condition->id}; });
  double cost = 20 + 2.0 * conditions.back()->depth;
  for (const Term variable : query.variables)
    cost *= variable->isByteVariable() ? facts.bytesOf(variable).size()
                                       : static_cast<double>(facts.rangeOf(variable).span) + 1;
  if (cost > static_cast<double>(work)) return Answer::Unknown;

  Model model = query.model;
  for (const Term variable : query.variables) model.set(variable, facts.rangeOf(variable).low);
  // False when the variable goes round to its first value.
  const auto advance = [&](Term variable) {
    const Range range = facts.rangeOf(variable);
    Word next = (model[variable] + 1) & maskOf(variable->width);
    if (variable->isByteVariable())
      next = facts.bytesOf(variable).firstFrom(next);
    else if (!range.contains(next, variable->width))
      next = range.low;
    model.set(variable, next);
    return next != range.low;
  };
  const std::uint64_t until = solver.watchdog().work() + 4 * work;
  while (!std::ranges::all_of(conditions, [&](Term each) { return solver.evaluator().holds(model, each); })) {
    if (std::ranges::none_of(query.variables, advance)) return Answer::Unsatisfiable;
    solver.watchdog().spend(10);
    if (solver.watchdog().work() > until) return Answer::Unknown;
  }
  query.model = model;
  return Answer::Satisfiable;
}

Answer splitIntoCases(Solver& solver, Query& query, std::uint64_t work) try {
  Terms& terms = solver.terms();
  Watchdog& watchdog = solver.watchdog();
  const std::uint64_t until = watchdog.work() + work;
  const Patience easyQueriesOnly(solver, workForEachCase);
  Term given = terms.boolean(true);
  Term goal = terms.boolean(true);
  for (const Term condition : query.conditions) {
    Term& part = condition->depth <= shallow ? given : goal;
    part = terms.bitAnd(part, condition);
  }
  std::vector<std::pair<PathCondition, Term>> cases;
  if (const auto start = solver.narrow(PathCondition().withModel(query.model), given))
    cases.emplace_back(*start, goal);

  while (!cases.empty()) {
    if (watchdog.work() > until) return Answer::Unknown;
    auto [path, rest] = std::move(cases.back());
    cases.pop_back();
    rest = solver.simplify(path, rest);
    const Term condition = bestSplit(rest, watchdog);
    try {
      const Patience forThisCase(
          solver, condition ? workForEachCase : std::clamp(work / 8, workForEachCase, Solver::easyWork - 1));
      const Term normal = normalisePolynomials(terms, rest, watchdog);
      const std::optional<Model> model = solver.solve(path, normal->depth <= 2 * rest->depth ? normal : rest);
      if (!model) continue;
      query.model = *model;
      return Answer::Satisfiable;
    } catch (const Postponed&) {
      if (!condition) return Answer::Unknown;
    }
    const auto [yes, no] = solver.split(path, condition);
    for (const auto& [side, holds] : {std::pair{no, false}, std::pair{yes, true}})
      if (side)
        cases.emplace_back(*side, solver.substitute(rest, [&, holds = holds](Term part) {
          return part == condition ? terms.boolean(holds) : nullptr;
        }));
  }
  return Answer::Unsatisfiable;
} catch (const Postponed&) {
  return Answer::Unknown;
}

} // namespace summbv::solver
