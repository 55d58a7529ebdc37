// What all runs of one job share. It belongs to one thread.
#pragma once

#include "exec/draws.h"
#include "memory/page_cache.h"
#include "solver/solver.h"

namespace summbv::exec {

struct Engine {
  explicit Engine(Watchdog& watchdog) : watchdog(watchdog) {}

  /// What has been counted so far.
  Statistics statistics() const {
    Statistics all = counts;
    all.terms = terms.size();
    all.queries = solver.statistics();
    return all;
  }

  Watchdog& watchdog;
  term::Terms terms;
  solver::Solver solver{terms, watchdog};
  memory::Values values{terms};
  memory::PageCache pages;
  Draws draws;
  Statistics counts;
  /// Otherwise each path stays apart.
  bool merges = true;
};

} // namespace summbv::exec
