// Points of predicates, and which of them follow from which.
#pragma once

#include "prove/clauses.h"

namespace summbv::proving {

using horn::Point;
using SampleId = std::uint32_t;

/// A run that comes to all of `body` comes to `head`, or with no head to a query.
struct Inference {
  /// As in a clause.
  std::vector<SampleId> body;
  bool hasSource = false;
  std::optional<SampleId> head;

  /// Of a concrete run.
  Trail trail;
  /// Otherwise the solver has found it.
  std::optional<std::size_t> clause;
  term::Model model;
};

class Samples {
public:
  struct Sample {
    PredicateId predicate = 0;
    Point point;
    /// The inference by which it follows from the program's start, if it does. It is then positive.
    std::optional<std::size_t> reason;
    /// Those that mention it.
    std::vector<std::size_t> inferences;
  };

  explicit Samples(const Clauses& clauses)
      : clauses_(clauses), byPredicate_(clauses.system.predicates.size()) {}

  std::size_t size() const { return samples_.size(); }
  const Sample& operator[](SampleId id) const { return samples_[id]; }
  std::span<const SampleId> of(PredicateId predicate) const { return byPredicate_[predicate]; }
  const std::vector<Inference>& inferences() const { return inferences_; }
  /// In the order in which they became so.
  const std::vector<SampleId>& positives() const { return positives_; }

  SampleId intern(PredicateId predicate, Point point);
  void add(Inference inference);
  /// The head, if the clause has one.
  std::optional<SampleId> add(std::size_t clause, horn::Step step);
  /// Copies the inferences that lead to the other's refutation.
  void addRefutationOf(const Samples& other);

  /// An inference from positive samples to a query.
  const Inference* refutation() const { return refutation_ ? &inferences_[*refutation_] : nullptr; }
  /// The draws of a run that follows it.
  checking::Seed seedOf(const Inference& last, Watchdog& watchdog) const;

private:
  void appendDraws(const Inference& last, bool fromStart, std::vector<Word>& draws, Watchdog& watchdog) const;

  const Clauses& clauses_;
  std::deque<Sample> samples_;
  std::vector<Inference> inferences_;
  std::vector<std::vector<SampleId>> byPredicate_;
  std::map<std::pair<PredicateId, Point>, SampleId> ids_;
  std::vector<SampleId> positives_;
  std::optional<std::size_t> refutation_;
};

} // namespace summbv::proving
