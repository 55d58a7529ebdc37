// What the program's own conditions suggest that an invariant may speak of.
#pragma once

#include "horn/system.h"
#include "support/watchdog.h"

#include <set>

namespace summbv::proving {

struct Hints {
  Hints(const horn::System& system, Watchdog& watchdog);

  /// False if the predicate has it or its opposite already, or has no room.
  bool add(horn::PredicateId predicate, horn::Atom atom);

  /// The sums that are worth bounding: those of its atoms and rates, each parameter, and each pair of a few.
  std::vector<horn::Polynomial> directionsOf(horn::PredicateId predicate,
                                             std::span<const unsigned> paired) const;

  /// For each predicate, over its parameters; those nearest to a query first.
  std::vector<std::vector<horn::Atom>> atoms;
  /// In order: each that the program compares with or starts from, its negation, and their neighbours.
  std::vector<horn::Integer> constants;
  std::set<horn::Integer> moduli;

private:
  const horn::System& system_;
  /// For each predicate, sums that a loop cannot raise, or cannot lower, by the sizes of its steps.
  std::vector<std::vector<horn::Polynomial>> rates_;
};

} // namespace summbv::proving
