#include "check/findings.h"

#include "check/reduce.h"

namespace summbv::checking {
namespace {

constexpr std::uint64_t workToReduce = 1'000'000;
/// A concrete run takes no more than the search did, and this much for its start and its log.
constexpr std::uint64_t workToConfirm = 10'000'000;

std::string placeOf(const SourceLocation& where) { return where.file + ":" + std::to_string(where.line); }

} // namespace

Findings::Findings(const Target& target, CheckReport& report)
    : target_(target), job_(target.job), report_(report) {
  for (const Violation& finding : report.findings) reported_.insert({finding.kind, finding.where});
}

bool Findings::wants(const Site& site) const {
  const std::lock_guard lock(mutex_);
  return job_.property.asks(site.kind) && !reported_.contains(site);
}

void Findings::confirm(const Seed& seed, const Site& site, Watchdog& watchdog) {
  report(Runner(target_, watchdog)
             .findings(seed, workToConfirm + 2 * watchdog.work(), site.kind == FindingKind::UseAfterFree));
  const std::lock_guard lock(mutex_);
  doubts_.insert(site);
}

void Findings::tryInput(const Seed& seed, Watchdog& watchdog) {
  report(Runner(target_, watchdog).findings(seed, workToConfirm, true));
}

void Findings::report(std::vector<Violation> found) {
  const std::lock_guard lock(mutex_);
  for (Violation& finding : found) {
    const bool isWanted = job_.keepGoing || report_.findings.empty();
    if (isWanted && reported_.insert({finding.kind, finding.where}).second) {
      report_.findings.push_back(std::move(finding));
      if (job_.onFinding) job_.onFinding(report_.findings.back());
    }
    if (!job_.keepGoing) throw Found();
  }
}

void Findings::reduceAndConfirm(const Seed& seed, const Site& site, Watchdog& watchdog, std::uint64_t work) {
  Runner runner(target_, watchdog);
  confirm(reduce(runner, seed, site, workToReduce + work), site, watchdog);
}

void Findings::giveUp(const Undecided& why) {
  const std::lock_guard lock(mutex_);
  if (!undecided_) undecided_ = why;
}

void Findings::noteOtherFault(const Site& site) {
  const std::lock_guard lock(mutex_);
  otherFaults_.try_emplace(site.kind, site.where);
}

void Findings::noteAssumption(const SourceLocation& where, bool leavesInputs) {
  const std::lock_guard lock(mutex_);
  assumptions_[where] |= leavesInputs;
}

void Findings::interrupt(const Undecided& limit) {
  undecided_ =
      undecided_ ? Undecided{limit.reason + ", and " + undecided_->reason, undecided_->where} : limit;
}

void Findings::conclude(bool isComplete) {
  for (const Site& site : doubts_) {
    if (!wants(site)) continue;
    const std::string how = target_.summaries.empty() ? "a concrete run" : "the real functions";
    giveUp({"a possible finding of kind " + std::string(name(site.kind)) + " does not reproduce on " + how,
            site.where});
  }
  if (undecided_ && (report_.findings.empty() || job_.keepGoing)) {
    report_.reason = undecided_->reason;
    report_.reasonWhere = undecided_->where;
  }
  report_.result = !report_.findings.empty()   ? CheckResult::False
                   : isComplete && !undecided_ ? CheckResult::True
                                               : CheckResult::Unknown;
  if (report_.result == CheckResult::True) addNotes();
}

void Findings::addNotes() {
  std::vector<std::string>& notes = report_.notes;
  if (!hasPathEnded_)
    notes.emplace_back(
        "No input meets the assumptions: they contradict each other, and nothing was checked past them.");
  for (const auto& [where, leavesInputs] : assumptions_)
    if (!leavesInputs) notes.push_back("The assumption at " + placeOf(where) + " never holds.");
  if (!target_.settings.overflowChecks) notes.emplace_back("Signed overflow was not asked for, and wraps.");
  if (!job_.property.asks(FindingKind::Uninitialised))
    notes.emplace_back("Uninitialised memory was not asked for, and has any value.");
  for (const auto& [kind, where] : otherFaults_)
    notes.push_back("Some runs end at a fault that was not asked for: " + std::string(name(kind)) + " at " +
                    placeOf(where) + ".");
}

} // namespace summbv::checking
