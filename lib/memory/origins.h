// The objects that a merged pointer may point into.
#pragma once

#include "memory/value.h"
#include "term/terms.h"

namespace summbv::memory {

class Origins {
public:
  struct Case {
    Term guard;
    ObjectId object;
  };
  /// By object. Exactly one guard holds.
  using Cases = llvm::SmallVector<Case, 2>;

  explicit Origins(term::Terms& terms) : terms_(terms) {}

  Cases casesOf(Origin origin) const;
  Origin choose(Term condition, Origin a, Origin b);

private:
  friend class Copier;

  term::Terms& terms_;
  std::vector<Cases> choices_;
};

} // namespace summbv::memory
