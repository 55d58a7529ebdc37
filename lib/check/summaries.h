// Summaries in the place of functions.
#pragma once

#include "check/findings.h"
#include "check/summary_guard.h"

namespace summbv::checking {

/// Validates the job's summaries. One that cannot be relied on gets a note instead. Throws Error on bad
/// input.
std::vector<Validated> validateSummaries(const Check& job, Watchdog& watchdog,
                                         std::vector<std::string>& notes);

class Summaries {
public:
  explicit Summaries(Instance& instance);

  /// A summary that has been validated for this call, or else the function itself.
  exec::Routine& choose(exec::Execution& execution, exec::Routine& callee, const program::CallSite& site);
  bool isInside(const exec::State& state) const;
  static bool isInside(const exec::Fault& fault);

  /// Names those that were used. After one that may miss behaviours, the search is not complete.
  void conclude(CheckReport& report, Findings& findings) const;

private:
  struct Entry {
    const Target::Summary* summary;
    std::optional<SummaryGuard> guard;
    /// Why there is no guard.
    std::string obstacle;
    /// The first call that it stood in for.
    std::optional<SourceLocation> usedAt;
  };

  Instance& instance_;
  std::deque<Entry> entries_;
  /// The first call of each function that no summary fitted.
  std::map<FunctionId, SourceLocation> missed_;
};

} // namespace summbv::checking
