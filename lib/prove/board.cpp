#include "prove/board.h"

#include "check/reduce.h"
#include "support/add_once.h"

namespace summbv::proving {
namespace {

constexpr std::uint64_t workToReplay = 100'000'000;
constexpr std::uint64_t workToShrink = 1'000'000;

Check programOf(const Prove& job) {
  Check program{
      .files = job.files, .property = job.property, .wantsPaths = job.wantsPaths, .compile = job.compile};
  if (!job.property.kinds.empty() && !job.property.isReachability())
    throw Error("prove takes only the reachability property; check takes the others");
  program.property.kinds = {FindingKind::ReachError};
  program.entry = job.property.entry.empty() ? "main" : job.property.entry;
  if (program.entry != "main")
    throw Error("prove starts at main, and the property at '" + program.entry + "'");
  if (!program.compile.dataModel)
    program.compile.dataModel = frontend::dataModelOf(job.files).value_or(DataModel::ILP32);
  program.limits = {.timeout = job.limits.timeout,
                    .maxMemory = job.limits.maxMemory,
                    .jobs = 1,
                    .crossCheck = job.limits.crossCheck};
  return program;
}

} // namespace

Board::Board(const Prove& job)
    : settings(job.learner), program(programOf(job)),
      target(program, {}, false, {.endsAtOverflow = true, .hasAnyArguments = true}) {
  report_.entry = program.entry;
  report_.property = program.property;
  report_.dataModel = target.settings.dataModel;
  report_.program = program;
}

horn::Solution Board::known(std::size_t predicateCount) const {
  const std::lock_guard lock(mutex_);
  return known_.empty() ? horn::Solution(predicateCount) : known_;
}

void Board::share(const horn::Solution& lemmas) {
  const std::lock_guard lock(mutex_);
  known_.resize(lemmas.size());
  for (auto&& [known, more] : llvm::zip(known_, lemmas))
    for (const horn::Lemma& lemma : more) addOnce(known, lemma);
}

void Board::settle(ProveEngine engine, Verdict verdict) {
  const std::lock_guard lock(mutex_);
  const bool saysMore = report_.result == CheckResult::True && report_.invariants.empty() &&
                        (verdict.finding || !verdict.invariants.empty());
  if (report_.result != CheckResult::Unknown && !saysMore) return;
  report_.result = verdict.finding ? CheckResult::False : CheckResult::True;
  report_.engine = engine;
  if (verdict.finding) report_.findings.push_back(std::move(*verdict.finding));
  report_.invariants = std::move(verdict.invariants);
  report_.notes = std::move(verdict.notes);
}

void Board::giveUp(const Undecided& why) {
  const std::lock_guard lock(mutex_);
  if (!undecided_ || (undecided_->where.file.empty() && !why.where.file.empty())) undecided_ = why;
}

void Board::edit(llvm::function_ref<void(ProveReport&)> change) {
  const std::lock_guard lock(mutex_);
  change(report_);
}

ProveReport Board::conclude(const std::string& limit) const {
  const std::lock_guard lock(mutex_);
  ProveReport report = report_;
  if (report.result != CheckResult::Unknown) return report;
  report.reason = !undecided_     ? limit
                  : limit.empty() ? undecided_->reason
                                  : limit + ", and " + undecided_->reason;
  if (undecided_) report.reasonWhere = undecided_->where;
  return report;
}

std::optional<Violation> confirm(const checking::Target& target, checking::Seed seed, Watchdog& watchdog) {
  checking::Runner runner(target, watchdog);
  const std::uint64_t work = workToReplay + 1000 * seed.draws.size();
  std::vector<Violation> found = runner.findings(seed, work, false);
  if (found.empty()) return std::nullopt;
  seed = checking::reduce(runner, std::move(seed), {found[0].kind, found[0].where}, workToShrink);
  std::vector<Violation> smaller = runner.findings(seed, work, false);
  return std::move(smaller.empty() ? found[0] : smaller[0]);
}

std::string noteOnFault(FindingKind kind, const SourceLocation& where, bool isReached) {
  return std::string(isReached ? "Some runs end" : "The proof does not rule out that runs end") +
         " at a fault that was not asked for: " + std::string(name(kind)) + " at " + where.file + ":" +
         std::to_string(where.line) + ".";
}

} // namespace summbv::proving
