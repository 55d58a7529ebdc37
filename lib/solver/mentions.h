// The variables that terms mention. It remembers them for large terms with few, which merging makes.
#pragma once

#include "support/watchdog.h"
#include "term/walk.h"

#include <llvm/ADT/DenseMap.h>

namespace summbv::solver {

class Mentions {
public:
  explicit Mentions(Watchdog& watchdog) : watchdog_(watchdog) {}

  /// Those with one of the roles.
  std::vector<term::Term> of(term::Term term, std::uint8_t roles);
  /// Appends the variables that have not been given since the last call of `of`.
  void add(term::Term term, std::vector<term::Term>& variables) { collect(term, term::anyRole, variables); }

private:
  /// Gives the number of parts that it visited.
  std::size_t collect(term::Term root, std::uint8_t roles, std::vector<term::Term>& variables);

  Watchdog& watchdog_;
  term::TermMap<bool> seen_;
  /// An index into `lists_`.
  term::TermMap<std::uint32_t> listOf_;
  std::vector<std::vector<term::Term>> lists_;
};

} // namespace summbv::solver
