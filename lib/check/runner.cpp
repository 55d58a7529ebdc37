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
  if (!options.supply)
    options.supply = [&](unsigned width) {
      return drawn < seed.draws.size() ? seed.draws[drawn++] & term::maskOf(width) : 0;
    };
  Run run(instance_, inputs, std::move(options), [&](exec::Path&& path) {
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

bool Runner::shows(const Seed& seed, const Site& site, std::uint64_t work) {
  bool isShown = false;
  run(seed, work, instance_.options(), [&](const exec::Path& path, const inputs::Inputs&) {
    isShown |= path.end == exec::Path::End::Faulted && Site{path.fault.kind, path.fault.where} == site;
  });
  return isShown;
}

Seed Runner::reduce(Seed seed, const Site& site, std::uint64_t work) {
  Watchdog& watchdog = instance_.engine.watchdog;
  const std::uint64_t start = watchdog.work();
  shows(seed, site, work);
  const std::uint64_t workForOne = 2 * (watchdog.work() - start);
  const auto attempt = [&](const auto& change) {
    Seed changed = seed;
    change(changed);
    if (changed.draws == seed.draws && changed.arguments == seed.arguments) return true;
    if (watchdog.work() - start > work || !shows(changed, site, workForOne)) return false;
    seed = std::move(changed);
    return true;
  };
  for (std::size_t length = seed.draws.size(); length > 0; length /= 2)
    for (std::size_t first = 0; first + length <= seed.draws.size() && watchdog.work() - start < work;
         first += length)
      attempt([&](Seed& changed) { std::fill_n(changed.draws.begin() + first, length, 0); });

  const auto simplify = [&](std::vector<Word> Seed::* values, std::size_t index) {
    const Word now = (seed.*values)[index];
    for (const Word plain : {Word{0}, Word{1}, Word{2}, Word{'a'}, now & 0xff, ~Word{0}})
      if (watchdog.work() - start > work || attempt([&](Seed& changed) { (changed.*values)[index] = plain; }))
        return;
  };
  for (std::size_t index = 0; index < seed.arguments.size(); ++index)
    if (variables()[index].kind != inputs::Variable::Kind::Address) simplify(&Seed::arguments, index);
  for (std::size_t index = 0; index < seed.draws.size(); ++index) simplify(&Seed::draws, index);
  return seed;
}

std::vector<Violation> Runner::findings(const Seed& seed, std::uint64_t work, bool keepsDeadLocals) {
  Tracer tracer(instance_);
  exec::Options options = instance_.options();
  options.keepsDeadLocals = keepsDeadLocals;
  tracer.watchBlocks(options);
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
