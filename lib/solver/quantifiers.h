// Questions of the form "is there a value of these variables?", asked for every value of the others.
// The bound variables are those with one of `roles`.
#pragma once

#include "solver/solver.h"

namespace summbv::solver {

/// A model of the path in which no values of the bound variables satisfy the formula. The path must not
/// constrain them.
std::optional<term::Model> findUncovered(Solver& solver, const PathCondition& path, Term formula,
                                         std::uint8_t roles);

/// A condition with no bound variable that, for the inputs of the path, says whether some values of them
/// satisfy both the path and the formula. Null if `rounds` refinements do not find one.
Term project(Solver& solver, const PathCondition& path, Term formula, std::uint8_t roles, unsigned rounds);

/// The term with each variable that has one of `roles` replaced by its value in the model.
Term fix(Solver& solver, Term term, const term::Model& model, std::uint8_t roles);

} // namespace summbv::solver
