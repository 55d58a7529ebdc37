#include "witness/observer.h"

#include "witness/instrument.h"

namespace summbv::witness {
namespace {

using exec::Call;
using exec::Term;

constexpr unsigned intWidth = 32;

Term truthOf(Call& call, std::size_t index) {
  exec::Execution& execution = call.execution;
  const exec::Value& value = call.arguments[index];
  if (value.isPlain()) return execution.terms.boolean(value.word != 0);
  return execution.terms.isNonZero(execution.requireSet(value, "a witness"));
}

/// Where an assumption has left a variable one value, the rest of the function runs on plain words.
void pinRegisters(exec::Execution& execution) {
  for (exec::Value& value : execution.state.frame.edit().registers) {
    if (!value.term || value.unset) continue;
    const Term simpler = execution.solver.simplify(execution.state.path, value.term);
    if (simpler->isConstant()) value = exec::Value::of(simpler, value.origin);
  }
}

} // namespace

Observer::Observer(Monitor& monitor, const Automaton& automaton)
    : monitor_(monitor), automaton_(automaton), reached_(automaton.nodes.size()) {
  forget();
}

void Observer::forget() {
  lastMark_ = 0;
  reached_.assign(reached_.size(), false);
  for (const NodeId node : monitor_.at(0).nodes) reached_[node] = true;
}

std::optional<exec::Hook> Observer::hookFor(const program::Function& function) {
  if (function.hasBody) return std::nullopt;
  if (function.name == visitCall) return exec::Hook{[this](Call& call) { visit(call); }};
  if (function.name == nextCall) return exec::Hook{[this](Call& call) { next(call); }};
  if (function.name == holdsCall) return exec::Hook{[this](Call& call) { holds(call); }};
  if (function.name.starts_with(constantCalls)) return exec::Hook{[this](Call& call) { constant(call); }};
  return std::nullopt;
}

void Observer::visit(Call& call) {
  const Mark mark = call.execution.state.mark;
  const auto site = static_cast<SiteId>(call.arguments[0].word);
  const Term truth = truthOf(call, 1);
  choose(call.execution, truth, [&](bool outcome) { return monitor_.visit(mark, site, outcome); });
  // Nodes that are further behind may keep the path alive.
  if (monitor_.at(mark).nodes.size() == 1) return;
  const bool outcome = call.execution.solver.evaluator().holds(call.execution.state.path.model(), truth);
  if (const std::optional<Step> step = monitor_.stepIntoSink(mark, site, outcome))
    onRejection(call.execution, *step, true);
}

void Observer::next(Call& call) const {
  const auto& steps = monitor_.at(call.execution.state.mark).steps;
  const CheckId none = ~CheckId{0};
  call.result = exec::Value::of(
      intWidth, steps.empty() ? none : monitor_.placementOf(steps.back()).checks[steps.back().conjunct]);
}

void Observer::constant(Call& call) const {
  const Conjunct& conjunct = monitor_.conjunctOf(monitor_.at(call.execution.state.mark).steps.back());
  call.result = exec::Value::of(term::wordWidth, conjunct.constants[call.arguments[0].word]);
}

void Observer::holds(Call& call) {
  const Mark mark = call.execution.state.mark;
  const Term truth = truthOf(call, 0);
  choose(call.execution, truth, [&](bool holds) { return monitor_.answer(mark, holds); });
  // Nodes that are further behind may keep the path alive.
  const Step step = monitor_.at(mark).steps.back();
  if (!truth->isTrue() && call.execution.state.mark == monitor_.answer(mark, false) &&
      !monitor_.placementOf(step).mayWait && !automaton_.edges[step.edge].isAvoided)
    onRejection(call.execution, step, false);
  if (!truth->isConstant()) pinRegisters(call.execution);
}

void Observer::choose(exec::Execution& execution, Term condition, llvm::function_ref<Mark(bool)> markFor) {
  exec::State& state = execution.state;
  const Mark ifTrue = markFor(!condition->isConstant() || condition->isTrue());
  const Mark ifFalse = condition->isConstant() ? ifTrue : markFor(false);
  const bool rejectsTrue = monitor_.at(ifTrue).isRejected();
  const bool rejectsFalse = monitor_.at(ifFalse).isRejected();
  if (rejectsTrue && rejectsFalse)
    reject(execution, execution.solver.evaluator().holds(state.path.model(), condition) ? ifTrue : ifFalse);
  if (ifTrue == ifFalse) return move(state, ifTrue);

  if (rejectsTrue || rejectsFalse) {
    auto narrower =
        execution.solver.narrow(state.path, rejectsTrue ? execution.terms.bitNot(condition) : condition);
    if (!narrower) reject(execution, rejectsTrue ? ifTrue : ifFalse);
    state.path = std::move(*narrower);
    return move(state, rejectsTrue ? ifFalse : ifTrue);
  }
  auto [yes, no] = execution.solver.split(state.path, condition);
  if (yes && no) {
    exec::State other = state;
    other.path = std::move(*no);
    move(other, ifFalse);
    execution.continueIn(std::move(other), /*isDisjoint=*/true);
    state.path = std::move(*yes);
    return move(state, ifTrue);
  }
  move(state, yes ? ifTrue : ifFalse);
}

void Observer::move(exec::State& state, Mark mark) {
  if (std::exchange(state.mark, mark) == mark) return;
  lastMark_ = mark;
  for (const NodeId node : monitor_.at(mark).nodes) reached_[node] = true;
}

void Observer::reject(exec::Execution& execution, Mark mark) const {
  const Configuration& last = monitor_.at(mark);
  if (last.end.edge != noEdge) onRejection(execution, last.end, last.endsInSink);
  throw exec::PathEnded();
}

} // namespace summbv::witness
