#include "solver/path_condition.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <queue>

namespace summbv::solver {
namespace {

/// A path, or several that have met, on the way up their tree.
struct Climber {
  /// Oldest first, so that paths with a common start share terms too.
  Term condition(term::Terms& terms) {
    Term all = terms.boolean(true);
    for (const Term constraint : llvm::reverse(passed)) all = terms.bitAnd(all, constraint);
    passed.clear();
    return below = terms.bitAnd(all, below);
  }

  const Ref<PathCondition::Step>* at;
  /// With the constraints that it has passed since, its condition below `at`.
  Term below;
  llvm::SmallVector<Term, 4> passed{};
  /// The one constraint that it came up through; null after a meeting.
  Term through = nullptr;
};

/// For each path and each constraint of a merge. To ask each of thousands of paths about each of thousands of
/// constraints would take many seconds.
constexpr std::uint64_t questionsForItem = 256;

/// Such as that a counter has not reached its bound, which each path has found for itself.
bool holdsOnAll(std::span<const PathCondition> paths, Term constraint, std::size_t& lastDissenter,
                std::uint64_t& questions) {
  if (constraint->depth > 2) return false;
  for (std::size_t asked = 0; asked < paths.size();
       ++asked, lastDissenter = (lastDissenter + 1) % paths.size()) {
    ++questions;
    if (paths[lastDissenter].facts().decide(constraint) != true) return false;
  }
  return true;
}

} // namespace

Term PathCondition::asTerm(term::Terms& terms, std::uint32_t depth) const {
  std::vector<const Step*> missing;
  const Step* step = last_.get();
  for (; step->depth > depth && !(step->conjunction && step->conjunctionAfter == depth);
       step = step->parent.get())
    missing.push_back(step);
  Term all = step->depth > depth ? step->conjunction : terms.boolean(true);
  for (const Step* next : llvm::reverse(missing)) {
    all = next->conjunction = terms.bitAnd(all, next->constraint);
    next->conjunctionAfter = depth;
  }
  return all;
}

std::vector<Term> PathCondition::constraintsAfter(std::uint32_t depth) const {
  std::vector<Term> constraints;
  for (const Step* step = last_.get(); step->depth > depth; step = step->parent.get())
    constraints.push_back(step->constraint);
  std::ranges::reverse(constraints);
  return constraints;
}

PathTree::Union PathTree::fold(term::Terms& terms, std::span<const PathCondition> paths,
                               std::span<const Term> extras, Meet meet) {
  std::vector<Climber> climbers;
  llvm::SmallDenseMap<const PathCondition::Step*, std::size_t, 8> occupant;
  std::priority_queue<std::pair<std::uint32_t, std::size_t>> deepest;

  const auto arrive = [&](std::size_t index) {
    const auto [place, isAlone] = occupant.try_emplace(climbers[index].at->get(), index);
    if (isAlone) return deepest.emplace((*climbers[index].at)->depth, index);
    Climber& first = climbers[place->second];
    Climber& second = climbers[index];
    const Term ofFirst = first.condition(terms);
    const Term ofSecond = second.condition(terms);
    const bool forked = first.through && second.through && first.through == terms.bitNot(second.through);
    if (meet) {
      const Term simpler = ofFirst->depth <= ofSecond->depth ? ofFirst : terms.bitNot(ofSecond);
      meet(place->second, index, forked ? first.through : simpler);
    }
    first.below = terms.bitOr(ofFirst, ofSecond);
    first.through = nullptr;
  };

  for (std::size_t index = 0; index < paths.size(); ++index) {
    climbers.push_back({&paths[index].last_, extras.empty() ? terms.boolean(true) : extras[index]});
    arrive(index);
  }
  // What holds on all tells none from another, so it stays out of the choices that a merge makes.
  Term common = terms.boolean(true);
  std::size_t dissenter = 0;
  std::uint64_t questions = 0;
  llvm::SmallDenseMap<Term, bool, 8> areCommon;
  const auto isCommon = [&](Term constraint) {
    const auto [known, isNew] = areCommon.try_emplace(constraint);
    const bool hasTime = questions < questionsForItem * (paths.size() + areCommon.size());
    if (isNew && hasTime) known->second = holdsOnAll(paths, constraint, dissenter, questions);
    return known->second;
  };
  while (deepest.size() > 1) {
    const std::size_t index = deepest.top().second;
    deepest.pop();
    Climber& climber = climbers[index];
    occupant.erase(climber.at->get());
    climber.through = (*climber.at)->constraint;
    if (meet && isCommon(climber.through))
      common = terms.bitAnd(common, climber.through);
    else
      climber.passed.push_back(climber.through);
    climber.at = &(*climber.at)->parent;
    arrive(index);
  }
  Climber& top = climbers[deepest.top().second];
  const PathCondition& surest = *std::ranges::min_element(paths, {}, &PathCondition::isSpeculative);
  return {{*top.at, surest.model(), surest.isSpeculative()},
          terms.bitAnd(common, top.condition(terms)),
          questions};
}

Term PathTree::any(term::Terms& terms, std::span<const PathCondition> paths, std::uint32_t depth,
                   std::span<const Term> extras) {
  if (paths.empty()) return terms.boolean(false);
  const Union all = fold(terms, paths, extras);
  return terms.bitAnd(all.ancestor.asTerm(terms, depth), all.rest);
}

} // namespace summbv::solver
