// Solves a query bit by bit. Where the blaster leaves anything open, only its Unsatisfiable is final.
#pragma once

#include "solver/blaster.h"
#include "solver/sat.h"

namespace summbv::solver {

class BitSolver {
public:
  explicit BitSolver(Watchdog& watchdog, Blaster::Detail detail = Blaster::Detail::Full)
      : watchdog_(watchdog), blaster_(watchdog, detail), shared_(watchdog), own_(watchdog) {}

  /// Keeps what it learns for later queries about the same terms, and finds a core.
  Answer solve(Query& query, std::uint64_t work);
  /// Whether a skeleton says less than the query, so that it is worth solving.
  bool isWeaker(Query& query) { return !prepare(query) || blaster_.hasOpenComparisons(); }
  /// Gives the query a SAT solver of its own, which is quicker for a hard one.
  Answer solveAlone(Query& query, std::uint64_t work);
  /// Goes on after `solveAlone` gave up.
  Answer resume(Query& query, std::uint64_t work) { return search(own_, query, {}, work); }

private:
  struct Instance {
    explicit Instance(Watchdog& watchdog) : sat(watchdog) {}

    Sat sat;
    /// For each gate, its variable plus one.
    std::vector<Sat::Variable> variableOf;
    std::vector<std::uint32_t> gates;
  };

  /// Finds the query's wires, and the gates that they depend on. False if one of them is plainly false.
  bool prepare(Query& query);
  void collectCone(Wire root);
  void reset(Instance& instance);
  void load(Instance& instance);
  static Literal literalOf(const Instance& instance, Wire wire);
  Answer search(Instance& instance, Query& query, std::span<const Literal> assumptions, std::uint64_t work);

  Watchdog& watchdog_;
  Blaster blaster_;
  Instance shared_;
  Instance own_;
  std::vector<std::pair<Wire, term::Term>> roots_;
  /// Each gate after its inputs.
  std::vector<std::uint32_t> cone_;
  std::vector<std::uint32_t> inCone_;
  std::uint32_t coneEpoch_ = 0;
  /// Each gate's value under the query's guess.
  std::vector<std::uint8_t> guess_;
};

} // namespace summbv::solver
