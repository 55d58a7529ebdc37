// Turns of random runs and of the symbolic search, each longer than the last.
#include <summbv/check.h>

#include "check/checker.h"
#include "check/fuzzer.h"
#include "check/search.h"
#include "support/count_of.h"

namespace summbv {
namespace checking {
namespace {

constexpr std::uint64_t firstFuzzing = 100'000;
constexpr std::uint64_t firstRound = 4'000'000;
constexpr std::uint64_t longestRound = std::uint64_t{1} << 56;
/// After the first round, the search gets this many times the work of the random runs.
constexpr std::uint64_t searchShare = 16;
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
  Checker(const Target& target, Watchdog& watchdog, CheckReport& report)
      : target_(target), watchdog_(watchdog), report_(report), findings_(target, watchdog, report),
        coverage_(target, report), fuzzer_(target, watchdog, findings_) {}

  void run() {
    report_.entry = target_.entryName;
    report_.bounds = boundsOf(target_);
    report_.tests.clear();
    bool isComplete = false;
    try {
      takeTurns();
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
  void takeTurns() {
    search_.emplace(target_, watchdog_, findings_, coverage_);
    std::uint64_t fuzzing = firstFuzzing;
    for (std::uint64_t work = firstRound;; work = std::min(2 * work, longestRound)) {
      if (target_.job.fuzz) fuzzer_.advance(fuzzing);
      const std::uint64_t before = watchdog_.work();
      if (search_->advance(work)) return;
      fuzzing = std::max(firstFuzzing, (watchdog_.work() - before) / searchShare);
    }
  }

  void conclude(bool isComplete) {
    Watchdog grace({.timeout = timeToConclude});
    try {
      if (search_) search_->conclude(report_, grace);
    } catch (const Interrupted&) {
      report_.notes.emplace_back("Time ran out before each branch that was covered had a test.");
    }
    coverage_.conclude(grace);
    findings_.conclude(isComplete);
    report_.concreteRuns += fuzzer_.runs();
  }

  const Target& target_;
  Watchdog& watchdog_;
  CheckReport& report_;
  Findings findings_;
  CoverageLog coverage_;
  Fuzzer fuzzer_;
  std::optional<Search> search_;
};

} // namespace

CheckReport checkTarget(const Target& target, Watchdog& watchdog) {
  CheckReport report{.property = target.job.property, .dataModel = target.settings.dataModel};
  Checker(target, watchdog, report).run();
  return report;
}

} // namespace checking

CheckReport check(const Check& job) {
  using namespace checking;
  Watchdog watchdog(job.limits);
  CheckReport report{.property = job.property, .dataModel = dataModelOf(job)};
  const std::vector<Validated> summaries = validateSummaries(job, watchdog, report.notes);
  try {
    Checker(Target(job, summaries), watchdog, report).run();
  } catch (const NeedsVariables&) {
    Checker(Target(job, summaries, /*pointersInMemory=*/true), watchdog, report).run();
  }
  report.statistics.seconds = watchdog.elapsed().count();
  return report;
}

} // namespace summbv
