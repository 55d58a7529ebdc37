// What the learner's methods share.
#pragma once

#include "prove/hints.h"
#include "prove/proof.h"
#include "prove/sampler.h"

namespace summbv::proving {

/// Thrown when the samples have a refutation.
struct Refuted {};

struct Lesson {
  Lesson(Problem& problem, Board& board, Watchdog& watchdog, horn::Arithmetic arithmetic);

  /// Takes in what other engines have found.
  void refresh();
  /// The lemmas must be inductive together with those that are known. It drops those that others imply.
  void establish(horn::Solution lemmas);

  /// Adds a counterexample to a guess, and concrete runs from each sample that this makes positive.
  std::optional<SampleId> learnFrom(std::size_t clause, horn::Step step);
  void explore(unsigned steps);

  /// Of the parameters, and of pairs of those that take many values.
  std::vector<horn::Polynomial> directionsOf(PredicateId predicate) const;
  void countRound();

  const Clauses& clauses;
  const horn::System& system;
  Board& board;
  Watchdog& watchdog;
  horn::ClauseSolver solver;
  Hints hints;
  Samples samples;
  Sampler sampler;
  /// Inductive, and so true of every run.
  horn::Solution known;
  ProofCounts counts;

private:
  void publishCounts();

  /// For each predicate, the clause that it implies itself.
  std::vector<horn::Clause> identities_;
};

} // namespace summbv::proving
