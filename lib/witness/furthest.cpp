#include "witness/furthest.h"

#include "support/count_of.h"

#include <queue>

namespace summbv::witness {

using Cause = WitnessReport::Cause;

Furthest::Furthest(const Subject& subject) : subject_(subject), depths_(subject.automaton.nodes.size()) {
  const Automaton& automaton = subject.automaton;
  for (std::queue<NodeId> pending({automaton.entry}); !pending.empty(); pending.pop()) {
    for (const EdgeId edge : automaton.nodes[pending.front()].edges) {
      const NodeId target = automaton.edges[edge].target;
      if (target == automaton.entry || depths_[target] != 0) continue;
      depths_[target] = depths_[pending.front()] + 1;
      pending.push(target);
    }
  }
}

bool Furthest::reaches(NodeId node, Cause cause) {
  cause_ = std::min(cause_, cause);
  if (node_ && std::pair(depths_[node], causeThere_) <= std::pair(depths_[*node_], cause)) return false;
  node_ = node;
  causeThere_ = cause;
  return true;
}

bool Furthest::noteRejection(const Step& step, bool isSink) {
  const Monitor& monitor = subject_.monitor;
  const Edge& edge = subject_.automaton.edges[step.edge];
  if (!reaches(edge.source, isSink ? Cause::Sink : Cause::EarlyEnd)) return false;
  const std::string name = subject_.automaton.describe(step.edge);
  where_ = subject_.placeOf(monitor.placementOf(step).site);
  if (!isSink)
    stop_ = "the assumption '" + std::string(monitor.conjunctOf(step).text) + "' of " + name + " is false";
  else if (edge.guard->type == Guard::Type::Operation)
    stop_ = "the run takes " + name + " into a sink";
  else
    stop_ = (edge.isAvoided ? "the run passes " : "the branch does not go the way of ") + name;
  return true;
}

bool Furthest::noteEnd(const exec::Path& path, bool isViolation) {
  const Automaton& automaton = subject_.automaton;
  const auto& nodes = subject_.monitor.at(path.mark).nodes;
  if (nodes.empty()) return false;
  const NodeId node = std::ranges::max(nodes, {}, [&](NodeId some) { return depths_[some]; });
  const bool isAtViolation = automaton.nodes[node].kind != Node::Kind::Ordinary ||
                             llvm::any_of(automaton.nodes[node].edges, [&](EdgeId edge) {
                               return automaton.edges[edge].guard->type == Guard::Type::Target;
                             });
  if (!reaches(node, isViolation     ? Cause::ViolationOutside
                     : isAtViolation ? Cause::NoViolation
                                     : Cause::EarlyEnd))
    return false;
  const bool isFault = path.end == exec::Path::End::Faulted;
  where_ = subject_.original(isFault ? path.fault.where : subject_.target.program->location(path.location));
  const std::string kind(name(path.fault.kind));
  stop_ = isViolation ? "the property is violated (" + kind + ")"
          : isFault   ? "the run ends at a fault that is no violation (" + kind + ")"
                      : "the program ends with no violation";
  stop_ += awaited(node);
  return true;
}

std::string Furthest::awaited(NodeId node) const {
  const Automaton& automaton = subject_.automaton;
  for (const EdgeId id : automaton.nodes[node].edges) {
    const Edge& edge = automaton.edges[id];
    if (automaton.nodes[edge.target].kind == Node::Kind::Sink) continue;
    return ", while " + automaton.describe(id) + " is still awaited" +
           (edge.guard->line == 0 ? "" : " at line " + std::to_string(edge.guard->line));
  }
  return "";
}

std::string Furthest::reason() const {
  if (!node_) return "no run meets both the witness and the program's own assumptions";
  const unsigned depth = depths_[*node_];
  return "the witness gets as far as '" + subject_.automaton.nodes[*node_].name + "', after " +
         countOf(depth, "step") + "; there " + stop_;
}

} // namespace summbv::witness
