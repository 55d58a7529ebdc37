// What the searches of one job have learnt. It holds no term of theirs, and any of their threads may call it.
#pragma once

#include "check/runner.h"

#include <atomic>
#include <mutex>

namespace summbv::checking {

/// Thrown when the job has the one finding that it wants.
struct Found {};

class Findings {
public:
  /// Adds to the findings that the report has already.
  Findings(const Target& target, CheckReport& report);

  /// Whether the property asks for it, and it has not been reported.
  bool wants(const Site& site) const;
  /// Reports what a concrete run on the seed shows. If that is not this fault, the search is not complete.
  void confirm(const Seed& seed, const Site& site, Watchdog& watchdog);
  /// Reports what a short concrete run on the seed shows, if anything.
  void tryInput(const Seed& seed, Watchdog& watchdog);
  /// Makes a seed that random runs found smaller, and confirms it.
  void reduceAndConfirm(const Seed& seed, const Site& site, Watchdog& watchdog, std::uint64_t work);

  /// Some input was not followed to its end.
  void giveUp(const Undecided& why);
  /// The job met a limit, which is the news; what was stuck before it is still worth knowing.
  void interrupt(const Undecided& limit);
  /// A fault that the property does not ask for ended a path.
  void noteOtherFault(const Site& site);
  void noteAssumption(const SourceLocation& where, bool leavesInputs);
  void notePathEnded() { hasPathEnded_ = true; }
  bool hasPathEnded() const { return hasPathEnded_; }

  /// Writes the result, its reason and its notes. `isComplete` says that the symbolic search has ended.
  void conclude(bool isComplete);

private:
  void report(std::vector<Violation> found);
  void addNotes();

  const Target& target_;
  const Check& job_;
  CheckReport& report_;
  mutable std::mutex mutex_;
  std::set<Site> reported_;
  /// Those that a concrete run was to confirm. One that is still wanted at the end was not confirmed.
  std::set<Site> doubts_;
  std::optional<Undecided> undecided_;
  std::map<FindingKind, SourceLocation> otherFaults_;
  /// Whether each has ever left an input.
  std::map<SourceLocation, bool> assumptions_;
  std::atomic<bool> hasPathEnded_ = false;
};

} // namespace summbv::checking
