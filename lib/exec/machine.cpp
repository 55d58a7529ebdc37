#include "exec/machine.h"

#include "exec/interpreter.h"
#include "exec/state_copier.h"

namespace summbv::exec {

Machine::Machine(Engine& engine, Image& image, const Reach& reach, Options options, Sink sink)
    : engine_(engine), image_(image), options_(std::move(options)), sink_(std::move(sink)),
      merger_(engine, image, reach), scheduler_(engine.watchdog, merger_, options_.shortestTurn) {}

void Machine::start(program::FunctionId function, std::span<const Value> arguments, State state) {
  state.memory.attach(image_.statics());
  Interpreter interpreter(*this, state);
  interpreter.enter(image_.routine(function), arguments);
  const std::vector<program::FunctionId> constructors = image_.program().constructors();
  for (const program::FunctionId constructor : llvm::reverse(constructors))
    interpreter.enter(image_.routine(constructor), {});
  scheduler_.start(std::move(state));
}

bool Machine::run(std::uint64_t until) {
  for (State& state : std::exchange(postponed_, {})) scheduler_.start(std::move(state));
  while (std::optional<State> state = scheduler_.next(until)) {
    if (engine_.solver.audit(state->path)) runState(*state);
    if (options_.onPause) options_.onPause();
  }
  return scheduler_.isDone() && postponed_.empty();
}

bool Machine::mergesRarely() const {
  constexpr std::uint64_t fewestForks = 16;
  return engine_.counts.forks >= fewestForks + 2 * engine_.counts.merges;
}

std::uint64_t Machine::share(Machine& other) {
  const Scheduler::Parcel spared = scheduler_.spare(mergesRarely());
  Scheduler::Parcel copies;
  StateCopier copy(engine_, other.engine_, other.image_);
  for (const auto& [position, state] : spared) copies.emplace_back(position, copy(state));
  other.scheduler_.adopt(std::move(copies));
  other.identities_ = std::max(other.identities_, identities_);
  return copy.work();
}

void Machine::runState(State& state) {
  Interpreter interpreter(*this, state);
  try {
    interpreter.run();
  } catch (const PathEnded&) { // NOLINT(bugprone-empty-catch): the sink has had all that there is to say
  } catch (const solver::Postponed&) {
    lastRun_ = state.frame;
    postponed_.push_back(std::move(state));
  } catch (const Undecided& undecided) {
    Fault reason = interpreter.located({.message = undecided.reason});
    finish(state, {Path::End::Undecided, state.lastingPath(), state.memory, {}, 0, std::move(reason)});
  } catch (const Error&) {
    const solver::Patience unlimited(engine_.solver, 0);
    if (!state.path.isSpeculative() || engine_.solver.confirm(state.path)) throw;
  } catch (const Interrupted&) {
    lastRun_ = state.frame;
    throw;
  }
}

void Machine::finish(const State& state, Path path) {
  engine_.pages.clear();
  path.draws = state.draws;
  path.mark = state.mark;
  ++engine_.counts.paths;
  engine_.watchdog.countPath();
  sink_(std::move(path));
}

std::vector<PathCondition> Machine::unfinished() const {
  std::vector<PathCondition> conditions;
  const auto add = [&](const State& state) { conditions.push_back(state.lastingPath()); };
  scheduler_.forEach(add);
  std::ranges::for_each(postponed_, add);
  return conditions;
}

SourceLocation Machine::placeOf(program::Program& program, const Frame* top) {
  for (const Frame* frame = top; frame; frame = frame->caller.get()) {
    if (frame->routine->function->isModel) continue;
    const program::LocationId location = locationOf(*frame, frame == top);
    return program.location(location != 0 ? location : frame->routine->function->location);
  }
  return {};
}

} // namespace summbv::exec
