// How much of its history a path must be checked against.
//
// After merges, a path's condition is a formula for all that has happened, and each query would cost as much.
// Yet few branches depend on more than a little of it. So deep constraints are deferred: a branch is taken
// if the others allow it, and only what is reported is solved for in full. That may run paths which no
// input takes, so some are audited, and where many turn out that way, deeper constraints are let in.
#pragma once

#include "support/watchdog.h"

namespace summbv::solver {

class Speculation {
public:
  static constexpr unsigned usualDepth = 32;

  explicit Speculation(Watchdog& watchdog) : watchdog_(watchdog) {}

  /// Until this is called, no constraint is deferred.
  void begin(unsigned deepest);
  /// Of the constraints that are not deferred.
  unsigned deepest() const { return deepest_; }

  /// Whether there is work to spare for checking that a path has a model.
  bool mayAudit() const;
  /// A query on a whole path took this much work. It is a miss if only deferred constraints refuted it.
  void account(std::uint64_t work, bool isMiss);

private:
  Watchdog& watchdog_;
  unsigned deepest_ = std::numeric_limits<std::uint16_t>::max();
  std::uint64_t begunAt_ = 0;
  std::uint64_t deepenedAt_ = 0;
  std::uint64_t workOnHits_ = 0;
  /// Since `deepenedAt_`.
  std::uint64_t workOnMisses_ = 0;
};

} // namespace summbv::solver
