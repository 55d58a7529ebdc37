#include "term/copier.h"

namespace summbv::term {

Term Copier::operator()(Term term) {
  if (!term) return nullptr;
  walkUp(
      term, [&](Term part) { return copies_.contains(part); },
      [&](Term part) { copies_.try_emplace(part, copyOver(part)); });
  return copies_.at(term);
}

/// Its operands have been copied.
Term Copier::copyOver(Term term) {
  if (term->isConstant()) return to_.constant(term->bits());
  if (term->is(Op::Variable)) return to_.variable(static_cast<Role>(term->roles), term->value, term->width);
  llvm::SmallVector<Term, 3> operands;
  for (const Term operand : term->operands()) operands.push_back(copies_.at(operand));
  return to_.rebuild(term, operands);
}

Model Copier::operator()(const Model& model) {
  Model copy;
  copy.values_ = models_(
      model.values_, [&](Word id) { return variableWithId(id)->id; }, [](Word, Word value) { return value; });
  return copy;
}

} // namespace summbv::term
