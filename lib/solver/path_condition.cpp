#include "solver/path_condition.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <queue>

namespace summbv::solver {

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
  struct Climber {
    const Ref<PathCondition::Step>* at;
    /// Its condition below `at`.
    Term below;
    /// The one constraint that it came up through; null after a meeting.
    Term through = nullptr;
  };
  std::vector<Climber> climbers;
  llvm::SmallDenseMap<const PathCondition::Step*, std::size_t, 8> occupant;
  std::priority_queue<std::pair<std::uint32_t, std::size_t>> deepest;

  const auto arrive = [&](std::size_t index) {
    const auto [place, isAlone] = occupant.try_emplace(climbers[index].at->get(), index);
    if (isAlone) return deepest.emplace((*climbers[index].at)->depth, index);
    Climber& first = climbers[place->second];
    const Climber& second = climbers[index];
    const bool forked = first.through && second.through && first.through == terms.bitNot(second.through);
    if (meet) {
      const Term simpler =
          first.below->depth <= second.below->depth ? first.below : terms.bitNot(second.below);
      meet(place->second, index, forked ? first.through : simpler);
    }
    first.below = terms.bitOr(first.below, second.below);
    first.through = nullptr;
  };

  for (std::size_t index = 0; index < paths.size(); ++index) {
    climbers.push_back({&paths[index].last_, extras.empty() ? terms.boolean(true) : extras[index]});
    arrive(index);
  }
  while (deepest.size() > 1) {
    const std::size_t index = deepest.top().second;
    deepest.pop();
    Climber& climber = climbers[index];
    occupant.erase(climber.at->get());
    climber.through = (*climber.at)->constraint;
    climber.below = terms.bitAnd(climber.through, climber.below);
    climber.at = &(*climber.at)->parent;
    arrive(index);
  }
  const Climber& top = climbers[deepest.top().second];
  const PathCondition& surest = *std::ranges::min_element(paths, {}, &PathCondition::isSpeculative);
  return {{*top.at, surest.model(), surest.isSpeculative()}, top.below};
}

Term PathTree::any(term::Terms& terms, std::span<const PathCondition> paths, std::uint32_t depth,
                   std::span<const Term> extras) {
  if (paths.empty()) return terms.boolean(false);
  const Union all = fold(terms, paths, extras);
  return terms.bitAnd(all.ancestor.asTerm(terms, depth), all.rest);
}

} // namespace summbv::solver
