#include "check/run.h"

#include "check/leaks.h"
#include "check/startup.h"

#include <llvm/Support/SaveAndRestore.h>

namespace summbv::checking {

using End = exec::Path::End;

namespace {

/// So that what lies behind an endless loop is soon reached. Turns grow with the work done.
exec::Options withShortTurns(exec::Options options) {
  options.shortestTurn = 200'000;
  return options;
}

/// Any other fault cuts a run short of the end by which it may free its blocks.
bool endsProgram(const exec::Path& path) {
  return path.end != End::Faulted || path.fault.kind == FindingKind::Assertion ||
         path.fault.kind == FindingKind::ReachError;
}

bool runsUserCode(const exec::Frame* frame) {
  while (frame && frame->routine->function->isModel) frame = frame->caller.get();
  return frame != nullptr;
}

} // namespace

Run::Run(Instance& instance, const inputs::Inputs& inputs, exec::Options options, Sink sink)
    : Run(instance, std::move(options), std::move(sink)) {
  startProgram(instance, inputs, machine_);
}

Run::Run(Instance& instance, exec::Options options, Sink sink)
    : instance_(instance), sink_(std::move(sink)),
      machine_(instance.engine, instance.image, instance.reach,
               endingIdleLoops(withShortTurns(std::move(options))),
               [this](exec::Path&& path) { finish(path); }) {}

exec::Options Run::endingIdleLoops(exec::Options options) {
  if (instance_.idleLoops.empty()) return options;
  options.onJump = [this, inner = std::move(options.onJump)](const exec::State& state, std::uint32_t from,
                                                             program::BlockId target) {
    if (inner) inner(state, from, target);
    const exec::Frame& frame = *state.frame;
    if (frame.next > from || !instance_.idleLoops.contains(&frame.routine->code->instructions[frame.next]))
      return;
    // The state may be a new fork, and ending it now would end its running sibling too. So it has one more
    // turn.
    if (idling_.try_emplace(state.path.last(), state.path).second) return;
    idling_.erase(state.path.last());
    endIdly(state);
  };
  return options;
}

/// A program that never ends can lose a block, but has no end by which to free one.
void Run::endIdly(exec::State state) {
  const llvm::SaveAndRestore idle(isIdle_, true);
  exec::Execution(machine_, state).end(End::Aborted);
}

void Run::finish(exec::Path& path) try {
  const solver::Patience unlimited(instance_.engine.solver, 0);
  const Property& property = instance_.target.job.property;
  const bool isFinding = path.end == End::Faulted && property.asks(path.fault.kind);
  if (property.asks(FindingKind::Leak) && !isFinding && (path.end == End::Returned || path.frame) &&
      !(isIdle_ && property.needsCleanup))
    reportLeaks(path);
  sink_(path);
} catch (const Undecided& why) {
  // The machine has let go of this path, and cannot end it a second time.
  path.end = End::Undecided;
  path.fault = {.message = why.reason, .where = instance_.image.program().location(path.location)};
  sink_(path);
}

std::vector<Value> Run::rootsOf(const exec::Path& path) {
  // An exit status keeps no block, but a function of libc that faults may be busy with one.
  if (path.frame) return heldValues(*path.frame, instance_.image, instance_.reach, !endsProgram(path));
  return instance_.target.start == Target::Start::Function ? path.results : std::vector<Value>();
}

void Run::reportLeaks(const exec::Path& path) {
  exec::Engine& engine = instance_.engine;
  const bool needsCleanup = instance_.target.job.property.needsCleanup && endsProgram(path);
  const bool mayHoldMore = !instance_.target.settings.pointersInMemory && runsUserCode(path.frame);
  std::vector<Block> blocks = liveBlocks(path.memory);
  if (!needsCleanup && !blocks.empty())
    blocks = lostBlocks(engine, path.memory, instance_.image.pointerWidth(), rootsOf(path), !mayHoldMore);
  for (const auto [id, when] : blocks) {
    std::optional<PathCondition> leaking = engine.solver.narrow(path.condition, when);
    if (!leaking) continue;
    if (mayHoldMore && !needsCleanup) throw NeedsVariables();
    const memory::Object& block = *path.memory.find(id);
    exec::Fault fault{.kind = FindingKind::Leak,
                      .message = needsCleanup
                                     ? "a heap block of {} bytes is never freed"
                                     : "a heap block of {} bytes is lost: nothing points to it any more",
                      .numbers = {{engine.values.termOf(block.size)}},
                      .where = instance_.image.program().location(block.allocatedAt),
                      .object = id};
    sink_({End::Faulted,
           std::move(*leaking),
           path.memory,
           {},
           path.location,
           std::move(fault),
           path.draws,
           path.mark});
  }
}

} // namespace summbv::checking
