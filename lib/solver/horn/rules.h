// A system as implications, in which every argument of a predicate is a variable of its own.
#pragma once

#include "horn/encoding.h"

namespace summbv::horn {

struct Rule {
  /// At least one.
  z3::expr_vector variables;
  /// The applications, and then one constraint.
  z3::expr_vector body;
  z3::expr head;
};

struct Rules {
  /// What is `known` of a predicate goes with each use of it in a body.
  Rules(z3::context& context, const System& system, Arithmetic arithmetic, bool isLinearOnly,
        const Solution& known = {});

  std::vector<z3::func_decl> predicates;
  /// The head of every query. It has no parameters.
  z3::func_decl error;
  std::vector<Rule> all;
  bool isExact = true;
};

} // namespace summbv::horn
