// Guesses many simple lemmas from the samples, and weakens them until they are inductive.
#pragma once

#include "prove/lesson.h"

namespace summbv::proving {

struct Conjecture {
  /// Of the equalities. 0 makes no hulls at all.
  unsigned degree = 1;
  bool hasBounds = true;
  /// Each side of this many of the program's conditions gets a hull of its own.
  unsigned splits = 0;
  /// So does each way for two of this many conditions to fall.
  unsigned pairedSplits = 0;
  /// Takes the program's products to have any value, which spares Z3 the search for counterexamples with
  /// them.
  bool ignoresProducts = false;
  /// More to try, each as it is.
  horn::Solution others;
  /// Gives up as soon as what is left does not refute the queries.
  bool mustProve = false;
  std::uint64_t work = 0;
};

/// Lemmas that are inductive together with those that are known, unless it gives up. Throws Refuted.
std::optional<horn::Solution> weakenUntilInductive(Lesson& lesson, Conjecture conjecture);

} // namespace summbv::proving
