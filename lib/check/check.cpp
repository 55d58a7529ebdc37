// Turns of random runs and of the symbolic search, each longer than the last.
#include <summbv/check.h>

#include "check/checker.h"
#include "check/crew.h"
#include "check/fuzzer.h"
#include "support/count_of.h"

namespace summbv {
namespace checking {
namespace {

constexpr std::uint64_t firstFuzzing = 100'000;
constexpr std::uint64_t firstRound = 1'000'000;
constexpr std::uint64_t longestRound = std::uint64_t{1} << 56;
/// After the first round, the search gets this many times the work of the random runs.
constexpr std::uint64_t searchShare = 16;
/// Rather less than a path takes.
constexpr double workForPath = 100;
/// For the tests that are still to be made when the search stops.
constexpr std::chrono::milliseconds timeToConclude{500};

std::vector<std::string> boundsOf(const Target& target) {
  const Check& job = target.job;
  std::vector<std::string> bounds;
  if (target.start == Target::Start::Fuzzer)
    bounds.push_back("data: 0 to " + countOf(target.maxLength(), "byte"));
  for (const auto [least, most, length] : job.arguments)
    bounds.push_back("argv: " + (least == most ? "" : std::to_string(least) + " to ") + std::to_string(most) +
                     " of up to " + countOf(length, "character"));
  if (job.inputSize) bounds.push_back("stdin: " + countOf(*job.inputSize, "byte"));
  for (const frontend::Expression& expression : target.expressions)
    if (!expression.valueOf) bounds.push_back("assuming " + expression.text);
  return bounds;
}

class Checker {
public:
  Checker(const Target& target, const Strategy& strategy, Watchdog& watchdog, CheckReport& report)
      : target_(target), strategy_(strategy), watchdog_(watchdog), report_(report), findings_(target, report),
        coverage_(target, report), fuzzer_(target, watchdog, findings_) {}

  void run() {
    report_.entry = target_.entryName;
    report_.bounds = boundsOf(target_);
    report_.tests.clear();
    bool isComplete = false;
    try {
      search();
      isComplete = true;
    } catch (const Found&) { // NOLINT(bugprone-empty-catch): the report has it
    } catch (const Undecided& why) {
      findings_.giveUp(why);
    } catch (const Interrupted& limit) {
      findings_.interrupt({limit.reason, search_ ? search_->whereRunning() : SourceLocation()});
    }
    conclude(isComplete);
  }

private:
  void search() {
    search_.emplace(target_, watchdog_, findings_, coverage_, strategy_);
    std::exception_ptr own;
    try {
      takeTurns();
    } catch (...) {
      own = std::current_exception();
    }
    if (const std::exception_ptr other = search_->dismiss()) std::rethrow_exception(other);
    if (own) std::rethrow_exception(own);
  }

  void takeTurns() {
    std::uint64_t fuzzing = firstFuzzing;
    for (std::uint64_t work = firstRound;; work = std::min(2 * work, longestRound)) {
      // Until there is an input, a random run would only repeat the search.
      if (target_.job.fuzz && (work == firstRound || search_->engine().terms.hasVariables()))
        fuzzer_.advance(fuzzing);
      const std::uint64_t before = watchdog_.work();
      if (search_->advance(work)) return;
      const std::uint64_t spent = watchdog_.work() - before;
      if (advanceUnmerged(spent)) return;
      fuzzing = spent / searchShare + 1;
    }
  }

  /// Merging can make a few quick paths into one hard formula. So a search that does not merge keeps pace
  /// for as long as there seem to be few enough paths, and gets a little work even when there do not.
  bool advanceUnmerged(std::uint64_t spent) {
    const exec::Engine& merging = search_->engine();
    if (merging.counts.merges == 0 || !strategy_.triesUnmerged) return false;
    if (!unmerged_)
      unmerged_.emplace(target_, watchdog_, findings_, coverage_,
                        Strategy{.merges = false, .speculatesBeyond = std::nullopt});
    const bool isWithinReach =
        merging.pathsWithoutMerging * workForPath < static_cast<double>(watchdog_.work());
    return unmerged_->advance(isWithinReach ? spent : spent / searchShare);
  }

  void conclude(bool isComplete) {
    Watchdog grace({.timeout = timeToConclude});
    try {
      if (search_) search_->conclude(report_, grace);
      if (unmerged_) unmerged_->conclude(report_, grace);
    } catch (const Interrupted&) {
      report_.notes.emplace_back("Time ran out before each branch that was covered had a test.");
    }
    coverage_.conclude(grace);
    findings_.conclude(isComplete);
    report_.concreteRuns += fuzzer_.runs();
  }

  const Target& target_;
  Strategy strategy_;
  Watchdog& watchdog_;
  CheckReport& report_;
  Findings findings_;
  CoverageLog coverage_;
  Fuzzer fuzzer_;
  std::optional<Crew> search_;
  std::optional<Search> unmerged_;
};

} // namespace

CheckReport checkTarget(const Target& target, Watchdog& watchdog) {
  CheckReport report{.property = target.job.property, .dataModel = target.settings.dataModel};
  Checker(target, {}, watchdog, report).run();
  return report;
}

CheckReport checkWith(const Check& job, const Strategy& strategy) {
  Watchdog watchdog(job.limits);
  CheckReport report{.property = job.property, .dataModel = dataModelOf(job)};
  const std::vector<Validated> summaries = validateSummaries(job, watchdog, report.notes);
  try {
    Checker(Target(job, summaries), strategy, watchdog, report).run();
  } catch (const NeedsVariables&) {
    Checker(Target(job, summaries, /*pointersInMemory=*/true), strategy, watchdog, report).run();
  }
  report.statistics.seconds = watchdog.elapsed().count();
  return report;
}

} // namespace checking

CheckReport check(const Check& job) { return checking::checkWith(job, {}); }

} // namespace summbv
