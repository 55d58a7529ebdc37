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
};

enum class Answer { Satisfiable, Unsatisfiable, Unknown };

} // namespace summbv::solver
