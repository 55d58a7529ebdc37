#include "check/search.h"

#include "inputs/shrink.h"
#include "program/reflection.h"
#include "support/add_once.h"
#include "support/statistics.h"

namespace summbv::checking {

using End = exec::Path::End;

namespace {

/// As a multiple of the work of the last one.
constexpr std::uint64_t workBetweenShares = 4;

inputs::Inputs checked(inputs::Inputs inputs) {
  if (!inputs.domain) throw Error("no input meets the preconditions");
  return inputs;
}

} // namespace

Search::Search(const Target& target, Watchdog& watchdog, Findings& findings, CoverageLog& coverage,
               const Strategy& strategy, OnPause onPause)
    : findings_(findings), coverage_(coverage), strategy_(strategy), onPause_(std::move(onPause)),
      instance_(target, watchdog), inputs_(checked(instance_.makeInputs())), summaries_(instance_),
      tests_(instance_, inputs_, coverage),
      run_(instance_, inputs_, options(), std::bind_front(&Search::take, this)),
      nextShare_(watchdog.work() + strategy.workBeforeThreads) {
  prepare();
}

Search::Search(const Search& like, Watchdog& watchdog)
    : findings_(like.findings_), coverage_(like.coverage_), strategy_(like.strategy_),
      onPause_(like.onPause_), instance_(like.instance_.target, watchdog, like.instance_.image.addresses()),
      inputs_(instance_.makeInputs()), summaries_(instance_), tests_(instance_, inputs_, coverage_),
      run_(instance_, options(), std::bind_front(&Search::take, this)) {
  instance_.standardInput = like.instance_.standardInput;
  if (strategy_.speculatesBeyond)
    strategy_.speculatesBeyond = like.instance_.engine.solver.speculation().deepest();
  prepare();
}

void Search::prepare() {
  instance_.observer.onAssumption = [this](exec::Execution& execution, bool leavesInputs) {
    if (!summaries_.isInside(execution.state)) findings_.noteAssumption(execution.where(), leavesInputs);
  };
  isReflective_ = !instance_.target.summaries.empty() ||
                  llvm::any_of(instance_.reach.routines(), [](const auto* routine) {
                    return routine->hook &&
                           (routine->hook->isQuery || program::isReflectionFunction(routine->function->name));
                  });
  instance_.engine.merges = strategy_.merges;
  // A branch that is only guessed at must not count as covered.
  if (strategy_.speculatesBeyond && !isReflective_ && !coverage_.isWanted())
    instance_.engine.solver.speculation().begin(*strategy_.speculatesBeyond);
}

exec::Options Search::options() {
  exec::Options options = instance_.options();
  if (coverage_.isWanted()) options.onJump = std::bind_front(&TestFinder::noteJump, &tests_);
  if (!instance_.target.summaries.empty())
    options.redirect = std::bind_front(&Summaries::choose, &summaries_);
  if (onPause_) options.onPause = [this] { onPause_(*this); };
  return options;
}

bool Search::advance(std::uint64_t work) {
  watchdog().enterPhase(strategy_.merges ? "searching" : "searching without merging");
  instance_.engine.solver.setPatience(work);
  return run_.machine().run(watchdog().work() + work);
}

bool Search::canShare() {
  return watchdog().work() >= nextShare_ && !isReflective_ && run_.machine().canShare();
}

void Search::share(Search& other) {
  // A concrete run that confirms a finding gets its work by this clock, and must get as far as the states.
  other.watchdog().spend(std::max(watchdog().work(), other.watchdog().work()) - other.watchdog().work());
  const std::uint64_t work = run_.machine().share(other.run_.machine());
  nextShare_ = watchdog().work() + std::min(workBetweenShares * work, 100 * strategy_.workBeforeThreads);
}

void Search::take(const exec::Path& path) {
  if (path.condition.isSpeculative()) {
    if (path.end == End::Undecided || path.end == End::Faulted || !findings_.hasPathEnded())
      takeIfPossible(path);
    return;
  }
  const Site site{path.fault.kind, path.fault.where};
  if (!findings_.hasPathEnded()) findings_.notePathEnded();
  if (path.end == End::Undecided)
    giveUp(path);
  else if (path.end == End::Faulted && findings_.wants(site))
    findings_.confirm(smallSeedOf(path), site, watchdog());
  else if (path.end == End::Faulted && summaries_.isInside(path.fault))
    findings_.giveUp({"a summary faults: " + std::string(name(site.kind)), site.where});
  else if (path.end == End::Faulted && !instance_.target.job.property.asks(site.kind))
    findings_.noteOtherFault(site);
  tests_.notePath(path);
}

void Search::takeIfPossible(exec::Path path) {
  try {
    const std::optional<PathCondition> confirmed = instance_.engine.solver.confirm(path.condition);
    if (!confirmed) return;
    path.condition = *confirmed;
  } catch (const Undecided&) {
    if (path.end == End::Undecided || path.end == End::Faulted)
      findings_.giveUp({path.fault.message, path.fault.where});
    return findings_.notePathEnded();
  }
  take(path);
}

void Search::giveUp(const exec::Path& path) {
  findings_.giveUp({path.fault.message, path.fault.where});
  // What cannot be run for all of these inputs may still be run for one.
  if (stuckAt_.insert(path.fault.where).second)
    findings_.tryInput(instance_.seedOf(inputs_, path.draws, path.condition.model()), watchdog());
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
  addStatistics(report.statistics, instance_.engine.statistics());
  // Another search may have the same watchdog.
  instance_.engine.watchdog.forgetPhases();
  for (const std::string& phrase : inputs_.phrases) addOnce(report.bounds, phrase);
  summaries_.conclude(report, findings_);
  coverage_.noteReached(instance_);
  tests_.finish(watchdog);
}

} // namespace summbv::checking
