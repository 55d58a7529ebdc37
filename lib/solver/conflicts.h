// Why conditions have been found impossible. Most reasons are a few constraints that many paths share.
#pragma once

#include "solver/facts.h"

#include <llvm/ADT/DenseMap.h>

namespace summbv::solver {

class Conflicts {
public:
  /// The terms of the core, which may include the condition, cannot all hold together with it.
  void add(Term condition, std::span<const Term> core);
  bool refute(Term condition, const Facts& facts);

private:
  using Reason = llvm::SmallVector<Term, 3>;

  /// For each condition, the reason that was of use last comes first.
  llvm::DenseMap<Term, llvm::SmallVector<Reason, 1>> reasons_;
};

} // namespace summbv::solver
