#include "witness/monitor.h"

namespace summbv::witness {

/// Neighbours in a long witness get neighbouring buckets, which keeps the table in the cache.
std::size_t Configuration::Hash::operator()(const Configuration& configuration) const {
  constexpr std::size_t factor = 1'000'003;
  std::size_t hash = configuration.call + factor * configuration.end.edge;
  for (const NodeId node : configuration.nodes) hash = hash * factor + node;
  for (const Step& step : configuration.steps)
    hash = (hash * factor + step.conjunct + 1) * factor + step.edge;
  return hash;
}

Monitor::Monitor(const Plan& plan) : plan_(plan), automaton_(plan.automaton) {
  for (EdgeId edge = 0; edge < automaton_.edges.size(); ++edge)
    for (const Placement& placement : plan.patternOf(edge).placements)
      if (placement.call != noSite) watchedCalls_.insert(placement.call);
  marks_.reserve(automaton_.nodes.size() + automaton_.edges.size());
  Configuration first;
  enter(first, automaton_.entry);
  settle(std::move(first));
}

/// With all that skipped edges lead to.
void Monitor::enter(Configuration& configuration, NodeId node) const {
  for (llvm::SmallVector<NodeId, 2> pending{node}; !pending.empty();) {
    node = pending.pop_back_val();
    auto* const place = llvm::lower_bound(configuration.nodes, node);
    if (automaton_.nodes[node].kind == Node::Kind::Sink ||
        (place != configuration.nodes.end() && *place == node))
      continue;
    configuration.nodes.insert(place, node);
    for (const EdgeId edge : automaton_.nodes[node].edges)
      if (plan_.patternOf(edge).isSkipped) pending.push_back(automaton_.edges[edge].target);
  }
}

Mark Monitor::visit(Mark mark, SiteId site, bool outcome) {
  if (isViolating(mark)) return mark;
  const Configuration& now = at(mark);
  Configuration next{.call = watchedCalls_.contains(site) ? site : noSite, .doubt = now.doubt};
  for (const NodeId node : now.nodes) {
    bool isMatched = false;
    bool mayWait = false;
    for (const EdgeId edge : automaton_.nodes[node].edges) {
      for (const auto [index, placement] : llvm::enumerate(plan_.patternOf(edge).placements)) {
        if (placement.site != site || !placement.outcomes[outcome]) continue;
        if (placement.call != noSite && placement.call != now.call) continue;
        next.steps.push_back({edge, static_cast<std::uint32_t>(index)});
        if (automaton_.edges[edge].isAvoided || placement.isAnticipation) continue;
        isMatched = true;
        mayWait |= placement.mayWait;
      }
    }
    if (!isMatched || mayWait) next.nodes.push_back(node);
  }
  const Site::Kind kind = plan_.outline.sites[site].kind;
  if (kind != Site::Kind::Done && kind != Site::Kind::Returning) next.anticipated = now.anticipated;
  if (next.steps.empty() && next.call == now.call && next.anticipated == now.anticipated) return mark;
  return settle(std::move(next));
}

Mark Monitor::answer(Mark mark, bool holds) {
  Configuration next = at(mark);
  if (holds) {
    ++next.steps.back().conjunct;
  } else if (const Step failed = next.steps.pop_back_val(); !automaton_.edges[failed.edge].isAvoided) {
    next.end = failed;
    next.endsInSink = false;
  }
  return settle(std::move(next));
}

void Monitor::take(Configuration& configuration, const Step& step) const {
  const Edge& edge = automaton_.edges[step.edge];
  const Placement& placement = placementOf(step);
  const bool isSink = automaton_.nodes[edge.target].kind == Node::Kind::Sink;
  const auto* const unchecked = llvm::find_if(
      placement.checks, [&](CheckId check) { return plan_.checks()[check].objection.has_value(); });
  if (unchecked != placement.checks.end()) {
    if (configuration.doubt.edge == noEdge && (edge.isAvoided || !isSink))
      configuration.doubt = {step.edge, step.placement,
                             static_cast<std::uint32_t>(unchecked - placement.checks.begin())};
    if (edge.isAvoided) return;
  }
  if (onStep) onStep(step);
  if (edge.isAvoided) configuration = {};
  if (isSink) {
    configuration.end = step;
    configuration.endsInSink = true;
  }
  if (!placement.isAnticipation) {
    enter(configuration, edge.target);
    if (const std::optional<Step> target = targetAround(edge.target, placement.site))
      take(configuration, *target);
  } else if (!llvm::is_contained(configuration.anticipated, placement.site)) {
    configuration.anticipated.push_back(placement.site);
  }
}

/// A run that passes a waypoint within the target's statement has reached the target too.
std::optional<Step> Monitor::targetAround(NodeId node, SiteId site) const {
  const std::vector<Site>& sites = plan_.outline.sites;
  for (const EdgeId edge : automaton_.nodes[node].edges) {
    if (automaton_.edges[edge].guard->type != Guard::Type::Target) continue;
    for (const auto [index, placement] : llvm::enumerate(plan_.patternOf(edge).placements))
      if (sites[placement.site].span.contains(sites[site].span.begin))
        return Step{edge, static_cast<std::uint32_t>(index)};
  }
  return std::nullopt;
}

/// Takes the steps that have nothing left to evaluate.
Mark Monitor::settle(Configuration configuration) {
  while (!configuration.steps.empty()) {
    Step& step = configuration.steps.back();
    if (step.conjunct == placementOf(step).checks.size())
      take(configuration, configuration.steps.pop_back_val());
    else if (checkOf(step).objection)
      ++step.conjunct;
    else
      break;
  }
  const auto* const violation = llvm::find_if(
      configuration.nodes, [&](NodeId node) { return automaton_.nodes[node].kind == Node::Kind::Violation; });
  if (violation != configuration.nodes.end())
    configuration = {.nodes = {*violation}, .doubt = configuration.doubt};
  if (!configuration.nodes.empty()) {
    configuration.end = {};
    configuration.endsInSink = false;
  }
  const auto known = marks_.try_emplace(std::move(configuration), configurations_.size()).first;
  if (known->second == configurations_.size()) configurations_.push_back(&known->first);
  return known->second;
}

std::optional<Step> Monitor::stepIntoSink(Mark mark, SiteId site, bool outcome) const {
  for (const NodeId node : at(mark).nodes) {
    for (const EdgeId edge : automaton_.nodes[node].edges) {
      if (automaton_.nodes[automaton_.edges[edge].target].kind != Node::Kind::Sink) continue;
      for (const auto [index, placement] : llvm::enumerate(plan_.patternOf(edge).placements))
        if (placement.site == site && placement.outcomes[outcome] && placement.checks.empty() &&
            !placement.mayWait)
          return Step{edge, static_cast<std::uint32_t>(index)};
    }
  }
  return std::nullopt;
}

bool Monitor::isViolating(Mark mark) const {
  const Configuration& now = at(mark);
  return now.nodes.size() == 1 && automaton_.nodes[now.nodes.front()].kind == Node::Kind::Violation;
}

bool Monitor::accepts(Mark mark, unsigned offset, bool isLeak) const {
  if (isViolating(mark)) return true;
  for (const SiteId site : at(mark).anticipated)
    if (plan_.outline.sites[site].span.contains(offset)) return true;
  for (const NodeId node : at(mark).nodes) {
    if (isLeak && automaton_.nodes[node].kind == Node::Kind::PastTarget) return true;
    for (const EdgeId edge : automaton_.nodes[node].edges)
      for (const Span statement : plan_.patternOf(edge).violating)
        if (statement.contains(offset)) return true;
  }
  return false;
}

} // namespace summbv::witness
