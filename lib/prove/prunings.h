// The branches that a symbolic run has left out as impossible. Before a True result, each is checked again.
#pragma once

#include "horn/clause_solver.h"
#include "solver/solver.h"

#include <map>

namespace summbv::proving {

/// It watches the solver for as long as it lives.
class Prunings {
public:
  explicit Prunings(solver::Solver& solver);
  Prunings(const Prunings&) = delete;
  ~Prunings() { solver_.onRefuted = nullptr; }

  /// Queries with no body, which hold if no run was lost. Where the variables have few values, it tries them
  /// all instead, and throws Undecided if one fits.
  std::vector<horn::Clause> asQueries(Watchdog& watchdog) const;

private:
  struct Domain {
    term::Term variable;
    term::Range values;
  };
  /// Conditions whose variables have the same few values.
  struct Table {
    std::vector<Domain> domains;
    term::Term any;
  };

  bool addToTable(const solver::Query& parts, term::Term condition);

  solver::Solver& solver_;
  std::vector<term::Term> conditions_;
  std::map<std::vector<term::Word>, Table> tables_;
  llvm::DenseSet<term::Term> seen_;
};

/// Goes on until Z3 has confirmed each of the queries. Throws Undecided if one fails.
void confirmPrunings(const std::vector<horn::Clause>& queries, horn::ClauseSolver& solver);

} // namespace summbv::proving
