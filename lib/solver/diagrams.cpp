#include "solver/diagrams.h"

#include <algorithm>

namespace summbv::solver {

using term::ByteSet;
using term::Word;

namespace {

constexpr std::uint64_t workForVisit = 10;
constexpr std::size_t mostMemos = 1 << 21;
constexpr Word goldenRatio = 0x9e3779b97f4a7c15;

Word bitsOf(Diagrams::Edge edge) { return std::bit_cast<Word>(edge); }

} // namespace

void Diagrams::clear() {
  sets_ = {};
  edges_.resize(1);
  if (std::exchange(nodeCount_, 0) == 0) return;
  std::ranges::fill(slots_, Slot());
  std::ranges::fill(memos_, Memo());
}

Diagram Diagrams::test(Level level, const ByteSet& values) {
  if (values.empty() || values == ByteSet::all()) return values.empty() ? noInput : everyInput;
  addEdge(0, level, sets_.idOf(values), everyInput);
  addEdge(0, level, sets_.idOf(~values), noInput);
  return finishNode(0);
}

std::optional<Diagram> Diagrams::both(Diagram a, Diagram b, std::int64_t mostVisits) {
  visitsLeft_ = mostVisits;
  const Diagram result = conjoin(a, b);
  watchdog_.spend(2 + workForVisit * (mostVisits - visitsLeft_));
  return visitsLeft_ > 0 ? std::optional(result) : std::nullopt;
}

std::optional<Diagram> Diagrams::choose(Diagram condition, Diagram a, Diagram b, std::int64_t mostVisits) {
  if (a == b) return a;
  const auto first = both(condition, a, mostVisits);
  const auto second = first ? both(condition ^ 1, b, mostVisits) : std::nullopt;
  const auto neither = second ? both(*first ^ 1, *second ^ 1, mostVisits) : std::nullopt;
  return neither ? std::optional(*neither ^ 1) : std::nullopt;
}

std::span<const Diagrams::Edge> Diagrams::edgesOf(Diagram diagram) const {
  const auto first = edges_.begin() + diagram / 2;
  return {first, std::find_if(first, edges_.end(), [](Edge edge) { return edge.isLast; }) + 1};
}

Diagrams::Memo& Diagrams::memoFor(Diagram a, Diagram b) {
  return memos_[((Word{a} << 32 | b) * goldenRatio >> 36) & (memos_.size() - 1)];
}

/// Once the visits are used up, its results mean nothing, and none is kept.
Diagram Diagrams::conjoin(Diagram a, Diagram b) {
  if (a > b) std::swap(a, b);
  if (a == noInput || a == (b ^ 1) || visitsLeft_ <= 0) return noInput;
  if (a == everyInput || a == b) return b;
  const auto [upper, lower] = levelOf(a) >= levelOf(b) ? std::pair{a, b} : std::pair{b, a};
  if (const Memo& memo = memoFor(a, b); memo.a == a && memo.b == b) return memo.both;
  --visitsLeft_;
  const std::size_t start = pending_.size();
  // The edges move as their number grows, so they go by index.
  for (std::size_t first = upper / 2, isDone = 0; isDone == 0; ++first) {
    const Edge x = edges_[first];
    const Diagram target = x.target ^ (upper & 1);
    isDone = x.isLast;
    if (x.level != levelOf(lower) || target == noInput) {
      addEdge(start, x.level, x.set, conjoin(target, lower));
      continue;
    }
    for (std::size_t second = lower / 2; visitsLeft_ > 0; ++second) {
      const Edge y = edges_[second];
      if (const SetTable::Id common = sets_.intersect(x.set, y.set); common != SetTable::empty)
        addEdge(start, x.level, common, conjoin(target, y.target ^ (lower & 1)));
      if (y.isLast) break;
    }
  }
  if (isFull()) visitsLeft_ = 0;
  if (visitsLeft_ <= 0) {
    pending_.resize(start);
    return noInput;
  }
  const Diagram result = finishNode(start);
  memoFor(a, b) = {a, b, result};
  return result;
}

void Diagrams::addEdge(std::size_t start, Level level, SetTable::Id set, Diagram target) {
  for (Edge& edge : std::span(pending_).subspan(start)) {
    if (edge.target != target) continue;
    edge.set = sets_.unite(edge.set, set);
    return;
  }
  pending_.push_back({.target = target, .level = level, .set = set});
}

Diagram Diagrams::finishNode(std::size_t start) {
  const std::span<Edge> edges = std::span(pending_).subspan(start);
  Diagram result = edges.front().target;
  if (edges.size() > 1) {
    const auto setOf = [](Edge edge) { return SetTable::Id(edge.set); };
    if (!std::ranges::is_sorted(edges, {}, setOf)) std::ranges::sort(edges, {}, setOf);
    // Of a node and its complement, the one that is stored has a plain first target.
    const Diagram flip = edges.front().target & 1;
    for (Edge& edge : edges) edge.target ^= flip;
    edges.back().isLast = 1;
    if (2 * nodeCount_ > slots_.size()) grow();
    Slot& slot = slotFor(edges);
    if (slot.node == 0) {
      slot.node = edges_.size();
      for (const Edge edge : edges) edges_.push_back(edge);
      ++nodeCount_;
    }
    result = 2 * slot.node + flip;
  }
  pending_.resize(start);
  return result;
}

Diagrams::Slot& Diagrams::slotFor(std::span<const Edge> edges) {
  Word hash = 0;
  for (const Edge edge : edges)
    hash = (std::rotl(hash, 29) ^ bitsOf(edge) ^ bitsOf(edge) >> 32) * goldenRatio;
  const std::uint32_t tag = hash >> 55;
  for (std::size_t index = hash >> 32;; ++index) {
    Slot& slot = slots_[index & (slots_.size() - 1)];
    if (slot.node == 0) slot.tag = tag;
    if (slot.node == 0 ||
        (slot.tag == tag && std::ranges::equal(edgesOf(2 * slot.node), edges, {}, bitsOf, bitsOf)))
      return slot;
  }
}

void Diagrams::grow() {
  slots_.assign(2 * slots_.size(), Slot());
  for (std::size_t node = 1; node < edges_.size();) {
    const std::span<const Edge> edges = edgesOf(2 * node);
    slotFor(edges).node = node;
    node += edges.size();
  }
  if (memos_.size() == mostMemos) return;
  for (const Memo& memo : std::exchange(memos_, std::vector<Memo>(2 * memos_.size())))
    if (memo.a != noInput) memoFor(memo.a, memo.b) = memo;
}

} // namespace summbv::solver
