#include "check/instance.h"

#include "check/idle_loops.h"
#include "program/reflection.h"

namespace summbv::checking {

using exec::Call;
using exec::Execution;
using exec::Hook;

namespace {

/// What runs without being mentioned by the entry.
std::vector<FunctionId> otherRoots(const Target& target) {
  program::Program& program = *target.program;
  std::vector<FunctionId> roots = inputs::functionsOf(program, target.expressions);
  llvm::append_range(roots, program.destructors());
  if (const auto initialise = program.findFunction("LLVMFuzzerInitialize")) roots.push_back(*initialise);
  for (const Target::Summary& summary : target.summaries) {
    roots.push_back(summary.replacement);
    llvm::append_range(roots, inputs::functionsOf(*target.program, summary.expressions));
  }
  return roots;
}

} // namespace

Instance::Instance(const Target& target, Watchdog& watchdog, std::shared_ptr<exec::Addresses> addresses)
    : target(target), engine(watchdog), runtime(engine, {.mallocMayFail = target.job.mallocMayFail}),
      drivers(target.program->pointerWidth(),
              {target.extension.svComp || target.job.property.isReachability(),
               [this](Execution& execution, const runtime::Nondet& nondet) {
                 if (observer.onNondet) observer.onNondet(execution, nondet);
               },
               [this](Execution& execution, bool leavesInputs) {
                 if (observer.onAssumption) observer.onAssumption(execution, leavesInputs);
               }}),
      image(
          engine, *target.program, [this](const program::Function& function) { return hookFor(function); },
          std::move(addresses)),
      reach(image, target.entry, otherRoots(target)), idleLoops(checking::idleLoops(*target.program, reach)) {
}

std::optional<Hook> Instance::plainHookFor(const program::Function& function) {
  if (function.hasBody) return std::nullopt;
  if (target.extension.hooks)
    if (std::optional<Hook> hook = target.extension.hooks(function)) return hook;
  if (function.name == target.job.property.errorFunction)
    return Hook{[](Call& call) {
      call.execution.require(call.execution.terms.boolean(false), FindingKind::ReachError,
                             std::string(call.name) + "() is called");
    }};
  if (function.name == "__summbv_input" && target.job.inputSize)
    return Hook{[this](Call& call) {
      call.execution.store(call.argument(0, image.pointerWidth()),
                           call.execution.word(*target.job.inputSize));
      call.result = standardInput;
    }};
  if (std::optional<Hook> hook = drivers.hookFor(function)) return hook;
  if (std::optional<Hook> hook = runtime.hookFor(function)) return hook;
  return drivers.fallbackFor(function);
}

std::optional<Hook> Instance::hookFor(const program::Function& function) {
  std::optional<Hook> hook = plainHookFor(function);
  if (!hook) return hook;
  const auto inner = hook->run;
  if (function.name == "__summbv_allocate")
    hook->run = [this, inner](Call& call) {
      inner(call);
      if (observer.onAllocation) observer.onAllocation(call.execution, call.result, call.arguments[0]);
    };
  // A concrete run calls the real function, which does not draw what its summary does.
  if (!target.summaries.empty() && program::isReflectionFunction(function.name))
    hook->run = [inner](Call& call) {
      const exec::DrawLog before = call.execution.state.draws;
      inner(call);
      call.execution.state.draws = before;
    };
  return hook;
}

inputs::Inputs Instance::makeInputs(const inputs::Pins& pins) {
  if (target.start == Target::Start::Function)
    return makeInputs(target.entry, target.job.bounds, target.expressions, pins);
  inputs::Inputs none(image.pointerWidth());
  none.domain.emplace();
  return none;
}

inputs::Inputs Instance::makeInputs(FunctionId function, const Bounds& bounds,
                                    std::span<const frontend::Expression> expressions,
                                    const inputs::Pins& pins) {
  const solver::Patience unlimited(engine.solver, 0);
  const program::Signature& signature = image.program().signature(function);
  inputs::Inputs inputs = inputs::makeInputs(engine, signature, image.pointerWidth(), bounds, {}, pins);
  inputs.memory.attach(image.statics());
  const inputs::Expressions compiled{engine, image, reach, expressions};
  for (const auto& [index, value] : compiled.constants(signature)) inputs.arguments[index] = value;
  compiled.applyAssumptions(inputs, inputs.arguments, inputs.memory);
  return inputs;
}

exec::Options Instance::options() const {
  const Property& property = target.job.property;
  return {.overflowFaults = target.settings.overflowChecks,
          .unsetIsArbitrary = !property.asks(FindingKind::Uninitialised)};
}

Seed Instance::seedOf(const inputs::Inputs& inputs, exec::DrawLog draws, const Model& model) {
  Seed seed;
  for (const inputs::Variable& variable : inputs.variables) seed.arguments.push_back(model[variable.term]);
  for (const Term variable : engine.draws.trace(draws, engine.solver.evaluator(), model))
    seed.draws.push_back(model[variable]);
  return seed;
}

} // namespace summbv::checking
