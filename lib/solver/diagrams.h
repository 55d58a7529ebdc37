// Decision diagrams over bytes: sets of inputs in a canonical form. A node tests one byte against disjoint
// sets of values, and higher levels are tested first.
#pragma once

#include "support/watchdog.h"
#include "term/range.h"

#include <span>

namespace summbv::solver {

/// Twice the number of a node, plus one for its complement.
using Diagram = std::uint32_t;
constexpr Diagram noInput = 0;
constexpr Diagram everyInput = 1;

class Diagrams {
public:
  using Level = std::uint32_t;
  /// Operations recurse once for each level.
  static constexpr Level mostLevels = 8192;

  struct Edge {
    term::ByteSet values;
    Diagram target;

    friend bool operator==(const Edge&, const Edge&) = default;
  };

  explicit Diagrams(Watchdog& watchdog) : watchdog_(&watchdog) {}

  /// Levels count from 1.
  Diagram test(Level level, const term::ByteSet& values);
  /// These give nothing if they would visit more nodes than allowed.
  std::optional<Diagram> both(Diagram a, Diagram b, std::int64_t mostVisits);
  std::optional<Diagram> choose(Diagram condition, Diagram a, Diagram b, std::int64_t mostVisits);

  Level levelOf(Diagram diagram) const { return nodes_[diagram / 2].level; }
  /// For a complement, each target is to be complemented.
  std::span<const Edge> edgesOf(Diagram diagram) const {
    return {&edges_[nodes_[diagram / 2].firstEdge], nodes_[diagram / 2].edgeCount};
  }
  /// The edges made so far. None is freed.
  std::size_t size() const { return edges_.size(); }

private:
  struct Node {
    Level level = 0;
    std::uint32_t firstEdge = 0;
    std::uint32_t edgeCount = 0;
    std::uint32_t hash = 0;
  };
  struct Memo {
    Diagram a = noInput;
    Diagram b = noInput;
    Diagram both = noInput;
  };

  Diagram conjoin(Diagram a, Diagram b);
  Memo& memoFor(Diagram a, Diagram b);
  void addEdge(std::size_t start, const term::ByteSet& values, Diagram target);
  /// Takes the node's edges off `pending_`, from `start` on.
  Diagram finishNode(Level level, std::size_t start);
  std::uint32_t intern(Level level, std::span<const Edge> edges);
  void grow();

  Watchdog* watchdog_;
  std::vector<Node> nodes_{1};
  std::vector<Edge> edges_;
  /// The nodes by their hashes.
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(1024);
  std::vector<Memo> memos_{2048};
  std::vector<Edge> pending_;
  std::int64_t visitsLeft_ = 0;
};

} // namespace summbv::solver
