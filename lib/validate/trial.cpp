#include "validate/trial.h"

#include "solver/quantifiers.h"
#include "validate/paths.h"

namespace summbv::validation {
namespace {

constexpr std::size_t mostFindings = 8;
/// With more, or after as many failures, a comparison with them saves nothing.
constexpr std::size_t mostVouched = 16;
/// A few parts cost less than one hard question, so they are tried first.
constexpr std::uint64_t workBeforeFewParts = 100'000;
constexpr std::uint64_t workForFewParts = 2'000'000;

} // namespace

Trial::Trial(Subject& subject, Reference& reference, Context context, std::string concreteArgument,
             Report& report)
    : subject_(subject), reference_(reference), defined_(reference.defined()), context_(context),
      concreteArgument_(std::move(concreteArgument)), report_(report), solver_(subject.engine.solver),
      terms_(subject.engine.terms), examples_(subject, reference),
      run_(subject, subject.summary, reference.inputs, *defined_->inputs,
           {.inputsAreConstants = context == Context::Concrete, .side = 1}),
      functionChooses_(subject.job.mallocMayFail) {
  poseQuestions();
}

void Trial::poseQuestions() {
  defined_ = reference_.defined();
  questions_.clear();
  for (const Behaviour& behaviour : defined_->behaviours)
    questions_.push_back({&behaviour, !functionChooses_});
}

bool Trial::advance(std::uint64_t work) {
  Watchdog& watchdog = subject_.engine.watchdog;
  const bool isFinished = run_.advance(work);
  reportFaults();
  if (isRefuted(report_)) return true;

  // Until the summary has finished, the answers are not final, and get no more work than it does.
  const std::uint64_t until = isFinished && !isPatient_ ? ~std::uint64_t{0} : watchdog.work() + work / 4;
  const Term open = run_.open();
  const Term ended = run_.ended();
  findSuspects();
  if (defined_ != reference_.defined() && !questions_.empty()) poseQuestions();
  std::vector<Question> unanswered;
  for (const Question original : questions_) {
    Question question = original;
    const std::uint64_t before = watchdog.work();
    const bool isHasty = reference_.isUntried();
    const bool isPostponed =
        before < until && !isRefuted(report_) &&
        !askWithin(isHasty ? workBeforeFewParts : solver_.patience(), question, ended, open);
    if (isPostponed && isHasty) {
      reference_.takeApart(workForFewParts);
      return advance(work);
    }
    if (const std::uint64_t spent = watchdog.work() - before; spent > solver::Solver::easyWork) {
      workOnHardQuestions_ += spent;
      if (!isRefuted(report_) && reference_.takeApart(workOnHardQuestions_)) return advance(work);
    }
    if (!isFinished || question.mayHaveExtra || question.mayBeMissed)
      unanswered.push_back(isFinished ? question : original);
  }
  questions_ = std::move(unanswered);
  const bool isChoiceSettled = !functionChooses_ || report_.extra || findExtraAmongChoices();
  return isFinished && questions_.empty() && isChoiceSettled;
}

void Trial::leanOn(std::span<const Behaviour> vouched) {
  if (vouched.size() == vouched_.size() || vouched.size() > mostVouched) return;
  vouched_ = vouched;
  suspects_.clear();
  examined_ = 0;
}

void Trial::findSuspects() {
  for (; examined_ < run_.behaviours.size(); ++examined_) {
    const Behaviour& behaviour = run_.behaviours[examined_];
    if (suspects_.size() > mostVouched + examined_ / 2 || !isVouchedFor(behaviour))
      suspects_.push_back(behaviour);
  }
}

/// The same code on the same inputs mostly builds the same terms, once the path's decisions are put in.
bool Trial::isVouchedFor(const Behaviour& behaviour) try {
  const PathCondition& given = behaviour.condition;
  return llvm::any_of(vouched_, [&](const Behaviour& known) {
    return solver_.simplify(given, run_.ownCondition(known.condition))->isTrue() &&
           Comparison(subject_, reference_.inputs, known, behaviour, given, Comparison::Standard::Identical)
               .same()
               ->isTrue();
  });
} catch (const solver::Postponed&) {
  return false;
} catch (const Undecided&) {
  return false;
}

bool Trial::holds(const Model& model, const PathCondition& path) const {
  return solver_.evaluator().holds(model, path.asTerm(terms_, reference_.inputs.domain->depth()));
}

const Behaviour& Trial::functionAt(const Model& model) const {
  const auto found = std::ranges::find_if(
      defined_->behaviours, [&](const Behaviour& each) { return holds(model, each.condition); });
  if (found == defined_->behaviours.end())
    throw Undecided{"a counterexample lies on no path of the function; please report this"};
  return *found;
}

Counterexample Trial::describe(const Model& model, Term reason, const Behaviour& function,
                               const Behaviour* summary) const {
  Counterexample example = examples_.describe(
      model, terms_.bitAnd(reference_.run.ownCondition(function.condition), reason), function, summary);
  example.context = context_;
  example.concreteArgument = concreteArgument_;
  if (subject_.job.wantsPaths) addPaths(example, subject_, reference_, *defined_->inputs, model);
  return example;
}

void Trial::reportFaults() {
  for (const FaultingPath& path : run_.faults) {
    if (report_.findings.size() == mostFindings || hasFinding(report_.findings, path.fault)) continue;
    const Model model = examples_.shrink(path.condition);
    Counterexample example = describe(model, run_.ownCondition(path.condition), functionAt(model), nullptr);
    example.faults = true;
    Finding finding = path.fault.describe(solver_.evaluator(), model);
    finding.input = example.input;
    if (report_.findings.empty()) report_.extra = std::move(example);
    report_.findings.push_back(std::move(finding));
  }
}

/// False if a query took more than this work, which leaves the question open.
bool Trial::askWithin(std::uint64_t work, Question& question, Term ended, Term open) try {
  const solver::Patience patience(solver_, work);
  const Behaviour& function = *question.function;
  const auto against = [&](std::span<const Behaviour> behaviours) {
    return Comparison::against(subject_, reference_.inputs, function, run_, behaviours);
  };
  if (question.mayHaveExtra && !report_.extra) {
    findExtra(function, against(suspects_));
    question.hasNoExtra = !report_.extra;
  }
  question.mayHaveExtra = false;
  // Where the summary has no other outcome, any that it has is the function's. Fresh variables, though, are
  // solved for through the equality of the outcomes.
  if (question.mayBeMissed && !report_.missing)
    findMissing(function,
                question.hasNoExtra && (ended->roles & term::FreshRole) == 0
                    ? Comparison::Verdicts{solver_.simplify(function.condition, ended), terms_.boolean(false)}
                    : against(run_.behaviours),
                solver_.simplify(function.condition, open));
  question.mayBeMissed = false;
  return true;
} catch (const solver::Postponed&) {
  return false;
}

/// A small input on the path that no values of the role's variables cover, and a condition that says so.
std::optional<std::pair<Model, Term>> Trial::findUncovered(const PathCondition& path, Term covered,
                                                           term::Role role) {
  const std::optional<Model> uncovered = solver::findUncovered(solver_, path, covered, role);
  if (!uncovered) return std::nullopt;
  const Term excluded = terms_.bitNot(solver::fix(solver_, covered, *uncovered, role));
  const auto staysUncovered = [&](const Model& candidate) {
    return !solver_.mayHold(PathCondition(),
                            solver::fix(solver_, covered, candidate, static_cast<std::uint8_t>(~role)));
  };
  return std::pair{examples_.shrink(solver_.extend(path, excluded, *uncovered), staysUncovered), excluded};
}

/// S ⊆ C needs no quantifier: any values of the fresh variables that give another outcome refute it.
void Trial::findExtra(const Behaviour& function, const Comparison::Verdicts& verdicts) {
  const std::optional<PathCondition> shown = solver_.narrow(function.condition, verdicts.differs);
  if (!shown) return;
  const Model model = examples_.shrink(*shown);
  for (const auto& [summary, differs] : verdicts.others) {
    if (!solver_.evaluator().holds(model, differs)) continue;
    if (!holds(model, summary->condition)) break;
    report_.extra = describe(model, differs, function, summary);
    return explainExtra(model, function, *summary, differs);
  }
  throw Undecided{"the summary's paths do not confirm a counterexample; please report this"};
}

/// Adds a finding if the outcome differs because of a fault that only the comparison can see.
void Trial::explainExtra(const Model& model, const Behaviour& function, const Behaviour& summary,
                         Term differs) {
  // The counterexample is in the report, so the question will not be asked again.
  const solver::Patience unlimited(solver_, 0);
  const auto addFinding = [&](const exec::Fault& fault) {
    report_.findings.push_back(fault.describe(solver_.evaluator(), model));
    report_.findings.back().input = report_.extra->input;
  };
  const Term leavesUnset =
      Comparison(subject_, reference_.inputs, function, summary, function.condition).summaryLeavesUnset();
  if (solver_.evaluator().holds(model, leavesUnset)) {
    const SourceLocation where = subject_.summary.program->location(summary.location);
    return addFinding({FindingKind::Uninitialised,
                       "the outcome has uninitialised memory where the function's has a value",
                       {},
                       where,
                       {{report_.summary.name, where}}});
  }
  const Term byGarbage = solver::fix(solver_, differs, model, static_cast<std::uint8_t>(~term::GarbageRole));
  for (const Term garbage : solver_.variablesOf(byGarbage))
    if (const exec::Fault* overread = run_.machine().overreadOf(garbage);
        overread && !solver_.mustHold(PathCondition(), byGarbage))
      return addFinding(*overread);
}

/// C ⊆ S says that for each input some values of the fresh variables give the function's outcome.
void Trial::findMissing(const Behaviour& function, const Comparison::Verdicts& verdicts, Term open) {
  const auto uncovered =
      findUncovered(function.condition, terms_.bitOr(verdicts.matches, open), term::FreshRole);
  if (!uncovered) return;
  const auto& [model, excluded] = *uncovered;

  // Show what the summary does instead, if anything.
  const solver::Patience unlimited(solver_, 0);
  const Term differs =
      solver::fix(solver_, verdicts.differs, model, static_cast<std::uint8_t>(~term::FreshRole));
  const Model whole = solver_.solve(PathCondition().withModel(model), differs).value_or(model);
  const auto instead = std::ranges::find_if(
      verdicts.others, [&](const auto& each) { return solver_.evaluator().holds(whole, each.second); });
  report_.missing =
      describe(whole, excluded, function, instead == verdicts.others.end() ? nullptr : instead->first);
}

/// Where the function has several outcomes for one input, S ⊆ C has the quantifier too. False if postponed.
bool Trial::findExtraAmongChoices() try {
  for (const Behaviour& summary : run_.behaviours) {
    Term covered = terms_.boolean(false);
    for (const Behaviour& function : defined_->behaviours) {
      const Term meets = solver_.simplify(summary.condition, reference_.run.ownCondition(function.condition));
      if (!meets->isFalse())
        covered = terms_.bitOr(
            covered,
            terms_.bitAnd(
                meets, Comparison(subject_, reference_.inputs, function, summary, summary.condition).same()));
    }
    const auto uncovered = findUncovered(summary.condition, covered, term::ChoiceRole);
    if (!uncovered) continue;
    const auto& [model, excluded] = *uncovered;
    report_.extra = describe(model, excluded, functionAt(model), &summary);
    break;
  }
  return true;
} catch (const solver::Postponed&) {
  return false;
}

} // namespace summbv::validation
