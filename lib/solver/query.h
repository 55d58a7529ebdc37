// A satisfiability problem, as the searching stages of the solver see it.
#pragma once

#include "term/evaluator.h"

#include <vector>

namespace summbv::solver {

struct Query {
  /// All must hold.
  std::vector<term::Term> conditions;
  /// Every variable that they mention.
  std::vector<term::Term> variables;
  /// A guess on the way in, and a solution on the way out. Other variables keep their values.
  term::Model model;
  /// Conditions that are enough to make it unsatisfiable, where a stage has found them.
  std::vector<term::Term> core;
};

/// A query needs more work than the solver's patience allows. It can be asked again with more.
struct Postponed {};

enum class Answer { Satisfiable, Unsatisfiable, Unknown };

} // namespace summbv::solver
