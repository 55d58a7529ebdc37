#include "horn/clause_solver.h"

#include "horn/algebra.h"

#include <map>

namespace summbv::horn {
namespace {

/// Z3's own count of its effort leaves it out.
constexpr std::uint64_t workPerAtom = 1'000;

/// A step with a number beyond the first is sought again, with that number within the second.
constexpr Integer hugeNumber = 1 << 24;
constexpr Integer smallNumber = 1000;

} // namespace

/// A clause's guard in a solver of its own.
struct ClauseSolver::Encoded {
  Encoded(Context& context, const System& system, const Clause& clause, Arithmetic arithmetic,
          bool isLinearOnly)
      : system(system), encoding(Encoding::make(context, system, clause, arithmetic, isLinearOnly)),
        solver(context.makeSolver()) {
    for (const Application& application : clause.body) add(application);
    if (clause.head) add(*clause.head);
    solver.add(encoding->holds(clause.guard));
    solver.add(z3::mk_and(encoding->definitions));
  }

  void add(const Application& application) {
    predicates.push_back(&system.predicates[application.predicate]);
    arguments.push_back(encoding->argumentsOf(application));
  }

  /// The points of the body, and then that of the head.
  std::vector<Point> pointsIn(const z3::model& model) const {
    std::vector<Point> points;
    for (const auto& [predicate, expressions] : llvm::zip(predicates, arguments)) {
      Point& point = points.emplace_back();
      for (const auto [width, isSigned] : predicate->parameters) {
        const Integer value =
            integerOf(model.eval(expressions[static_cast<int>(point.size())], true)).value_or(0);
        point.push_back(isSigned ? term::asSigned(static_cast<term::Word>(value), width) : value);
      }
    }
    return points;
  }

  Step stepIn(const z3::model& model, std::size_t bodySize) const {
    Step step{.body = pointsIn(model)};
    if (step.body.size() > bodySize) step.head = std::move(step.body.back());
    step.body.resize(bodySize);
    for (const auto& [variable, constant] : encoding->constants)
      if (variable && !system.operationOf(variable))
        step.model.set(variable, static_cast<term::Word>(integerOf(model.eval(constant, true)).value_or(0)) &
                                     term::maskOf(variable->width));
    return step;
  }

  /// False if the step needs no such thing.
  bool demandSmallerThan(const Step& step) {
    const auto isHuge = [](Integer value) { return magnitude(value) > hugeNumber; };
    std::vector<Point> points = step.body;
    points.push_back(step.head);
    if (llvm::none_of(points, [&](const Point& point) { return llvm::any_of(point, isHuge); })) return false;
    for (const auto& [predicate, expressions, point] : llvm::zip(predicates, arguments, points)) {
      for (const auto& [index, value] : llvm::enumerate(point)) {
        const Integer most = isHuge(value) ? smallNumber : hugeNumber;
        solver.add(encode({{Polynomial::variable(index), Relation::AtMost, most}}, expressions, *predicate));
        solver.add(
            encode({{Polynomial::variable(index), Relation::AtLeast, -most}}, expressions, *predicate));
      }
    }
    return true;
  }

  const System& system;
  std::unique_ptr<Encoding> encoding;
  z3::solver solver;
  std::vector<const Predicate*> predicates;
  std::vector<z3::expr_vector> arguments;
};

struct ClauseSolver::Session {
  explicit Session(Watchdog& watchdog) : context(watchdog) {}

