// Whether a clause holds, given lemmas for its predicates. It belongs to one thread.
#pragma once

#include "horn/system.h"
#include "solver/query.h"

#include <memory>

namespace summbv::horn {

/// Values for which a clause's guard holds.
struct Step {
  /// One for each application.
  std::vector<Point> body;
  Point head;
  /// Without the variables of operations.
  term::Model model;
};

class ClauseSolver {
public:
  /// Lemmas that hold of one application of a body, from several sources.
  using Premise = std::vector<const Lemma*>;

  struct Outcome {
    /// Satisfiable if the clause fails.
    solver::Answer answer = solver::Answer::Unknown;
    /// Where it fails, with small numbers if there are such.
    Step step;
    /// If it holds and they were asked for: premises that suffice.
    std::vector<const Lemma*> needed;

    bool holds() const { return answer == solver::Answer::Unsatisfiable; }
    bool fails() const { return answer == solver::Answer::Satisfiable; }
  };

  ClauseSolver(const System& system, Watchdog& watchdog);
  ~ClauseSolver();

  /// The clause need not be the system's, but must outlive the solver. A query's `head` is ignored.
  Outcome check(const Clause& clause, std::span<const Premise> body, const Lemmas& head,
                bool wantsNeeded = false);
  /// Each of `assumed` holds of the body.
  Outcome check(const Clause& clause, std::initializer_list<const Solution*> assumed, const Lemmas& head,
                bool wantsNeeded = false);
  /// Looks for a step from these points, one for each application, to one at which `head` fails.
  Outcome checkFrom(const Clause& clause, std::span<const Point> body, const Lemmas& head);

  /// Frees what it has kept for later checks of the clause.
  void forget(const Clause& clause);

  /// Whether the arithmetic says all that the system's clauses do.
  bool isExact();
  bool isLinear();

  Arithmetic arithmetic = Arithmetic::Bounded;
  /// A product or a quotient of two variables in a clause has any value, so a step may be none of the
  /// machine's.
  bool ignoresProducts = false;
  /// The most work for one check.
  std::uint64_t patience = 20'000'000;

private:
  struct Encoded;
  struct Session;

  Encoded& encoded(const Clause& clause);
  Outcome solve(Encoded& clause, std::span<const Premise> body, const Lemmas& head, bool wantsNeeded);

  const System& system_;
  Watchdog& watchdog_;
  std::unique_ptr<Session> session_;
};

} // namespace summbv::horn
