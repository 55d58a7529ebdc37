#include "validate/precondition.h"

#include "solver/quantifiers.h"
#include "validate/comparison.h"

#include <llvm/Support/SaveAndRestore.h>

namespace summbv::validation {
namespace {

constexpr std::uint8_t hiddenRoles = term::GarbageRole | term::ChoiceRole;
constexpr unsigned mostRefinements = 600;
/// To run one path and to compare it.
constexpr std::uint64_t workForPart = 5'000;
constexpr std::uint64_t mostPartsKept = 20'000;

} // namespace

Reference::Reference(Subject& subject, inputs::Inputs made, inputs::Pins pins)
    : inputs(std::move(made)), pins(std::move(pins)), run(subject, subject.function, inputs, *inputs.domain),
      subject_(subject) {}

bool Reference::advance(std::uint64_t work) {
  if (isSettled_) return true;
  defined_ = nullptr;
  const exec::Engine& engine = subject_.engine;
  const auto [merges, paths] = std::pair{engine.counts.merges, engine.pathsWithoutMerging};
  isSettled_ = run.advance(work);
  if (engine.counts.merges > merges) parts_ += 1 + engine.pathsWithoutMerging - paths;
  return isSettled_;
}

bool Reference::hasParts() const {
  // Another run would have other variables for what is hidden.
  return parts_ > 0 && isComplete() && !run.machine().hasOverread() && !subject_.job.mallocMayFail;
}

bool Reference::takeApart(std::uint64_t work) {
  if (!hasParts() || work < 2 * takenApartWith_) return false;
  takenApartWith_ = work;
  exec::Engine& engine = subject_.engine;
  const std::uint64_t mostParts = std::min(work / workForPart, mostPartsKept);
  const llvm::SaveAndRestore merges(engine.merges, parts_ > static_cast<double>(mostParts));
  const llvm::SaveAndRestore catchesUp(engine.catchesUp, false);
  Run parts(subject_, subject_.function, inputs, *inputs.domain);
  for (const std::uint64_t until = engine.watchdog.work() + work / 2; !parts.advance(100 * workForPart);)
    if (engine.watchdog.work() > until || parts.behaviours.size() > mostParts) return false;
  if (!parts.undecided.empty() || parts.behaviours.size() <= defined()->behaviours.size()) return false;
  defined_ = std::make_shared<const Defined>(Defined{defined()->inputs, std::move(parts.behaviours)});
  return true;
}

/// The inputs for which some garbage or some failure of an allocation makes the condition hold.
Term Reference::inputsOf(Term condition) {
  const Term projection =
      solver::project(subject_.engine.solver, *inputs.domain, condition, hiddenRoles, mostRefinements);
  if (!projection)
    throw Undecided{
        "cannot tell on which inputs the function depends on an over-read or a failed allocation"};
  return projection;
}

/// Runs the function again with other garbage. Where the outcomes can differ, the over-read is a fault.
Term Reference::overreadMatters() {
  exec::Engine& engine = subject_.engine;
  term::Terms& terms = engine.terms;
  Term any = terms.boolean(false);
  if (!run.machine().hasOverread()) return any;
  if (!isSettled_) throw solver::Postponed();
  if (subject_.job.mallocMayFail)
    throw Undecided{"an over-read together with allocations that may fail is not supported"};
  Run again(subject_, subject_.function, inputs, *inputs.domain, {.side = 2});
  const solver::Patience unlimited(engine.solver, 0);
  while (!again.advance(std::numeric_limits<std::uint32_t>::max())) {
  }
  for (const Behaviour& first : run.behaviours) {
    const Term differs = Comparison::against(subject_, inputs, first, again, again.behaviours).differs;
    const auto shown = engine.solver.narrow(first.condition, differs);
    if (!shown) continue;
    const Term both = terms.bitAnd(run.ownCondition(first.condition), differs);
    for (const Term garbage : engine.solver.variablesOf(both, term::GarbageRole))
      if (const exec::Fault* overread = run.machine().overreadOf(garbage); overread && any->isFalse()) {
        leftOut.push_back({*shown, *overread});
        break;
      }
    any = terms.bitOr(any, both);
  }
  return any;
}

std::shared_ptr<const Reference::Defined> Reference::defined() {
  if (defined_) return defined_;
  solver::Solver& solver = subject_.engine.solver;
  term::Terms& terms = solver.terms();
  std::vector<PathCondition> faulting;
  faulting.reserve(run.faults.size());
  for (const FaultingPath& path : run.faults) faulting.push_back(path.condition);
  const Term undefined = terms.bitOr(terms.bitOr(run.anyOf(faulting), run.open()), overreadMatters());
  const Term precondition = terms.bitNot(inputsOf(undefined));

  Defined defined;
  // A path of the function is a model of the precondition that need not be searched for.
  const PathCondition domain =
      run.behaviours.empty() ? *inputs.domain : inputs.domain->withModel(run.behaviours[0].condition.model());
  if (!run.behaviours.empty()) defined.inputs = solver.narrow(domain, precondition);
  for (Behaviour behaviour : run.behaviours) {
    // Paths divide the inputs between them, unless they also depend on something hidden.
    const auto condition = (undefined->roles & hiddenRoles) == 0
                               ? behaviour.condition
                               : solver.narrow(behaviour.condition, precondition);
    if (!condition) continue;
    behaviour.condition = *condition;
    defined.behaviours.push_back(std::move(behaviour));
  }
  return defined_ = std::make_shared<const Defined>(std::move(defined));
}

} // namespace summbv::validation
