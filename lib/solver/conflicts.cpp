#include "solver/conflicts.h"

#include <llvm/ADT/STLExtras.h>

namespace summbv::solver {
namespace {

constexpr std::size_t longestReason = 16;
constexpr std::size_t mostReasons = 32;
constexpr std::size_t mostConditions = 200'000;

} // namespace

void Conflicts::add(Term condition, std::span<const Term> core) {
  if (core.empty() || core.size() > longestReason) return;
  if (reasons_.size() == mostConditions) reasons_.clear();
  auto& reasons = reasons_[condition];
  if (reasons.size() == mostReasons) reasons.pop_back();
  llvm::erase(*reasons.insert(reasons.begin(), Reason(core.begin(), core.end())), condition);
}

bool Conflicts::refute(Term condition, const Facts& facts) {
  const auto known = reasons_.find(condition);
  if (known == reasons_.end()) return false;
  const auto holds = [&](Term term) {
    return term->is(term::Op::Not) ? facts.valueOf(term->operand[0]) == 0 : facts.valueOf(term) == 1;
  };
  auto& reasons = known->second;
  auto* found = llvm::find_if(reasons, [&](const Reason& reason) { return llvm::all_of(reason, holds); });
  if (found == reasons.end()) return false;
  std::rotate(reasons.begin(), found, found + 1);
  return true;
}

} // namespace summbv::solver
