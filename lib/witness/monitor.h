// Runs a witness's automaton beside the program. The automaton is nondeterministic, so a run is in a set of
// its nodes: that keeps the paths of the program disjoint, and lets them merge. Sets are made as they are
// met.
#pragma once

#include "witness/plan.h"

#include <unordered_map>

namespace summbv::witness {

/// A configuration, as `exec::State::mark` holds it. Runs start with 0.
using Mark = std::uint64_t;
constexpr EdgeId noEdge = ~EdgeId{0};

/// An edge whose guard fits the site that a run has come to.
struct Step {
  EdgeId edge = noEdge;
  /// Among its pattern's placements.
  std::uint32_t placement = 0;
  /// The first that has not been evaluated.
  std::uint32_t conjunct = 0;

  friend bool operator==(const Step&, const Step&) = default;
};

struct Configuration {
  /// Sorted.
  llvm::SmallVector<NodeId, 2> nodes;
  /// Those that wait for their assumptions, the next one last.
  llvm::SmallVector<Step, 1> steps;
  /// The statements that have begun and may be the violation.
  llvm::SmallVector<SiteId, 0> anticipated;
  /// The call that the run is making, if that matters.
  SiteId call = noSite;
  /// An expression on the way here that could not be evaluated, and was taken to hold.
  Step doubt;
  /// If no node is left: the step that led into a sink or whose assumption was false.
  Step end;
  bool endsInSink = false;

  bool isRejected() const { return nodes.empty() && steps.empty() && anticipated.empty(); }
  friend bool operator==(const Configuration&, const Configuration&) = default;

  struct Hash {
    std::size_t operator()(const Configuration& configuration) const;
  };
};

class Monitor {
public:
  explicit Monitor(const Plan& plan);

  const Configuration& at(Mark mark) const { return *configurations_[mark]; }
  const Placement& placementOf(const Step& step) const {
    return plan_.patternOf(step.edge).placements[step.placement];
  }
  const ShapeCheck& checkOf(const Step& step) const {
    return plan_.checks()[placementOf(step).checks[step.conjunct]];
  }
  const Conjunct& conjunctOf(const Step& step) const {
    return plan_.assumptions.of(step.edge)[step.conjunct];
  }

  Mark visit(Mark mark, SiteId site, bool outcome);
  /// The expression that the last step waits for has been evaluated.
  Mark answer(Mark mark, bool holds);

  /// A step that leads straight into a sink from one of the nodes, on that visit.
  std::optional<Step> stepIntoSink(Mark mark, SiteId site, bool outcome) const;
  bool isViolating(Mark mark) const;
  /// Whether the witness accepts a violation that happens now, at this offset.
  bool accepts(Mark mark, unsigned offset, bool isLeak) const;

  /// Sees each edge as it is taken.
  std::function<void(const Step&)> onStep;

private:
  void enter(Configuration& configuration, NodeId node) const;
  void take(Configuration& configuration, const Step& step) const;
  std::optional<Step> targetAround(NodeId node, SiteId site) const;
  Mark settle(Configuration configuration);

  const Plan& plan_;
  const Automaton& automaton_;
  std::set<SiteId> watchedCalls_;
  std::unordered_map<Configuration, Mark, Configuration::Hash> marks_;
  std::vector<const Configuration*> configurations_;
};

} // namespace summbv::witness
