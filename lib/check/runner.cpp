#include "check/runner.h"

#include "check/tracer.h"

#include <llvm/ADT/ScopeExit.h>

namespace summbv::checking {
namespace {

/// What it costs to start a run, however short.
constexpr std::uint64_t workToStart = 500;

} // namespace

Runner::Runner(const Target& target, Watchdog& watchdog)
    : instance_(target, watchdog), symbolic_(instance_.makeInputs()) {}

inputs::Inputs Runner::inputsFor(const Seed& seed) {
  inputs::Pins pins;
  for (const auto& [variable, value] : llvm::zip(symbolic_.variables, seed.arguments))
    pins[variable.term] = value & term::maskOf(variable.term->width);
  return instance_.makeInputs(pins);
}

bool Runner::run(const Seed& seed, std::uint64_t work, exec::Options options, Sink sink) try {
  Watchdog& watchdog = instance_.engine.watchdog;
  watchdog.spend(workToStart);
  const inputs::Inputs inputs = inputsFor(seed);
  if (!inputs.domain) return true;
  std::size_t drawn = 0;
  widths_.clear();
  if (!options.supply)
    options.supply = [&](unsigned width) {
      widths_.push_back(width);
      return drawn < seed.draws.size() ? seed.draws[drawn++] & term::maskOf(width) : 0;
    };
  Run run(instance_, inputs, std::move(options), [&](const exec::Path& path) {
    watchdog.limitWork();
    sink(path, inputs);
  });
  const std::uint64_t until = watchdog.work() + work;
  watchdog.limitWork(until);
  const auto lift = llvm::make_scope_exit([&] { watchdog.limitWork(); });
  return run.machine().run(until);
} catch (const OutOfWork&) {
  return false;
}

std::vector<Violation> Runner::findings(const Seed& seed, std::uint64_t work, bool keepsDeadLocals) {
  Tracer tracer(instance_);
  exec::Options options = instance_.options();
  options.keepsDeadLocals = keepsDeadLocals;
  tracer.watchBlocks(options);
  tracer.watchLines(options);
  std::vector<Violation> found;
  std::set<Site> sites;
  run(seed, work, std::move(options), [&](const exec::Path& path, const inputs::Inputs& inputs) {
    if (path.end == exec::Path::End::Faulted && instance_.target.job.property.asks(path.fault.kind) &&
        sites.insert({path.fault.kind, path.fault.where}).second)
      found.push_back(tracer.describe(path, inputs, seed));
  });
  return found;
}

} // namespace summbv::checking
