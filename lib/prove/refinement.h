// Guesses a decision tree for each predicate, and again with each counterexample to the guess.
#pragma once

#include "prove/lesson.h"
#include "prove/tree.h"

namespace summbv::proving {

struct Refinement {
  /// Together with what is known, it is inductive and refutes the queries.
  std::optional<horn::Solution> proof;
  /// Otherwise the lemmas of the latest trees, some of which may be inductive.
  horn::Solution tried;
};

/// Throws Refuted.
Refinement refineTrees(Lesson& lesson, TreeLearner::Taste taste, std::uint64_t work);

} // namespace summbv::proving
