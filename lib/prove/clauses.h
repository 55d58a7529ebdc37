// A program as Horn clauses: one predicate for each cut point, and one clause for each way on from there.
#pragma once

#include "prove/stepper.h"

namespace summbv::proving {

/// What a run draws between two cut points. Each empty entry stands for the draws of the next recursive call.
using Trail = std::vector<std::optional<Word>>;

/// What is known of a clause besides its meaning.
struct Passage {
  /// The body starts with the cut point that the run comes from. The rest are the exits of its calls.
  bool hasSource = false;
  exec::DrawLog draws = 0;
  /// Of a query that is no error, and stands for something that cannot be followed.
  std::optional<Undecided> unsupported;
};

/// Where a fault that is no error may end a run.
struct Stop {
  FindingKind kind;
  SourceLocation where;
  horn::Clause query;
};

/// Only `stepper` changes once it is made, so threads may share the rest.
struct Clauses {
  /// Throws Undecided.
  Clauses(const checking::Target& target, Watchdog& watchdog);

  Trail trailOf(std::size_t clause, term::Model model, Watchdog& watchdog) const;
  bool isEntry(PredicateId id) const { return stepper.points[id].kind == CutPoint::Kind::Precondition; }

  Stepper stepper;
  horn::System system;
  /// One for each clause.
  std::vector<Passage> passages;
  std::vector<Stop> stops;
  /// The branches that the clauses leave out.
  std::vector<horn::Clause> prunings;
  /// For each predicate, which parameters of its cut point it has. No guard depends on the others.
  std::vector<std::vector<unsigned>> kept;
  /// Otherwise no run comes there.
  std::vector<bool> isReached;
  /// Otherwise no clause mentions it: no run comes there, or none goes on from there to an error.
  std::vector<bool> isUsed;

  /// In the order in which they depend on each other.
  std::vector<horn::Operation> operations;
  /// Stands for a recursive call among the draws.
  Term callMark = nullptr;
};

/// Drops the clauses and parameters that no query depends on. Sets `kept`, `isReached` and `isUsed`.
void slice(Clauses& clauses);

} // namespace summbv::proving
