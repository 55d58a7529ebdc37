#include "solver/bit_solver.h"

#include <llvm/ADT/DenseSet.h>

namespace summbv::solver {
namespace {

constexpr std::size_t mostGatesKept = 1'500'000;
/// A query this small is quicker alone than among the clauses of others.
constexpr std::size_t smallCone = 400;

} // namespace

bool BitSolver::prepare(Query& query) {
  if (blaster_.circuit().size() > mostGatesKept) {
    blaster_.clear();
    reset(shared_);
  }
  roots_.clear();
  for (const term::Term condition : query.conditions) {
    const Wire root = blaster_.wiresOf(condition)[0];
    if (root == lowWire) {
      query.core = {condition};
      return false;
    }
    if (root != highWire) roots_.emplace_back(root, condition);
  }
  // A variable that no condition mentions has no wires yet.
  for (const term::Term variable : query.variables) static_cast<void>(blaster_.wiresOf(variable));
  inCone_.resize(blaster_.circuit().size());
  guess_.resize(blaster_.circuit().size());
  for (const term::Term variable : query.variables) {
    term::Word value = query.model[variable];
    for (const Wire wire : blaster_.wiresOf(variable))
      guess_[wire / 2] = std::exchange(value, value >> 1) & 1;
  }
  cone_.clear();
  inCone_[0] = ++coneEpoch_;
  for (const auto& [root, condition] : roots_) collectCone(root);
  watchdog_.spend(2 * cone_.size());
  return true;
}

void BitSolver::collectCone(Wire root) {
  const auto isNew = [&](Wire wire) { return inCone_[wire / 2] != coneEpoch_; };
  const auto valueOf = [&](Wire wire) { return (guess_[wire / 2] ^ wire) & 1; };
  llvm::SmallVector<std::uint32_t, 64> stack;
  if (isNew(root)) stack.push_back(root / 2);
  while (!stack.empty()) {
    const std::uint32_t gate = stack.back();
    const auto& [kind, in] = blaster_.circuit()[gate];
    if (const auto* needed = std::ranges::find_if(in, isNew); needed != in.end()) {
      stack.push_back(*needed / 2);
      continue;
    }
    if (kind == Circuit::Kind::And) guess_[gate] = valueOf(in[0]) & valueOf(in[1]);
    if (kind == Circuit::Kind::Xor) guess_[gate] = valueOf(in[0]) ^ valueOf(in[1]);
    if (kind == Circuit::Kind::Mux) guess_[gate] = valueOf(in[valueOf(in[0]) != 0 ? 1 : 2]);
    inCone_[gate] = coneEpoch_;
    cone_.push_back(gate);
    stack.pop_back();
  }
}

void BitSolver::reset(Instance& instance) {
  for (const std::uint32_t gate : instance.gates) instance.variableOf[gate] = 0;
  instance.gates.clear();
  instance.sat = Sat(watchdog_);
}

Literal BitSolver::literalOf(const Instance& instance, Wire wire) {
  return 2 * (instance.variableOf[wire / 2] - 1) + wire % 2;
}

void BitSolver::load(Instance& instance) {
  Sat& sat = instance.sat;
  instance.variableOf.resize(blaster_.circuit().size());
  std::vector<Literal> guesses;
  guesses.reserve(cone_.size());
  for (const std::uint32_t gate : cone_) {
    const bool isNew = instance.variableOf[gate] == 0;
    if (isNew) instance.variableOf[gate] = sat.addVariable() + 1;
    const Literal out = literalOf(instance, 2 * gate);
    guesses.push_back(out ^ guess_[gate] ^ 1);
    if (!isNew) continue;
    instance.gates.push_back(gate);
    watchdog_.spend(10);
    const auto& [kind, in] = blaster_.circuit()[gate];
    const Literal a = literalOf(instance, in[0]);
    const Literal b = literalOf(instance, in[1]);
    if (kind == Circuit::Kind::And) {
      sat.addClause({out ^ 1, a});
      sat.addClause({out ^ 1, b});
      sat.addClause({out, a ^ 1, b ^ 1});
    } else if (kind != Circuit::Kind::Input) {
      const Literal ifTrue = kind == Circuit::Kind::Xor ? b ^ 1 : b;
      const Literal ifFalse = kind == Circuit::Kind::Xor ? b : literalOf(instance, in[2]);
      for (const Literal sign : {0, 1}) {
        sat.addClause({out ^ sign, a ^ 1, ifTrue ^ sign ^ 1});
        sat.addClause({out ^ sign, a, ifFalse ^ sign ^ 1});
        if (kind == Circuit::Kind::Mux) sat.addClause({out ^ sign, ifTrue ^ sign ^ 1, ifFalse ^ sign ^ 1});
      }
    }
  }
  sat.focus(guesses);
}

Answer BitSolver::search(Instance& instance, Query& query, std::span<const Literal> assumptions,
                         std::uint64_t work) {
  const Answer answer = instance.sat.solve(assumptions, work);
  if (answer != Answer::Satisfiable) return answer;
  for (const term::Term variable : query.variables) {
    term::Word value = 0;
    for (const Wire wire : llvm::reverse(blaster_.wiresOf(variable))) {
      const bool solved = inCone_[wire / 2] == coneEpoch_;
      value = value << 1 | (solved ? instance.sat.valueOf(literalOf(instance, wire) / 2) : guess_[wire / 2]);
    }
    query.model.set(variable, value);
  }
  return answer;
}

Answer BitSolver::solve(Query& query, std::uint64_t work) {
  if (!prepare(query)) return Answer::Unsatisfiable;
  Instance& instance = cone_.size() <= smallCone ? own_ : shared_;
  if (&instance == &own_ || instance.gates.size() > 4 * cone_.size()) reset(instance);
  load(instance);
  std::vector<Literal> assumptions;
  assumptions.reserve(roots_.size());
  for (const auto& [root, condition] : roots_) assumptions.push_back(literalOf(instance, root));
  const Answer answer = search(instance, query, assumptions, work + 20 * cone_.size());
  if (answer != Answer::Unsatisfiable) return answer;
  const llvm::SmallDenseSet<Literal, 16> core(instance.sat.core().begin(), instance.sat.core().end());
  for (const auto& [assumption, root] : llvm::zip(assumptions, roots_))
    if (core.contains(assumption)) query.core.push_back(root.second);
  return answer;
}

Answer BitSolver::solveAlone(Query& query, std::uint64_t work) {
  if (!prepare(query)) return Answer::Unsatisfiable;
  reset(own_);
  load(own_);
  for (const auto& [root, condition] : roots_) own_.sat.addClause({literalOf(own_, root)});
  return resume(query, work);
}

} // namespace summbv::solver
