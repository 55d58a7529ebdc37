#include "check/run.h"

#include "check/leaks.h"
#include "check/startup.h"

namespace summbv::checking {

using End = exec::Path::End;

Run::Run(Instance& instance, const inputs::Inputs& inputs, exec::Options options, exec::Machine::Sink sink)
    : instance_(instance), sink_(std::move(sink)),
      machine_(instance.engine, instance.image, instance.reach, std::move(options),
               [this](exec::Path&& path) { finish(std::move(path)); }) {
  startProgram(instance, inputs, machine_);
}

void Run::finish(exec::Path&& path) {
  const solver::Patience unlimited(instance_.engine.solver, 0);
  const Property& property = instance_.target.job.property;
  const bool isFinding = path.end == End::Faulted && property.asks(path.fault.kind);
  if (path.end == End::Returned && property.asks(FindingKind::Leak))
    reportLeaks(path, path.results, false);
  else if (instance_.heldAtEnd && !isFinding)
    reportLeaks(path, *instance_.heldAtEnd, instance_.mayHoldMore);
  sink_(std::move(path));
}

void Run::reportLeaks(const exec::Path& path, std::span<const Value> roots, bool mayHoldMore) {
  exec::Engine& engine = instance_.engine;
  const bool needsCleanup = instance_.target.job.property.needsCleanup;
  for (const auto [id, when] : needsCleanup
                                   ? liveBlocks(path.memory)
                                   : lostBlocks(engine, path.memory, instance_.image.pointerWidth(), roots)) {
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
