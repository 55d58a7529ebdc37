// Z3's solver for Horn clauses. What it says is a claim, which others check.
#pragma once

#include "horn/system.h"
#include "solver/query.h"

namespace summbv::horn {

/// That a predicate holds at a point, or with no predicate that a query fails.
struct Derived {
  std::optional<PredicateId> predicate;
  Point point;
  /// Earlier ones, from which one clause gives it.
  std::vector<std::size_t> premises;
};

struct SpacerResult {
  /// Satisfiable if the clauses have a solution.
  solver::Answer answer = solver::Answer::Unknown;
  /// Inductive together with what was known. It may be of use even if the answer is Unknown.
  Solution lemmas;
  /// If there is no solution. It ends with a query.
  std::vector<Derived> derivation;
};

/// The arithmetic is one of integers. `known` is inductive.
SpacerResult runSpacer(const System& system, const Solution& known, Arithmetic arithmetic, Watchdog& watchdog,
                       std::uint64_t work);

} // namespace summbv::horn
