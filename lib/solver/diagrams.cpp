#include "solver/diagrams.h"

#include <algorithm>

namespace summbv::solver {

using term::ByteSet;
using term::Word;

namespace {

constexpr std::uint64_t workForVisit = 10;
constexpr Word goldenRatio = 0x9e3779b97f4a7c15;

std::uint32_t hashOf(Diagrams::Level level, std::span<const Diagrams::Edge> edges) {
  Word hash = level;
  for (const auto& [values, target] : edges) {
    const auto words = std::bit_cast<std::array<Word, 4>>(values);
    const Word set = words[0] + std::rotl(words[1], 13) + std::rotl(words[2], 29) + std::rotl(words[3], 47);
    hash = (std::rotl(hash, 23) + target + (set ^ set >> 32)) * goldenRatio;
  }
  return hash >> 32;
}

} // namespace

Diagram Diagrams::test(Level level, const ByteSet& values) {
  pending_ = {{values, everyInput}, {~values, noInput}};
  return finishNode(level, 0);
}

std::optional<Diagram> Diagrams::both(Diagram a, Diagram b, std::int64_t mostVisits) {
  visitsLeft_ = mostVisits;
  const Diagram result = conjoin(a, b);
  watchdog_->spend(2 + workForVisit * (mostVisits - visitsLeft_));
  return visitsLeft_ > 0 ? std::optional(result) : std::nullopt;
}

std::optional<Diagram> Diagrams::choose(Diagram condition, Diagram a, Diagram b, std::int64_t mostVisits) {
  if (a == b) return a;
  const auto first = both(condition, a, mostVisits);
  const auto second = first ? both(condition ^ 1, b, mostVisits) : std::nullopt;
  const auto neither = second ? both(*first ^ 1, *second ^ 1, mostVisits) : std::nullopt;
  return neither ? std::optional(*neither ^ 1) : std::nullopt;
}

Diagrams::Memo& Diagrams::memoFor(Diagram a, Diagram b) {
  return memos_[((Word{a} << 32 | b) * goldenRatio >> 36) & (memos_.size() - 1)];
}

/// Once the visits are used up, its results mean nothing, and none is kept.
Diagram Diagrams::conjoin(Diagram a, Diagram b) {
  if (a > b) std::swap(a, b);
  if (a == noInput || a == (b ^ 1) || visitsLeft_ <= 0) return noInput;
  if (a == everyInput || a == b) return b;
  if (const Memo& memo = memoFor(a, b); memo.a == a && memo.b == b) return memo.both;
  --visitsLeft_;
  const auto [upper, lower] = levelOf(a) >= levelOf(b) ? std::pair{a, b} : std::pair{b, a};
  const Node x = nodes_[upper / 2];
  const Node y = nodes_[lower / 2];
  const std::size_t start = pending_.size();
  for (std::uint32_t first = x.firstEdge; first < x.firstEdge + x.edgeCount; ++first) {
    const Diagram target = edges_[first].target ^ (upper & 1);
    if (x.level != y.level || target == noInput) {
      const Diagram below = conjoin(target, lower);
      addEdge(start, edges_[first].values, below);
      continue;
    }
    for (std::uint32_t second = y.firstEdge; second < y.firstEdge + y.edgeCount; ++second)
      if (const ByteSet common = edges_[first].values & edges_[second].values; !common.empty())
        addEdge(start, common, conjoin(target, edges_[second].target ^ (lower & 1)));
  }
  if (visitsLeft_ <= 0) {
    pending_.resize(start);
    return noInput;
  }
  const Diagram result = finishNode(x.level, start);
  memoFor(a, b) = {a, b, result};
  return result;
}

void Diagrams::addEdge(std::size_t start, const ByteSet& values, Diagram target) {
  for (Edge& edge : std::span(pending_).subspan(start)) {
    if (edge.target != target) continue;
    edge.values = edge.values | values;
    return;
  }
  pending_.push_back({values, target});
}

Diagram Diagrams::finishNode(Level level, std::size_t start) {
  const std::span<Edge> edges = std::span(pending_).subspan(start);
  Diagram result = edges.front().target;
  if (edges.size() > 1) {
    // Of a node and its complement, the one that is stored has a plain target for the value 0.
    const Diagram flip =
        std::ranges::find_if(edges, [](const Edge& edge) { return edge.values.contains(0); })->target & 1;
    for (Edge& edge : edges) edge.target ^= flip;
    std::ranges::sort(edges, {}, &Edge::target);
    result = 2 * intern(level, edges) + flip;
  }
  pending_.resize(start);
  return result;
}

std::uint32_t Diagrams::intern(Level level, std::span<const Edge> edges) {
  if (2 * nodes_.size() > slots_.size()) grow();
  const std::uint32_t hash = hashOf(level, edges);
  for (std::size_t index = hash;; ++index) {
    std::uint32_t& slot = slots_[index & (slots_.size() - 1)];
    if (slot == 0) {
      slot = nodes_.size();
      nodes_.push_back(
          {level, static_cast<std::uint32_t>(edges_.size()), static_cast<std::uint32_t>(edges.size()), hash});
      edges_.insert(edges_.end(), edges.begin(), edges.end());
      return slot;
    }
    if (nodes_[slot].hash == hash && nodes_[slot].level == level &&
        std::ranges::equal(edgesOf(2 * slot), edges))
      return slot;
  }
}

void Diagrams::grow() {
  slots_.assign(2 * slots_.size(), 0);
  for (std::uint32_t node = 1; node < nodes_.size(); ++node) {
    std::size_t index = nodes_[node].hash;
    while (slots_[index & (slots_.size() - 1)] != 0) ++index;
    slots_[index & (slots_.size() - 1)] = node;
  }
  for (const Memo& memo : std::exchange(memos_, std::vector<Memo>(2 * memos_.size())))
    if (memo.a != noInput) memoFor(memo.a, memo.b) = memo;
}

} // namespace summbv::solver