  Context context;
  std::map<std::tuple<const Clause*, Arithmetic, bool>, Encoded> clauses;
};

ClauseSolver::ClauseSolver(const System& system, Watchdog& watchdog) : system_(system), watchdog_(watchdog) {}
ClauseSolver::~ClauseSolver() = default;

ClauseSolver::Encoded& ClauseSolver::encoded(const Clause& clause) {
  if (!session_) session_ = std::make_unique<Session>(watchdog_);
  return session_->clauses
      .try_emplace({&clause, arithmetic, ignoresProducts}, session_->context, system_, clause, arithmetic,
                   ignoresProducts)
      .first->second;
}

void ClauseSolver::forget(const Clause& clause) {
  if (session_)
    std::erase_if(session_->clauses, [&](const auto& each) { return std::get<0>(each.first) == &clause; });
}

bool ClauseSolver::isExact() {
  return llvm::all_of(system_.clauses,
                      [&](const Clause& clause) { return encoded(clause).encoding->isExact; });
}

bool ClauseSolver::isLinear() {
  return llvm::all_of(system_.clauses,
                      [&](const Clause& clause) { return encoded(clause).encoding->isLinear; });
}

ClauseSolver::Outcome ClauseSolver::solve(Encoded& clause, std::span<const Premise> body, const Lemmas& head,
                                          bool wantsNeeded) {
  Context& context = session_->context;
  z3::solver& solver = clause.solver;
  bool isLinear = clause.encoding->isLinear;
  const auto about = [&](std::size_t application, const Lemma& lemma) {
    isLinear &= degreeOf(lemma) <= 1;
    watchdog_.spend(workPerAtom * lemma.size());
    return encode(lemma, clause.arguments[application], *clause.predicates[application]);
  };
  solver.pop(Z3_solver_get_num_scopes(context, solver));
  solver.push();
  z3::expr_vector switches(context);
  std::map<unsigned, const Lemma*> switched;
  for (const auto& [application, premise] : llvm::enumerate(body)) {
    for (const Lemma* lemma : premise) {
      if (!wantsNeeded) {
        solver.add(about(application, *lemma));
        continue;
      }
      switches.push_back(context.bool_const(("on" + std::to_string(switches.size())).c_str()));
      switched[switches.back().id()] = lemma;
      solver.add(z3::implies(switches.back(), about(application, *lemma)));
    }
  }
  if (clause.arguments.size() > body.size()) {
    z3::expr_vector failures(context);
    for (const Lemma& lemma : head) failures.push_back(!about(body.size(), lemma));
    solver.add(z3::mk_or(failures));
  }
  if (!isLinear && arithmetic != Arithmetic::Bits) {
    z3::expr_vector formulas = solver.assertions();
    for (const z3::expr& each : switches) formulas.push_back(each);
    solver.add(identitiesFor(formulas, context, watchdog_));
  }
  const auto ask = [&](std::uint64_t work) { return context.check(solver, switches, work, !isLinear); };

  const z3::check_result result = ask(patience);
  if (result == z3::unknown) return {};
  if (result == z3::unsat) {
    Outcome outcome{solver::Answer::Unsatisfiable};
    if (wantsNeeded)
      for (const z3::expr& each : solver.unsat_core()) outcome.needed.push_back(switched.at(each.id()));
    return outcome;
  }
  Step step = clause.stepIn(solver.get_model(), body.size());
  if (clause.demandSmallerThan(step) && ask(patience / 8) == z3::sat)
    step = clause.stepIn(solver.get_model(), body.size());
  return {solver::Answer::Satisfiable, std::move(step)};
}

ClauseSolver::Outcome ClauseSolver::check(const Clause& clause, std::span<const Premise> body,
                                          const Lemmas& head, bool wantsNeeded) try {
  if (clause.head && head.empty()) return {solver::Answer::Unsatisfiable};
  return solve(encoded(clause), body, head, wantsNeeded);
} catch (const z3::exception&) {
  session_->clauses.erase({&clause, arithmetic, ignoresProducts});
  watchdog_.poll();
  return {};
}

ClauseSolver::Outcome ClauseSolver::check(const Clause& clause,
                                          std::initializer_list<const Solution*> assumed, const Lemmas& head,
                                          bool wantsNeeded) {
  std::vector<Premise> body;
  for (const Application& application : clause.body) {
    Premise& premise = body.emplace_back();
    for (const Solution* solution : assumed)
      for (const Lemma& lemma : (*solution)[application.predicate]) premise.push_back(&lemma);
  }
  return check(clause, body, head, wantsNeeded);
}

ClauseSolver::Outcome ClauseSolver::checkFrom(const Clause& clause, std::span<const Point> body,
                                              const Lemmas& head) {
  std::vector<Lemmas> pins;
  std::vector<Premise> premises;
  pins.reserve(body.size());
  for (const Point& point : body) {
    Premise& premise = premises.emplace_back();
    for (const Lemma& pin : pins.emplace_back(onlyAt(point))) premise.push_back(&pin);
  }
  return check(clause, premises, head);
}

} // namespace summbv::horn
