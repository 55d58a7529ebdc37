// The branches that a symbolic run has left out as impossible. Before a True result, Z3 must agree.
#pragma once

#include "horn/clause_solver.h"
#include "solver/solver.h"

namespace summbv::proving {

/// It watches the solver for as long as it lives.
class Prunings {
public:
  explicit Prunings(solver::Solver& solver);
  Prunings(const Prunings&) = delete;
  ~Prunings() { solver_.onRefuted = nullptr; }

  /// Queries with no body, which hold if no run was lost.
  std::vector<horn::Clause> asQueries() const;

private:
  solver::Solver& solver_;
  std::vector<term::Term> conditions_;
  llvm::DenseSet<term::Term> seen_;
};

/// Goes on until Z3 has confirmed each of the queries. Throws Undecided if one fails.
void confirmPrunings(const std::vector<horn::Clause>& queries, horn::ClauseSolver& solver);

} // namespace summbv::proving
