#include "prove/stepper.h"

#include "check/startup.h"
#include "exec/interpreter.h"

namespace summbv::proving {

Stepper::Stepper(const checking::Target& target, Watchdog& watchdog)
    : instance(target, watchdog), inputs_(instance.makeInputs()) {
  requireNoReflection(instance);
}

bool Stepper::isRecursive(const State& state, const exec::Routine& callee) {
  if (recursive_.contains(&callee)) return true;
  for (const exec::Frame* frame = state.frame.get(); frame; frame = frame->caller.get()) {
    if (frame->routine != &callee) continue;
    recursive_.insert(&callee);
    throw NewRecursion();
  }
  return false;
}

void Stepper::start(exec::Machine& machine, PredicateId from, std::span<const Term> values) {
  instance.engine.pages.clear();
  Snapshot snapshot = points.instantiate(from, values);
  if (!snapshot.state.frame)
    exec::Interpreter(machine, snapshot.state).enter(*points[from].routine, snapshot.passed);
  machine.resume(std::move(snapshot.state));
}

Stepper::Ends Stepper::run(std::optional<PredicateId> from, std::span<const Term> values,
                           exec::Options options, OnCall onCall, std::uint64_t work) {
  using End = exec::Path::End;
  const std::optional<PredicateId> entry = from ? points[*from].entry : std::nullopt;
  Ends ends;
  options.atLoop = [&](State&& state) {
    exec::Routine* routine = state.frame->routine;
    ends.arrivals.push_back({CutPoint::Kind::Loop, entry, routine, {std::move(state)}});
  };
  exec::Routine standIn;
  options.redirect = [&](exec::Execution& execution, exec::Routine& callee,
                         const program::CallSite&) -> exec::Routine& {
    if (!callee.hasCode() || !isRecursive(execution.state, callee)) return callee;
    standIn.function = callee.function;
    standIn.hook = exec::Hook{[&](exec::Call& call) { onCall(call, callee); }};
    return standIn;
  };
  exec::Machine machine(
      instance.engine, instance.image, instance.reach, std::move(options), [&](exec::Path&& path) {
        if (path.end == End::Faulted || path.end == End::Undecided)
          return ends.failures.push_back(std::move(path));
        if (path.end != End::Returned || !entry) return;
        Snapshot snapshot{State(std::move(path.condition), std::move(path.memory)), std::move(path.results)};
        snapshot.state.draws = path.draws;
        snapshot.state.mark = path.mark;
        ends.arrivals.push_back(
            {CutPoint::Kind::Summary, entry, points[*entry].routine, std::move(snapshot)});
      });
  if (from)
    start(machine, *from, values);
  else
    checking::startProgram(instance, inputs_, machine);
  machine.run(instance.engine.watchdog.work() + work);
  instance.engine.pages.clear();
  return ends;
}

std::vector<Arrival> Stepper::entriesOf(const exec::Call& call, exec::Routine& callee) {
  const program::Code& code = *instance.image.decoded(callee).code;
  if (code.variadic || call.site.results.size() > 1)
    throw Undecided{"a summary cannot say what '" + callee.function->name + "' takes or returns"};
  Snapshot snapshot{State(call.execution.state.path, call.execution.state.memory)};
  for (std::size_t index = 0; index < std::min(code.parameters.size(), call.arguments.size()); ++index)
    snapshot.passed.push_back(call.argument(index, code.parameters[index].width));
  return points.settle({CutPoint::Kind::Precondition, std::nullopt, &callee, std::move(snapshot)});
}

void Stepper::returnTo(exec::Call& call, PredicateId exit, std::span<const Term> values) {
  const Snapshot after = points.instantiate(exit, values);
  memory::Memory& memory = call.execution.state.memory;
  // A global that the exit has as it was at the start may have been set back.
  const memory::Memory before = memory;
  before.forEachChanged([&](ObjectId id, const Object& object) {
    if (object.kind == Object::Kind::Global) memory.remove(id);
  });
  after.state.memory.forEachChanged([&](ObjectId id, const Object& object) { memory.add(id, object); });
  if (after.passed.empty()) return;
  call.result = after.passed[0];
  call.resultIsSigned = points[exit].routine->code->returnsSigned && call.result.width > 1;
}

} // namespace summbv::proving
