// What the engines of one job share. They call it from their threads.
#pragma once

#include "check/instance.h"
#include "horn/system.h"
#include "support/watchdog.h"

#include <summbv/prove.h>

#include <mutex>

namespace summbv::proving {

/// What an engine ends with, unless it throws Undecided. It is False if there is a finding.
struct Verdict {
  std::optional<Violation> finding;
  std::vector<Invariant> invariants;
  std::vector<std::string> notes;
};

class Board {
public:
  /// Throws Error.
  explicit Board(const Prove& job);
  Board(const Board&) = delete;

  /// Lemmas that are inductive together, whichever engine found them.
  horn::Solution known(std::size_t predicateCount) const;
  void share(const horn::Solution& lemmas);

  /// The first verdict stands, unless it is a True with no invariants.
  void settle(ProveEngine engine, Verdict verdict);
  void giveUp(const Undecided& why);
  void edit(llvm::function_ref<void(ProveReport&)> change);
  /// If the result is Unknown, its reason starts with the limit that was met, if any.
  ProveReport conclude(const std::string& limit) const;

  const LearnerSettings settings;
  const Check program;
  const checking::Target target;

private:
  mutable std::mutex mutex_;
  horn::Solution known_;
  ProveReport report_;
  std::optional<Undecided> undecided_;
};

/// The error that a concrete run on the seed comes to, if any, with an input as small as it can find.
std::optional<Violation> confirm(const checking::Target& target, checking::Seed seed, Watchdog& watchdog);

/// For the notes of a True result.
std::string noteOnFault(FindingKind kind, const SourceLocation& where, bool isReached);

} // namespace summbv::proving
