// Concrete runs, in the interpreter, on the real functions.
#pragma once

#include "check/run.h"

namespace summbv::checking {

/// What tells one finding from another.
struct Site {
  FindingKind kind;
  SourceLocation where;

  friend auto operator<=>(const Site&, const Site&) = default;
};

class Runner {
public:
  Runner(const Target& target, Watchdog& watchdog);

  Instance& instance() { return instance_; }
  /// Of the entry's arguments.
  std::span<const inputs::Variable> variables() const { return symbolic_.variables; }

  /// The entry's arguments as constants. They have no domain if the bounds shut them out.
  inputs::Inputs inputsFor(const Seed& seed);

  using Sink = llvm::function_ref<void(const exec::Path&, const inputs::Inputs&)>;
  /// The draws come from the seed, unless the options supply them. False if the work was not enough.
  bool run(const Seed& seed, std::uint64_t work, exec::Options options, Sink sink);

  /// Of the values that the last run took from its seed's draws.
  const std::vector<unsigned>& widths() const { return widths_; }

  /// The faults of a run that the property asks for.
  std::vector<Violation> findings(const Seed& seed, std::uint64_t work, bool keepsDeadLocals);

private:
  Instance instance_;
  inputs::Inputs symbolic_;
  std::vector<unsigned> widths_;
};

} // namespace summbv::checking
