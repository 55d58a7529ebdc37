// A conflict-driven SAT solver for many small, related queries over one circuit.
//
// It starts in microseconds, and decides only the variables that a query depends on. That is sound for
// clauses that define gates: once a gate's inputs have values, one value for it satisfies them.
#pragma once

#include "solver/query.h"

#include <span>

namespace summbv::solver {

/// Twice a variable, plus one if it is negated.
using Literal = std::uint32_t;

class Sat {
public:
  using Variable = std::uint32_t;

  explicit Sat(Watchdog& watchdog) : watchdog_(&watchdog) {}

  Variable addVariable();
  /// The literals must have distinct variables.
  void addClause(std::initializer_list<Literal> literals);

  /// Names the variables to decide from now on, each as the literal to try first.
  void focus(std::span<const Literal> guesses);
  /// Gives up after about this much of the watchdog's work, and can be called again to go on.
  Answer solve(std::span<const Literal> assumptions, std::uint64_t work);
  /// After Unsatisfiable: assumptions that contradict each other.
  std::span<const Literal> core() const { return core_; }
  /// After Satisfiable, and for a variable in focus.
  bool valueOf(Variable variable) const { return variables_[variable].phase; }

private:
  /// An offset into `arena_`, where a clause is its size, its glue, and its literals.
  using Clause = std::uint32_t;
  static constexpr Clause noClause = ~Clause{0};
  static constexpr std::uint32_t notInHeap = ~std::uint32_t{0};

  struct Watch {
    /// While this is true the clause needs no visit. For a binary clause it is the other literal.
    Literal blocker;
    Clause clause : 31;
    bool isBinary : 1;
  };
  struct VariableState {
    double activity = 0;
    Clause reason = noClause;
    std::uint32_t level = 0;
    std::uint32_t heapIndex = notInHeap;
    std::uint32_t focusEpoch = 0;
    bool phase = false;
    bool seen = false;
  };

  std::span<Literal> literalsOf(Clause clause) { return {&arena_[clause + 2], arena_[clause]}; }
  Clause attach(std::span<const Literal> literals, std::uint32_t glue);
  void assign(Literal literal, Clause reason);
  Clause propagate();
  void backtrack(std::uint32_t level);
  void learn(Clause conflict);
  bool isImplied(Literal literal, unsigned depth);
  void forgetWeakClauses();
  bool assume(std::span<const Literal> assumptions);
  void traceToAssumptions(std::span<const Literal> falsified);
  bool decide();

  void bump(Variable variable);
  bool before(Variable a, Variable b) const { return variables_[a].activity > variables_[b].activity; }
  void raise(std::uint32_t index);
  Variable popHeap();

  Watchdog* watchdog_;
  std::vector<VariableState> variables_;
  /// For each literal: 1 if true, -1 if false.
  std::vector<std::int8_t> values_;
  std::vector<llvm::SmallVector<Watch, 4>> watches_;
  std::vector<std::uint32_t> arena_;
  std::vector<Literal> trail_;
  std::vector<std::uint32_t> levelStarts_;
  std::size_t propagated_ = 0;
  bool contradictory_ = false;

  /// Variables that conflicts have met come first, by activity; the others follow in `focus_`.
  std::vector<Variable> heap_;
  std::vector<Variable> focus_;
  std::size_t nextInFocus_ = 0;
  std::vector<std::uint32_t> focusAtLevel_;
  std::uint32_t focusEpoch_ = 0;
  double increment_ = 1;

  std::vector<Literal> learnt_;
  std::vector<Literal> core_;
  std::vector<Variable> marked_;
  std::size_t learntCount_ = 0;
  std::size_t learntLimit_ = 4000;
  double recentGlue_ = 0;
  double usualGlue_ = 0;
};

} // namespace summbv::solver
