// From one solution of a formula to a solution for many inputs.
#pragma once

#include "solver/solver.h"

namespace summbv::solver {

/// The formula with a term over the other variables in place of each variable with one of `roles`. So it
/// implies that some values of those satisfy the formula. It holds in `model`, as the formula must.
Term instantiate(Solver& solver, Term formula, const term::Model& model, std::uint8_t roles);

} // namespace summbv::solver
