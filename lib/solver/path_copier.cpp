#include "solver/path_copier.h"

namespace summbv::solver {

PathCondition PathCopier::operator()(const PathCondition& path) {
  std::vector<const PathCondition::Step*> missing;
  for (const auto* step = path.last(); step && !steps_.contains(step); step = step->parent.get())
    missing.push_back(step);
  for (const auto* step : llvm::reverse(missing)) steps_.try_emplace(step, copyStep(*step).last_);
  return {steps_.at(path.last()), terms_(path.model()), path.isSpeculative()};
}

/// Its parent has been copied.
PathCondition PathCopier::copyStep(const PathCondition::Step& step) {
  if (!step.parent) return {};
  PathCondition copy = to_.extend({steps_.at(step.parent.get()), {}}, terms_(step.constraint), {});
  if (copy.last() == steps_.at(step.parent.get()).get()) return copy;
  // A join knows more than its constraint says outright.
  PathCondition::Step& own = copy.last_.edit();
  llvm::SmallVector<Term, 4> residue;
  own.facts.learnCopies(to_.terms(), terms_, step.facts, step.parent->facts, residue);
  to_.addConstraints(own, residue);
  return copy;
}

} // namespace summbv::solver
