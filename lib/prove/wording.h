// Lemmas as C over source variables. Threads may share it.
#pragma once

#include "prove/clauses.h"

namespace summbv::proving {

class Wording {
public:
  explicit Wording(Clauses& clauses);

  /// One for each place and way to reach it, in the order of the source. libc's are left out.
  std::vector<Invariant> invariantsOf(const horn::Solution& solution) const;

private:
  struct Place {
    PredicateId predicate;
    /// With no expression.
    Invariant heading;
    /// One for each parameter.
    std::vector<std::string> names;
    /// What is so of every state here, and so is no parameter: `step == 2`.
    std::vector<std::string> givens;
  };

  std::vector<Place> places_;
};

/// The lemmas' conjuncts.
std::vector<std::string> toC(const horn::Lemmas& lemmas, std::span<const std::string> names);

} // namespace summbv::proving
