// Which of the user's branches the runs have taken, and inputs that take them all.
#pragma once

#include "check/runner.h"

namespace summbv::checking {

/// The targets of a block's last instruction, each once. A condition's first is where it holds.
std::vector<program::BlockId> waysOutOf(const program::Code& code, const program::Instruction& jump);

/// A way out of a branch.
struct Edge {
  FunctionId function;
  std::uint32_t from;
  program::BlockId target;

  /// Nothing for a plain jump, and in a model.
  static std::optional<Edge> of(const exec::State& state, std::uint32_t from, program::BlockId target);
  friend auto operator<=>(const Edge&, const Edge&) = default;
};

/// It holds no term of the searches, and any of their threads may call it.
class CoverageLog {
public:
  CoverageLog(const Target& target, CheckReport& report) : target_(target), report_(report) {}

  bool isWanted() const { return target_.job.wantsCoverage || target_.job.wantsTests; }
  void noteEdge(const Edge& edge);
  /// Takes over the blocks and the models that an instance has reached.
  void noteReached(const Instance& instance);

  bool hasTestFor(const Edge& edge) const;
  /// Runs the seed, and keeps it if it is the first, or takes an edge that no test does.
  void offerTest(const Seed& seed, Watchdog& watchdog, std::uint64_t work);

  /// Writes the coverage and the models.
  void conclude(Watchdog& watchdog);

private:
  void describe(FunctionId id);

  const Target& target_;
  CheckReport& report_;
  mutable std::recursive_mutex mutex_;
  std::set<Edge> edges_;
  std::set<Edge> tested_;
  std::set<std::pair<FunctionId, program::BlockId>> blocks_;
  std::set<std::string> models_;
};

/// Finds an input for each edge that a symbolic search takes, from a path that goes on to its end.
class TestFinder {
public:
  TestFinder(Instance& instance, const inputs::Inputs& inputs, CoverageLog& log)
      : instance_(instance), inputs_(inputs), log_(log) {}

  void noteJump(const exec::State& state, std::uint32_t from, program::BlockId target);
  void notePath(const exec::Path& path);
  /// For the edges that no finished path took, offers inputs that get as far as the edge.
  void finish(Watchdog& watchdog);

private:
  struct Pending {
    Term condition;
    Seed start;
  };

  Instance& instance_;
  const inputs::Inputs& inputs_;
  CoverageLog& log_;
  std::set<Edge> seen_;
  std::map<Edge, Pending> pending_;
  bool hasOffered_ = false;
};

} // namespace summbv::checking
