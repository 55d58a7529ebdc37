// Copies path conditions for the solver of another thread. The copies form a tree as the originals do.
#pragma once

#include "solver/solver.h"

namespace summbv::solver {

class PathCopier {
public:
  PathCopier(term::Copier& terms, Solver& to) : terms_(terms), to_(to) {}

  PathCondition operator()(const PathCondition& path);

private:
  PathCondition copyStep(const PathCondition::Step& step);

  term::Copier& terms_;
  Solver& to_;
  llvm::DenseMap<const PathCondition::Step*, Ref<PathCondition::Step>> steps_;
};

} // namespace summbv::solver
