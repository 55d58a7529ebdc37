#include "validate/paths.h"

#include "exec/trail.h"

namespace summbv::validation {
namespace {

constexpr std::uint64_t workForPath = 50'000'000;

/// Runs a side again, and follows the states that the model is in.
SourcePath follow(Subject& subject, Side& side, const inputs::Inputs& inputs, const PathCondition& start,
                  exec::Options options, const Model& model) {
  term::Evaluator evaluator(subject.engine.watchdog);
  const auto holds = [&](const PathCondition& path) {
    return evaluator.holds(model, path.asTerm(subject.engine.terms, start.depth()));
  };
  exec::Trail trail(*side.program);
  options.onBlock = [&](const exec::State& state, program::BlockId block) {
    if (holds(state.path)) trail.enter(state, block);
  };
  Run run(subject, side, inputs, start, std::move(options));
  const bool isFinished = run.advance(workForPath);
  for (const FaultingPath& path : run.faults)
    if (holds(path.condition)) return trail.upTo(path.fault.where);
  for (const Behaviour& behaviour : run.behaviours)
    if (holds(behaviour.condition))
      return trail.upTo(behaviour.end == exec::Path::End::Returned
                            ? SourceLocation()
                            : side.program->location(behaviour.location));
  SourcePath path = trail.upTo({});
  path.isCutShort |= !isFinished;
  return path;
}

} // namespace

void addPaths(Counterexample& example, Subject& subject, const Reference& reference,
              const PathCondition& start, const Model& model) try {
  inputs::Pins pins;
  for (const inputs::Variable& variable : reference.inputs.variables)
    pins[variable.term] = model[variable.term];
  if (const inputs::Inputs concrete = subject.makeInputs(pins); concrete.domain)
    example.functionPath = follow(subject, subject.function, concrete, *concrete.domain, {}, model);
  // A concrete run of the summary would be another context.
  example.summaryPath =
      follow(subject, subject.summary, reference.inputs, start,
             {.inputsAreConstants = example.context == Context::Concrete, .side = 1}, model);
  // The example stands without its paths.
} catch (const solver::Postponed&) { // NOLINT(bugprone-empty-catch)
} catch (const Undecided&) {         // NOLINT(bugprone-empty-catch)
} catch (const Interrupted&) {       // NOLINT(bugprone-empty-catch)
}

} // namespace summbv::validation
