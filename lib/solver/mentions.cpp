#include "solver/mentions.h"

namespace summbv::solver {

using namespace term;

namespace {

constexpr std::size_t longestListKept = 64;

} // namespace

std::vector<Term> Mentions::of(Term term, std::uint8_t roles) {
  std::vector<Term> variables;
  seen_.clear();
  const std::size_t visited = collect(term, roles, variables);
  if (roles == anyRole && variables.size() <= longestListKept && visited > 16 + 2 * variables.size()) {
    listOf_.set(term, lists_.size());
    lists_.push_back(variables);
  }
  watchdog_.spend(4 * variables.size());
  return variables;
}

std::size_t Mentions::collect(Term root, std::uint8_t roles, std::vector<Term>& variables) {
  std::size_t visited = 0;
  llvm::SmallVector<Term, 32> stack{root};
  while (!stack.empty()) {
    Term term = stack.pop_back_val();
    if (term->onlyVariable) term = term->onlyVariable;
    if ((term->roles & roles) == 0 || seen_.contains(term)) continue;
    seen_.set(term, true);
    ++visited;
    if (term->is(Op::Variable))
      variables.push_back(term);
    else if (listOf_.contains(term))
      stack.append(lists_[listOf_[term]].rbegin(), lists_[listOf_[term]].rend());
    else
      stack.append(term->operands().begin(), term->operands().end());
  }
  return visited;
}

} // namespace summbv::solver
