#include "solver/quantifiers.h"

#include "solver/witness_terms.h"

namespace summbv::solver {

using namespace term;

namespace {

constexpr unsigned roundsBeforeZ3 = 48;
/// Enough to go through the values of a byte one by one.
constexpr unsigned mostRounds = 320;
constexpr std::uint64_t firstZ3Work = 100'000'000;

Answer askZ3(Solver& solver, Query& query, Term formula, std::uint8_t roles, std::uint64_t work) {
  const std::vector<Term> bound = solver.variablesOf(formula, roles);
  // The first condition is the formula, which the slice was made for.
  query.conditions.erase(query.conditions.begin());
  return solver.z3().solve(query, {.work = work, .never = formula, .bound = bound});
}

} // namespace

Term fix(Solver& solver, Term term, const Model& model, std::uint8_t roles) {
  return solver.substitute(term, [&](Term part) -> Term {
    if ((part->roles & roles) == 0) return part;
    return part->is(Op::Variable) ? solver.terms().constant(part->width, model[part]) : nullptr;
  });
}

std::optional<Model> findUncovered(Solver& solver, const PathCondition& path, Term formula,
                                   std::uint8_t roles) {
  Terms& terms = solver.terms();
  if ((formula->roles & roles) == 0) return solver.solve(path, terms.bitNot(formula));
  PathCondition open = path;
  for (unsigned round = 1;; ++round) {
    Model candidate = open.model();
    if (round == roundsBeforeZ3 || round >= mostRounds) {
      const std::uint64_t work = round == roundsBeforeZ3 ? firstZ3Work : solver.patience();
      Query query = solver.slice(path, formula);
      const Answer answer = askZ3(solver, query, formula, roles, work);
      if (answer == Answer::Unsatisfiable) return std::nullopt;
      if (answer == Answer::Satisfiable)
        candidate = query.model;
      else if (round >= mostRounds)
        throw Postponed();
    }
    const auto covered = solver.solve(path.withModel(candidate), fix(solver, formula, candidate, ~roles));
    if (!covered) return candidate;
    if (round >= mostRounds) throw Undecided{"the solver cannot tell which inputs the fresh variables cover"};
    const auto rest = solver.narrow(open, terms.bitNot(instantiate(solver, formula, *covered, roles)));
    if (!rest) return std::nullopt;
    open = *rest;
  }
}

Term project(Solver& solver, const PathCondition& path, Term formula, std::uint8_t roles, unsigned rounds) {
  Terms& terms = solver.terms();
  if ((formula->roles & roles) == 0) return formula;
  Term whole = terms.boolean(true);
  for (const Term condition : solver.slice(path, formula).conditions)
    if ((condition->roles & roles) != 0) whole = terms.bitAnd(whole, condition);
  Term projection = terms.boolean(false);
  for (auto open = solver.narrow(path, formula); open; --rounds) {
    if (rounds == 0) return nullptr;
    const Term instance = instantiate(solver, whole, open->model(), roles);
    projection = terms.bitOr(projection, instance);
    open = solver.narrow(*open, terms.bitNot(instance));
  }
  return projection;
}

} // namespace summbv::solver
