// Two ways to solve a query case by case.
#pragma once

#include "solver/solver.h"

namespace summbv::solver {

/// Tries every value that the facts leave to the variables, if that takes no more than `work`.
Answer enumerate(Solver& solver, Query& query, const Facts& facts, std::uint64_t work);

/// Undoes merges: splits on the conditions of choices until the cases simplify to easy queries. Arithmetic
/// that is hopeless bit by bit is often the same polynomial on both sides of each case.
Answer splitIntoCases(Solver& solver, Query& query, std::uint64_t work);

} // namespace summbv::solver
