// Decision diagrams over bytes: sets of inputs in a canonical form. A node tests one byte against disjoint
// sets of values, and higher levels are tested first.
#pragma once

#include "solver/set_table.h"
#include "support/watchdog.h"

#include <span>

namespace summbv::solver {

/// Twice the index of a node's first edge, plus one for its complement.
using Diagram = std::uint32_t;
constexpr Diagram noInput = 0;
constexpr Diagram everyInput = 1;

class Diagrams {
public:
  using Level = std::uint32_t;
  /// Operations recurse once for each level.
  static constexpr Level mostLevels = 8192;

  /// The work waits on memory more than on anything else, so a node is just its edges, and each is a word.
  struct Edge {
    std::uint64_t target : 24;
    std::uint64_t level : 16;
    std::uint64_t set : 23;
    std::uint64_t isLast : 1;
  };

  explicit Diagrams(Watchdog& watchdog) : watchdog_(watchdog) {}

  /// Forgets every diagram.
  void clear();
  /// Nothing is freed until then. Once it is full, operations give nothing, and there is room for few tests.
  bool isFull() const { return edges_.size() > mostEdges || sets_.size() > mostEdges / 8; }

  /// Levels count from 1.
  Diagram test(Level level, const term::ByteSet& values);
  /// These give nothing if they would visit more nodes than allowed.
  std::optional<Diagram> both(Diagram a, Diagram b, std::int64_t mostVisits);
  std::optional<Diagram> choose(Diagram condition, Diagram a, Diagram b, std::int64_t mostVisits);

  Level levelOf(Diagram diagram) const { return edges_[diagram / 2].level; }
  /// For a complement, each target is to be complemented.
  std::span<const Edge> edgesOf(Diagram diagram) const;
  const term::ByteSet& valuesOf(Edge edge) const { return sets_[edge.set]; }

private:
  /// An edge's fields have room for twice as many.
  static constexpr std::size_t mostEdges = 4'000'000;

  struct Memo {
    Diagram a = noInput;
    Diagram b = noInput;
    Diagram both = noInput;
  };
  struct Slot {
    std::uint32_t node : 23;
    /// Part of its hash, which spares a look at most nodes that do not match.
    std::uint32_t tag : 9;
  };

  Diagram conjoin(Diagram a, Diagram b);
  Memo& memoFor(Diagram a, Diagram b);
  void addEdge(std::size_t start, Level level, SetTable::Id set, Diagram target);
  /// Takes the node's edges off `pending_`, from `start` on.
  Diagram finishNode(std::size_t start);
  /// The slot of the node with these edges, or the empty one where it belongs.
  Slot& slotFor(std::span<const Edge> edges);
  void grow();

  Watchdog& watchdog_;
  SetTable sets_;
  std::vector<Edge> edges_{1};
  std::size_t nodeCount_ = 0;
  std::vector<Slot> slots_{1024};
  std::vector<Memo> memos_{1024};
  std::vector<Edge> pending_;
  std::int64_t visitsLeft_ = 0;
};

} // namespace summbv::solver
