// Lifts the choices out of a comparison: `(c ? a : b) < x` is `c ? a < x : b < x`.
#pragma once

#include "term/terms.h"

namespace summbv::solver {

struct Lifted {
  term::Term condition;
  term::Term ifTrue;
  term::Term ifFalse;
};

/// Lifts the latest choice among the operands. Nothing if they have none near the top.
std::optional<Lifted> liftChoice(term::Terms& terms, term::Term atom);

} // namespace summbv::solver
