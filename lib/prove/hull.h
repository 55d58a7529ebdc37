// Simple facts about a growing set of points: equalities, bounds and remainders.
#pragma once

#include "horn/system.h"
#include "support/watchdog.h"

namespace summbv::proving {

/// What the hulls of one predicate may say.
struct Vocabulary {
  std::span<const horn::Parameter> parameters;
  /// To be bounded. The parameters come first.
  std::vector<horn::Polynomial> directions;
  /// In order. A bound that is passed moves on to the next of these.
  std::span<const horn::Integer> thresholds;
  /// Of equalities.
  unsigned degree = 1;
};

class Hull {
public:
  /// It speaks of the points at which no atom of `unless` holds.
  Hull(const Vocabulary& vocabulary, horn::Lemma unless);

  /// Says less, until that holds of these too. Each call moves a bound once at most.
  void admit(std::span<const horn::Point* const> points, Watchdog& watchdog);
  /// Leaves out what the hull of all points says too, if that is another.
  void addLemmas(horn::Lemmas& lemmas, const Hull& whole) const;

private:
  /// Of a direction, or of its negation.
  struct Bound {
    /// Nothing once it has moved too often.
    std::optional<horn::Integer> most;
    unsigned moves = 0;
  };
  struct Remainder {
    horn::Polynomial sum;
    horn::Integer first = 0;
    /// 0 while every point has given `first`.
    horn::Integer modulus = 0;
  };

  void admitToEqualities(std::span<const horn::Point* const> points, Watchdog& watchdog);
  void keepAsRemainders();
  void raise(Bound& bound, horn::Integer value) const;
  bool followsFromParameters(std::size_t direction, unsigned side) const;
  bool isWorthSaying(std::size_t remainder, const Hull& whole) const;

  const Vocabulary& vocabulary_;
  horn::Lemma unless_;
  /// Those that the equalities are fitted to.
  std::vector<horn::Point> basis_;
  std::vector<horn::Polynomial> equalities_;
  /// For each direction, from above and from below.
  std::vector<std::array<Bound, 2>> bounds_;
  /// One for each direction, and then those that were equalities until an unsigned number wrapped.
  std::vector<Remainder> remainders_;
};

} // namespace summbv::proving
