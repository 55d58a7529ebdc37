// How paths are extended, split and joined.
#include "solver/solver.h"

namespace summbv::solver {

using namespace term;

namespace {

/// To evaluate a deeper condition takes longer than to look for what is known of it.
constexpr unsigned quickToEvaluate = 4;

} // namespace

void Solver::addConstraints(const PathCondition::Step& step, std::span<const Term> constraints) {
  for (const Term constraint : constraints)
    if (constraint->depth > speculation_.deepest())
      step.groups.defer(constraint);
    else if (!constraint->isConstant())
      step.groups.add(constraint, variablesOf(constraint));
}

bool Solver::isPlain(const PathCondition& path) {
  if (path.groups().hasDeferred())
    addConstraints(*path.last(), path.last()->groups.takeDeferred(speculation_.deepest()));
  return !path.isSpeculative() && !path.groups().hasDeferred();
}

PathCondition Solver::extend(const PathCondition& path, Term condition, Model model) {
  if (condition->isTrue()) return path.withModel(std::move(model));
  Ref<PathCondition::Step> last = path.last_;
  PathCondition::Step& step = last.edit();
  step.parent = path.last_;
  step.constraint = condition;
  step.conjunction = nullptr;
  step.abstract = {};
  ++step.depth;
  if ((condition->roles & ~inputRoles) != 0) step.lastOnOthers = step.depth;
  llvm::SmallVector<Term, 4> residue;
  step.facts.learn(terms_, condition, residue);
  addConstraints(step, residue);
  watchdog_.spend(50);
  return {std::move(last), std::move(model)};
}

std::optional<PathCondition> Solver::narrow(const PathCondition& path, Term condition) {
  if (!path.isSpeculative() && path.facts().decide(condition) == true) return path;
  Solution solution = solve(path, condition);
  if (!solution) return std::nullopt;
  return extend(path, condition, std::move(*solution));
}

std::optional<Solver::Branches> Solver::knownSide(const PathCondition& path, Term condition) {
  if (watchdog_.limits().crossCheck || onRefuted) return std::nullopt;
  if (conflicts_.refute(terms_.bitNot(condition), path.facts()))
    return answered(Conflict, Branches{.yes = path});
  if (!path.isSpeculative() && conflicts_.refute(condition, path.facts()))
    return answered(Conflict, Branches{.no = path});
  return std::nullopt;
}

Solver::Branches Solver::split(const PathCondition& path, Term condition) {
  if (condition->depth > quickToEvaluate)
    if (std::optional<Branches> known = knownSide(path, condition)) return std::move(*known);
  if (path.isSpeculative() || condition->depth > speculation_.deepest()) {
    std::optional<PathCondition> no = narrow(path, terms_.bitNot(condition));
    return no ? Branches{narrow(path, condition), std::move(no)} : Branches{.yes = path};
  }
  const bool holds = evaluator_.holds(path.model(), condition);
  const Term other = holds ? terms_.bitNot(condition) : condition;
  Solution solution = solve(path, other);
  Branches branches{.yes = path};
  if (solution)
    branches = {extend(path, terms_.bitNot(other), path.model()), extend(path, other, std::move(*solution))};
  if (!holds) std::swap(branches.yes, branches.no);
  return branches;
}

Solver::Result Solver::guess(const PathCondition& path, Term condition) {
  Result result = timed([&] { return cascade(path, condition, true); });
  if (watchdog_.limits().crossCheck && (!result.model || result.isCertain))
    crossCheck(path, condition, result.model);
  return result;
}

std::optional<PathCondition> Solver::extendByGuess(const PathCondition& path, Term condition, Result result) {
  PathCondition longer = extend(path, condition, std::move(*result.model));
  if (longer.facts().isContradictory()) return std::nullopt;
  longer.isSpeculative_ = !result.isCertain;
  return longer;
}

Solver::Branches Solver::speculate(const PathCondition& path, Term condition) {
  if (isPlain(path) && condition->depth <= speculation_.deepest()) return split(path, condition);
  const auto only = [&](bool holds) {
    if (onRefuted) onRefuted(path, holds ? terms_.bitNot(condition) : condition);
    return holds ? Branches{.yes = path} : Branches{.no = path};
  };
  if (const std::optional<bool> holds = path.facts().decide(condition))
    return answered(Decided, only(*holds));
  const Term opposite = terms_.bitNot(condition);
  if (conflicts_.refute(opposite, path.facts())) return answered(Conflict, only(true));
  Result ifTrue = guess(path, condition);
  if (!ifTrue.model) return only(false);
  Result ifFalse = guess(path, opposite);
  if (!ifFalse.model) return only(true);
  const Branches both{extendByGuess(path, condition, std::move(ifTrue)),
                      extendByGuess(path, opposite, std::move(ifFalse))};
  return !both.no ? only(true) : !both.yes ? only(false) : both;
}

bool Solver::audit(PathCondition& path) try {
  if (!path.isSpeculative() || !speculation_.mayAudit()) return true;
  const std::optional<PathCondition> confirmed = confirm(path);
  if (confirmed) path = *confirmed;
  return confirmed.has_value();
} catch (const Postponed&) {
  return true;
} catch (const Undecided&) {
  return true;
}

PathCondition Solver::join(std::span<const PathCondition> paths, PathTree::Meet meet) {
  const auto [ancestor, rest, questions] = PathTree::fold(terms_, paths, {}, meet);
  watchdog_.spend(8 * questions);
  if (rest->isTrue()) return ancestor;
  PathCondition joined = extend(ancestor, rest, ancestor.model());
  joined.isSpeculative_ = ancestor.isSpeculative();
  // The disjunction hides what holds on every side, such as the bounds of a counter.
  Facts common = paths.front().facts();
  llvm::SmallVector<Term, 4> residue;
  for (const PathCondition& path : paths.subspan(1)) {
    const bool isLast = &path == &paths.back();
    Facts both = isLast ? joined.facts() : ancestor.facts();
    residue.clear();
    watchdog_.spend(20 + path.depth() - ancestor.depth());
    both.learnCommon(terms_, common, path.facts(), residue);
    common = std::move(both);
  }
  PathCondition::Step& step = joined.last_.edit();
  step.facts = std::move(common);
  addConstraints(step, residue);
  return joined;
}

} // namespace summbv::solver
