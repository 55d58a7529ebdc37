// The last stage of the solver, and the judge of the others.
#pragma once

#include "solver/query.h"

#include <memory>

namespace summbv::solver {

class Z3Solver {
public:
  struct Request {
    /// Z3 gives up after about this much of the watchdog's work; 0 means never.
    std::uint64_t work = 0;
    /// Skips Z3's preprocessing, which costs milliseconds, and pays only for hard queries.
    bool isEasy = false;
    /// If not null, this must also be false for all values of `bound`.
    term::Term never = nullptr;
    std::span<const term::Term> bound;
  };

  explicit Z3Solver(Watchdog& watchdog) : watchdog_(watchdog) {}

  /// Unknown if the work ran out; throws Undecided if Z3 cannot do it at all.
  Answer solve(Query& query, const Request& request);

private:
  struct Session;

  /// Returns at a limit even if Z3 does not: the call then ends on a thread that owns the session.
  Answer check();

  Watchdog& watchdog_;
  /// Made on first use, as it takes longer than most jobs.
  std::shared_ptr<Session> session_;
};

} // namespace summbv::solver
