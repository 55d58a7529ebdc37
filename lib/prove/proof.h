// From what an engine claims about the clauses to a verdict. Nothing is taken on trust.
#pragma once

#include "horn/clause_solver.h"
#include "prove/board.h"
#include "prove/samples.h"
#include "prove/wording.h"

#include <variant>

namespace summbv::proving {

/// The clauses of a job, with the words for their solutions.
struct Problem {
  Problem(const checking::Target& target, Watchdog& watchdog) : clauses(target, watchdog), wording(clauses) {}

  Clauses clauses;
  const Wording wording;
};

/// True, with as few of the lemmas as it can find, if they are inductive and refute every query in an exact
/// encoding. Otherwise nothing.
std::optional<Verdict> verdictOn(const Problem& problem, horn::Solution solution, horn::ClauseSolver& solver,
                                 Watchdog& watchdog);

/// False, if a concrete run follows the samples' refutation to the error. Otherwise why not.
std::variant<Verdict, Undecided> verdictOn(const Problem& problem, const Samples& refuted, const Board& board,
                                           Watchdog& watchdog);

horn::Solution joined(horn::Solution a, const horn::Solution& b);

} // namespace summbv::proving
