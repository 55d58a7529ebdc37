// Looks for a run that the witness accepts and that violates the property.
#pragma once

#include "check/runner.h"
#include "witness/furthest.h"

namespace summbv::witness {

class Search {
public:
  Search(Subject& subject, Watchdog& watchdog, bool wantsTrace, WitnessReport& report);
  Search(const Search&) = delete;

  /// Fills in the report. Throws NeedsVariables.
  void run();

private:
  using Cause = WitnessReport::Cause;
  using Seed = checking::Seed;

  /// Why there may be no answer.
  struct Doubt {
    Cause cause = Cause::Undecided;
    Undecided why;
  };

  void explore();
  void take(const exec::Path& path);
  bool isViolation(const exec::Path& path) const;
  bool isAccepted(const exec::Path& path) const;
  bool runConcretely(const std::optional<Seed>& seed);
  void confirm(Violation finding);
  void refute();
  std::optional<Doubt> doubtOn(const exec::Path& path) const;
  std::optional<Doubt> unplacedEdge(bool couldReject) const;
  void giveUp(Doubt doubt);

  Subject& subject_;
  Watchdog& watchdog_;
  bool wantsTrace_;
  WitnessReport& report_;
  checking::Instance instance_;
  inputs::Inputs inputs_;
  Furthest furthest_;
  /// The input of the run that got furthest, if a trace is wanted.
  std::optional<Seed> furthestSeed_;
  /// The input of a run that should confirm the witness.
  std::optional<Seed> candidate_;
  std::optional<Doubt> doubt_;
};

} // namespace summbv::witness
