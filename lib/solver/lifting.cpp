#include "solver/lifting.h"

namespace summbv::solver {

using namespace term;

namespace {

constexpr std::size_t mostPartsSearched = 64;

/// A condition that is used as a number chooses between 0 and 1.
Term selectorOf(Term part) {
  if (part->isConstant()) return nullptr;
  return part->width == 1 ? part : part->is(Op::Ite) ? part->operand[0] : nullptr;
}

Term given(Terms& terms, Term term, Term condition, bool holds) {
  llvm::SmallVector<Term, 3> operands;
  for (const Term part : term->operands())
    if (const Term selector = selectorOf(part); selector == condition)
      operands.push_back(part == condition ? terms.boolean(holds) : part->operand[holds ? 1 : 2]);
    else
      operands.push_back(selector || part->arity == 0 ? part : given(terms, part, condition, holds));
  return terms.rebuild(term, operands);
}

} // namespace

std::optional<Lifted> liftChoice(Terms& terms, Term atom) {
  // What depends on one byte alone can wait: it becomes a set of values once it is all that is left.
  const auto rank = [](Term part) { return std::pair{!part->onlyVariable, part->id}; };
  Term latest = nullptr;
  llvm::SmallVector<Term, mostPartsSearched> parts(atom->operands().begin(), atom->operands().end());
  for (std::size_t next = 0; next < parts.size(); ++next) {
    const Term part = parts[next];
    if (next == mostPartsSearched || part->isWide() || isFloatOp(part->op)) return std::nullopt;
    if (!selectorOf(part))
      parts.append(part->operands().begin(), part->operands().end());
    else if (!latest || rank(part) > rank(latest))
      latest = part;
  }
  if (!latest) return std::nullopt;
  const Term condition = selectorOf(latest);
  return Lifted{condition, given(terms, atom, condition, true), given(terms, atom, condition, false)};
}

} // namespace summbv::solver
