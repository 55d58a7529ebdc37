#include "check/search.h"

#include "inputs/shrink.h"

namespace summbv::checking {

using End = exec::Path::End;

namespace {

inputs::Inputs checked(inputs::Inputs inputs) {
  if (!inputs.domain) throw Error("no input meets the preconditions");
  return inputs;
}

} // namespace

Search::Search(const Target& target, Watchdog& watchdog, Findings& findings, CoverageLog& coverage)
    : findings_(findings), coverage_(coverage), instance_(target, watchdog),
      inputs_(checked(instance_.makeInputs())), summaries_(instance_), tests_(instance_, inputs_, coverage),
      run_(instance_, inputs_, options(), [this](const exec::Path& path) { take(path); }) {
  instance_.observer.onAssumption = [this](exec::Execution& execution, bool leavesInputs) {
    if (!summaries_.isInside(execution.state)) findings_.noteAssumption(execution.where(), leavesInputs);
  };
}

exec::Options Search::options() {
  exec::Options options = instance_.options();
  if (coverage_.isWanted()) options.onJump = std::bind_front(&TestFinder::noteJump, &tests_);
  if (!instance_.target.summaries.empty())
    options.redirect = std::bind_front(&Summaries::choose, &summaries_);
  return options;
}

bool Search::advance(std::uint64_t work) {
  Watchdog& watchdog = instance_.engine.watchdog;
  watchdog.enterPhase("searching");
  instance_.engine.solver.setPatience(work);
  return run_.machine().run(watchdog.work() + work);
}

void Search::take(const exec::Path& path) {
  const Site site{path.fault.kind, path.fault.where};
  findings_.notePathEnded();
  if (path.end == End::Undecided)
    giveUp(path);
  else if (path.end == End::Faulted && findings_.wants(site))
    findings_.confirm(smallSeedOf(path), site);
  else if (path.end == End::Faulted && summaries_.isInside(path.fault))
    findings_.giveUp({"a summary faults: " + std::string(name(site.kind)), site.where});
  else if (path.end == End::Faulted && !instance_.target.job.property.asks(site.kind))
    findings_.noteOtherFault(site);
  tests_.notePath(path);
}

void Search::giveUp(const exec::Path& path) {
  findings_.giveUp({path.fault.message, path.fault.where});
  // What cannot be run for all of these inputs may still be run for one.
  if (stuckAt_.insert(path.fault.where).second)
    findings_.tryInput(instance_.seedOf(inputs_, path.draws, path.condition.model()));
}

Seed Search::smallSeedOf(const exec::Path& path) {
  using Kind = inputs::Variable::Kind;
  exec::Engine& engine = instance_.engine;
  std::vector<inputs::Variable> variables = inputs_.variables;
  for (const Term drawn : engine.draws.trace(path.draws, engine.solver.evaluator(), path.condition.model()))
    variables.push_back({drawn, drawn->width == 8 ? Kind::Character : Kind::Argument});
  const auto areApart = [&](const Model& model) { return inputs_.areApartIn(model); };
  return instance_.seedOf(inputs_, path.draws, inputs::shrink(engine, path.condition, variables, areApart));
}

void Search::conclude(CheckReport& report, Watchdog& watchdog) {
  report.statistics = instance_.engine.statistics();
  llvm::append_range(report.bounds, inputs_.phrases);
  summaries_.conclude(report, findings_);
  coverage_.noteReached(instance_);
  tests_.finish(watchdog);
}

} // namespace summbv::checking
