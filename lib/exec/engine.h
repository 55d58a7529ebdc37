// What all runs of one job share. It belongs to one thread.
#pragma once

#include "exec/draws.h"
#include "memory/page_cache.h"
#include "solver/solver.h"

namespace summbv::exec {

struct Engine {
  explicit Engine(Watchdog& watchdog) : watchdog(watchdog) {}

  /// What has been counted so far.
  Statistics statistics() const;

  Watchdog& watchdog;
  term::Terms terms;
  solver::Solver solver{terms, watchdog};
  memory::Values values{terms};
  memory::PageCache pages;
  Draws draws;
  Statistics counts;
  /// By line, and only for a profile.
  std::map<SourceLocation, std::uint64_t> forksAt;
  /// Otherwise each path stays apart.
  bool merges = true;
  /// Otherwise the states in a loop merge only with those in the same turn.
  bool catchesUp = true;
  /// About how many paths there would have been so far, with no merging.
  double pathsWithoutMerging = 1;
};

} // namespace summbv::exec
