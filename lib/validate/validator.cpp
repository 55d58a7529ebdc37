#include "validate/validator.h"

#include "support/add_once.h"
#include "validate/notes.h"

#include <llvm/ADT/ScopeExit.h>

namespace summbv::validation {
namespace {

constexpr std::uint64_t firstRound = 10'000'000;
constexpr std::size_t mostUndefinedShown = 4;

std::uint64_t roundAfter(std::uint64_t work) { return std::min(4 * work, std::uint64_t{1} << 56); }

} // namespace

void Validator::run(std::uint64_t workBeforeThreads) {
  try {
    search(workBeforeThreads);
  } catch (const Undecided& why) {
    giveUp(why);
  } catch (const Interrupted& limit) {
    // The limit is the news; what was stuck before it is still worth knowing.
    undecided_ = {limit.reason + (undecided_ ? ", and " + undecided_->reason : ""),
                  undecided_ ? undecided_->where : running_};
  }
  if (assistants_) assistants_->dismiss(report_.statistics);
  conclude();
}

void Validator::search(std::uint64_t workBeforeThreads) {
  inputs::Inputs inputs = subject_.makeInputs();
  noteBounds(report_, subject_, inputs);
  if (!inputs.domain) throw Error("no input meets the preconditions");
  reference_ = std::make_unique<Reference>(subject_, std::move(inputs));

  std::uint64_t work = firstRound;
  const auto nextRound = [&] {
    if (!reference_->isComplete() || !tasks_.empty())
      probes_.run(reference_->inputs, contextOfOneInput(), firstRound / 8 + work / 32);
    work = roundAfter(work);
  };
  while (!advanceFunction(work)) {
    nextRound();
    if (isRefuted(report_)) return;
  }
  if (!reference_->isComplete()) {
    nextRound();
    return giveUp(reference_->run);
  }

  assistants_.emplace(subject_, std::move(samples_), workBeforeThreads, assist);
  for (; !tasks_.empty() && !isRefuted(report_); nextRound()) playRound(work);
}

/// It ends with no task left only if the other threads have finished theirs too.
void Validator::playRound(std::uint64_t work) {
  subject_.engine.solver.setPatience(work);
  tasks_.remove_if([&](Task& task) { return !isRefuted(report_) && advance(task, work); });
  while (std::optional<Sample> sample = isRefuted(report_) ? std::nullopt : assistants_->take())
    if (advance(tasks_.emplace_back(Task{Context::Mixed, std::move(sample)}), work)) tasks_.pop_back();
  subject_.engine.watchdog.enterPhase("waiting for work");
  while (!isRefuted(report_)) {
    for (const Interim& interim : assistants_->collect()) adopt(interim);
    if (isRefuted(report_) || !tasks_.empty() || !assistants_->wait()) break;
  }
}

void Validator::assist(Subject& subject, Sample sample, llvm::function_ref<void(Interim)> post) {
  Report report;
  Validator validator(subject, report);
  Task task{Context::Mixed, std::move(sample)};
  bool isOver = false;
  for (std::uint64_t work = firstRound; !isOver; work = roundAfter(work)) {
    subject.engine.solver.setPatience(work);
    isOver = validator.advance(task, work);
    post({report, validator.undecided_, validator.coversSomething_});
  }
}

void Validator::adopt(const Interim& interim) {
  const Report& theirs = interim.report;
  if (!report_.missing) report_.missing = theirs.missing;
  // Where there are findings, the example is of the first.
  if (!report_.extra || (report_.findings.empty() && !theirs.findings.empty())) report_.extra = theirs.extra;
  for (const Finding& finding : theirs.findings)
    if (!hasFinding(report_.findings, finding)) report_.findings.push_back(finding);
  for (const Context context : theirs.contexts) addOnce(report_.contexts, context);
  for (const Context context : theirs.sampled) addOnce(report_.sampled, context);
  for (const std::string& note : theirs.notes) addOnce(report_.notes, note);
  if (interim.undecided) giveUp(*interim.undecided);
  coversSomething_ |= interim.coversSomething;
}

/// True once the function's side needs no more work.
bool Validator::advanceFunction(std::uint64_t work) try {
  subject_.engine.watchdog.enterPhase("running the function");
  subject_.engine.solver.setPatience(work);
  const bool hasEnded = [&] {
    const auto noteWhere =
        llvm::make_scope_exit([&] { running_ = reference_->run.machine().whereRunning(); });
    return reference_->advance(work);
  }();
  if (!reference_->isComplete()) {
    hunt(hasEnded ? 16 * work : work / 4);
    return hasEnded;
  }
  const bool isDefined = reference_->defined()->inputs.has_value();
  reportUndefined();
  if (!isDefined) {
    const Finding& first = report_.undefined.at(0);
    throw Error("the function is undefined for every input: " + first.message, first.where);
  }
  noteState(report_, subject_, reference_->run);
  planTasks();
  return true;
} catch (const solver::Postponed&) {
  return false;
}

/// Looks for counterexamples on the paths of the function that have ended. The summary's precondition is
/// not known yet, and only the concrete context does not depend on it.
void Validator::hunt(std::uint64_t work) {
  if (reference_->run.behaviours.empty() || !reference_->defined()->inputs) return;
  Trial(subject_, *reference_, contextOfOneInput(), "", report_).advance(work);
}

/// A summary that asks nothing has only one context.
Context Validator::contextOfOneInput() const {
  Side& summary = subject_.summary;
  return summary.reach.mayQuery(&summary.image.routine(summary.entry)) ? Context::Concrete
                                                                       : Context::Symbolic;
}

void Validator::planTasks() {
  const bool asks = contextOfOneInput() == Context::Concrete;
  if (asks) samples_ = samplesOf(subject_, reference_->inputs, *reference_->defined()->inputs);
  tasks_.push_back({Context::Symbolic});
  if (asks) tasks_.push_back({Context::Concrete});
}

/// True once the task is over.
bool Validator::advance(Task& task, std::uint64_t work) try {
  constexpr std::array phases{"symbolic context", "concrete context", "mixed context"};
  subject_.engine.watchdog.enterPhase(phases.at(static_cast<std::size_t>(task.context)));
  if (task.sample && !task.ownReference) {
    inputs::Inputs inputs = subject_.makeInputs(task.sample->pins);
    if (!inputs.domain) return true;
    task.ownReference = std::make_unique<Reference>(subject_, std::move(inputs), task.sample->pins);
  }
  Reference& reference = task.sample ? *task.ownReference : *reference_;
  if (!reference.advance(work)) return false;
  if (!reference.isComplete()) {
    giveUp(reference.run);
    return true;
  }
  if (!reference.defined()->inputs) return true;
  if (!task.trial) {
    const std::string argument =
        task.sample ? subject_.function.signature.parameters[task.sample->argument].name : "";
    task.trial = std::make_unique<Trial>(subject_, reference, task.context, argument, report_);
    addOnce(report_.contexts, task.context);
  }
  const auto noteWhere = llvm::make_scope_exit([&] {
    if (!task.trial->run().isFinished()) running_ = task.trial->run().machine().whereRunning();
  });
  if (task.context == Context::Concrete) {
    task.trial->setPatient(tasks_.front().context == Context::Symbolic && !isSymbolicOver_);
    task.trial->leanOn(vouched_);
  }
  const bool isOver = task.trial->advance(work);
  if (isOver) account(*task.trial);
  return isOver;
} catch (const solver::Postponed&) {
  return false;
} catch (const Undecided& why) {
  giveUp(why);
  return true;
}

void Validator::account(const Trial& trial) {
  const Run& run = trial.run();
  giveUp(run);
  noteState(report_, subject_, run);
  coversSomething_ |= !run.behaviours.empty();
  if (trial.context() == Context::Symbolic) {
    isSymbolicOver_ = true;
    if (!report_.extra) vouched_ = run.behaviours;
  }
  if (trial.context() == Context::Mixed || !run.skipped.empty()) addOnce(report_.sampled, trial.context());
}

void Validator::reportUndefined() {
  const Examples examples(subject_, *reference_);
  for (const FaultingPath& path :
       llvm::concat<const FaultingPath>(reference_->run.faults, reference_->leftOut)) {
    if (report_.undefined.size() < mostUndefinedShown && !hasFinding(report_.undefined, path.fault))
      report_.undefined.push_back(examples.describe(path));
  }
}

void Validator::giveUp(const Undecided& why) {
  if (!undecided_) undecided_ = why;
}

void Validator::giveUp(const Run& run) {
  if (!run.undecided.empty()) giveUp(Undecided{run.undecided[0].fault.message, run.undecided[0].fault.where});
}

void Validator::conclude() {
  const bool isComplete = !undecided_ && !isRefuted(report_);
  noteCoverage(report_, subject_, isComplete);
  noteConversions(report_, subject_);
  if (isRefuted(report_)) {
    report_.verdict = Verdict::Neither;
  } else if (undecided_) {
    report_.reason = undecided_->reason;
    report_.reasonWhere = undecided_->where;
    if (report_.reasonWhere.file.empty())
      report_.reasonWhere = subject_.summary.program->location(
          subject_.summary.program->function(subject_.summary.entry).location);
  } else {
    report_.verdict = report_.missing ? Verdict::Under : report_.extra ? Verdict::Over : Verdict::Exact;
    report_.coversNothing = !coversSomething_;
    subject_.engine.solver.setPatience(firstRound);
    noteEmptyStrings(report_, subject_, reference_->inputs);
  }
}

} // namespace summbv::validation
