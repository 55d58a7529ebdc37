#include "exec/engine.h"

#include "support/statistics.h"

namespace summbv::exec {

Statistics Engine::statistics() const {
  Statistics own = counts;
  own.terms = terms.size();
  if (watchdog.limits().profile)
    own.profile = {.phases = watchdog.phases(), .forks = {forksAt.begin(), forksAt.end()}};
  solver.addStatistics(own);
  // This puts the lines in their order.
  Statistics total;
  addStatistics(total, own);
  return total;
}

} // namespace summbv::exec
