// Rebuilds terms with some of their parts replaced.
#pragma once

#include "support/watchdog.h"
#include "term/terms.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace summbv::term {

class Substituter {
public:
  /// The final term for a part, or null to look inside it.
  using Rule = llvm::function_ref<Term(Term)>;

  Substituter(Terms& terms, Watchdog& watchdog) : terms_(terms), watchdog_(watchdog) {}

  /// Results are remembered until this is called: call it whenever the rules change.
  void reset() { results_.clear(); }

  /// `before` sees each part on the way down, and `after` each changed one on the way up. An operand that
  /// a decided condition makes irrelevant is not visited.
  Term apply(Term root, Rule before, Rule after = nullptr);

private:
  Term resultOf(Term term) const;
  Term rebuild(Term term, Rule after);
  Term withOperands(Term term, const std::array<Term, 3>& operands);

  Terms& terms_;
  Watchdog& watchdog_;
  /// Null for a term that has been entered but is not finished.
  TermMap<Term> results_;

  struct Rebuilt {
    std::array<std::uint32_t, 3> operands;
    Term result;
  };
  /// What each term last became. Most of a large term comes out the same under the next rules.
  TermMap<Rebuilt> lastRebuilt_;
};

} // namespace summbv::term
