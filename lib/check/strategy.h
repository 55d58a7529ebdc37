// How a search goes about its work. None of it may change a verdict, which the tests hold it to.
#pragma once

#include "solver/speculation.h"

#include <summbv/check.h>

namespace summbv::checking {

struct Strategy {
  bool merges = true;
  /// A search that does not merge runs beside one that does.
  bool triesUnmerged = true;
  /// The deepest constraint that is not deferred at first; nothing for no speculation.
  std::optional<unsigned> speculatesBeyond = solver::Speculation::usualDepth;
  /// No thread starts until the search has done this much work, so a small job pays nothing for them.
  std::uint64_t workBeforeThreads = 1'500'000;
};

CheckReport checkWith(const Check& job, const Strategy& strategy);

} // namespace summbv::checking
