#include "validate/counterexample.h"

#include "inputs/describe.h"
#include "inputs/shrink.h"
#include "solver/quantifiers.h"
#include "validate/comparison.h"

namespace summbv::validation {

using End = exec::Path::End;

namespace {

/// A concrete run takes no more than the symbolic one did, and this much for its start.
constexpr std::uint64_t workToStart = 1'000'000;

Type shownTypeOf(const SharedGlobal& global) {
  Type type = global.type ? *global.type
                          : Type{.kind = Type::Kind::Array,
                                 .spelling = "char[]",
                                 .size = global.size,
                                 .element = &inputs::byteType(),
                                 .count = global.size};
  if (type.kind == Type::Kind::Array && type.size > inputs::mostBytesShown) {
    type.count = llvm::divideCeil(inputs::mostBytesShown, type.element->size);
    type.size = type.count * type.element->size;
  }
  return type;
}

/// Drops `errno` and the like where they start as 0 and stay so.
void dropUntouchedGlobals(Counterexample& example) {
  const std::vector<Datum> initial = example.input.globals;
  for (const Datum& global : initial) {
    const auto keepsIt = [&](const Outcome& outcome) {
      return outcome.globals.empty() || llvm::is_contained(outcome.globals, global);
    };
    if (global.text != "0" || !keepsIt(example.function) || (example.summary && !keepsIt(*example.summary)))
      continue;
    if (global.name == "errno") std::erase(example.input.globals, global);
    std::erase(example.function.globals, global);
    if (example.summary) std::erase(example.summary->globals, global);
  }
}

} // namespace

Model Examples::withPins(Model model) const {
  for (const auto& [variable, value] : reference_.pins) model.set(variable, value);
  return model;
}

Model Examples::shrink(const PathCondition& path, llvm::function_ref<bool(const Model&)> accepts) const {
  std::vector<inputs::Variable> variables = reference_.inputs.variables;
  std::erase_if(variables,
                [&](const inputs::Variable& variable) { return reference_.pins.contains(variable.term); });
  return withPins(inputs::shrink(subject_.engine, path, variables, accepts));
}

Examples::Shown Examples::show(const Model& model, Term reason) const {
  const inputs::Inputs& inputs = reference_.inputs;
  const memory::Memory memory = subject_.memoryFor(subject_.function, inputs);
  inputs::Describer describer(subject_.engine, subject_.function.image, inputs, memory, model);
  Shown shown;
  for (const auto& [argument, parameter] :
       llvm::zip(subject_.argumentsFor(subject_.function, inputs), subject_.function.signature.parameters))
    shown.input.arguments.push_back(describer.describe(*argument.type, argument.contents, 0, parameter.name));
  for (const auto& [global, id] : llvm::zip(subject_.globals, subject_.function.globals))
    if (global.isInput)
      shown.input.globals.push_back(
          describer.describe(*global.type, memory.find(id)->contents, 0, global.name));
  shown.input.buffers = describer.buffers();
  shown.buffers = describer.inputBuffers();

  // An address is stated only if the example could fail to be one at another.
  solver::Solver& solver = subject_.engine.solver;
  const Term placement = solver::fix(solver, reason, model, static_cast<std::uint8_t>(~term::AddressRole));
  const std::vector<Term> needed = solver.variablesOf(placement);
  for (const auto& [id, buffer] : llvm::zip(shown.buffers, shown.input.buffers))
    if (const Term variable = inputs.bufferOf(id)->addressVariable; llvm::is_contained(needed, variable))
      buffer.address = term::Terms::lowestAddress + model[variable];
  return shown;
}

Input Examples::describeInput(const Model& model, Term reason) const {
  Input input = show(model, reason).input;
  std::erase_if(input.globals,
                [](const Datum& global) { return global.name == "errno" && global.text == "0"; });
  return input;
}

Outcome Examples::describeOutcome(const Behaviour& behaviour, const inputs::Inputs& inputs,
                                  const Model& model, const Shown& shown) const {
  inputs::Describer describer(subject_.engine, behaviour.side->image, inputs, behaviour.memory, model);
  Outcome outcome;
  if (behaviour.result.type)
    outcome.result = describer.describe(*behaviour.result.type, behaviour.result.contents);
  if (behaviour.end != End::Returned)
    outcome.ending = behaviour.end == End::Exited ? Outcome::Ending::Exited : Outcome::Ending::Aborted;
  if (!subject_.job.compareMemory) return outcome;
  for (const ObjectId id : shown.buffers) describer.include(id);
  for (const auto& [global, id] : llvm::zip(subject_.globals, behaviour.side->globals))
    outcome.globals.push_back(
        describer.describe(shownTypeOf(global), behaviour.memory.find(id)->contents, 0, global.name));
  outcome.memory = describer.buffers();
  return outcome;
}

void Examples::confirm(const Model& model, const Shown& shown, const Outcome& expected) const {
  exec::Engine& engine = subject_.engine;
  const solver::Patience unlimited(engine.solver, 0);
  inputs::Pins pins;
  for (const inputs::Variable& variable : reference_.inputs.variables)
    pins[variable.term] = model[variable.term];
  const inputs::Inputs concrete = subject_.makeInputs(pins);
  if (concrete.domain && concrete.areApartIn(model)) {
    Run run(subject_, subject_.function, concrete, *concrete.domain);
    run.advance(workToStart + engine.watchdog.work());
    // There are several only where the function reads garbage, or an allocation may fail.
    for (const Behaviour& behaviour : run.behaviours) {
      const bool fitsModel = engine.solver.evaluator().holds(model, behaviour.condition.asTerm(engine.terms));
      if (describeOutcome(behaviour, concrete, fitsModel ? model : behaviour.condition.model(), shown) ==
          expected)
        return;
    }
  }
  throw Undecided{"a concrete run of the function does not confirm a counterexample; its outcome may depend "
                  "on where objects lie"};
}

/// The example stands without it.
std::optional<Difference> Examples::locateDifference(const Model& model, const Behaviour& function,
                                                     const Behaviour& summary) const try {
  const solver::Patience unlimited(subject_.engine.solver, 0);
  return Comparison(subject_, reference_.inputs, function, summary, function.condition).differenceIn(model);
} catch (const Undecided&) {
  return std::nullopt;
}

Counterexample Examples::describe(const Model& model, Term reason, const Behaviour& function,
                                  const Behaviour* summary) const {
  const Shown shown = show(model, reason);
  Counterexample example{.input = shown.input,
                         .function = describeOutcome(function, reference_.inputs, model, shown)};
  confirm(model, shown, example.function);
  if (summary) {
    example.summary = describeOutcome(*summary, reference_.inputs, model, shown);
    example.difference = locateDifference(model, function, *summary);
  }
  dropUntouchedGlobals(example);
  return example;
}

Finding Examples::describe(const FaultingPath& path) const {
  const Model model = shrink(path.condition);
  Finding finding = path.fault.describe(subject_.engine.solver.evaluator(), model);
  finding.input = describeInput(model, reference_.run.ownCondition(path.condition));
  return finding;
}

} // namespace summbv::validation
