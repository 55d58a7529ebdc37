#include "term/evaluator.h"

#include "term/fold.h"

namespace summbv::term {

Word Evaluator::word(const Model& model, Term term) {
  if (term->isConstant()) return term->value;
  if (term->is(Op::ByteIn)) return term->bytes().contains(model[term->operand[0]]);
  if (!model.isCopyOf(model_)) {
    model_ = model;
    words_.clear();
    wide_.clear();
  }
  if (!known(term)) {
    std::uint64_t steps = 0;
    walk(term, [&](Term next) {
      ++steps;
      return step(next);
    });
    watchdog_.spend(steps);
  }
  return words_[term];
}

llvm::APInt Evaluator::bits(const Model& model, Term term) {
  const Word value = word(model, term);
  return term->isWide() ? bitsOf(term) : llvm::APInt(term->width, value);
}

llvm::APInt Evaluator::bitsOf(Term term) const {
  if (term->isConstant()) return term->bits();
  return term->isWide() ? wide_[words_[term]] : llvm::APInt(term->width, words_[term]);
}

void Evaluator::setBits(Term term, llvm::APInt bits) {
  words_.set(term, term->isWide() ? wide_.size() : bits.getZExtValue());
  if (term->isWide()) wide_.push_back(std::move(bits));
}

Term Evaluator::step(Term term) {
  if (term->is(Op::Variable)) {
    words_.set(term, model_[term]);
    return nullptr;
  }
  if (term->is(Op::Ite)) {
    if (!known(term->operand[0])) return term->operand[0];
    const Term chosen = term->operand[wordOf(term->operand[0]) != 0 ? 1 : 2];
    if (!known(chosen)) return chosen;
    if (term->isWide())
      setBits(term, bitsOf(chosen));
    else
      words_.set(term, wordOf(chosen));
    return nullptr;
  }
  const bool isConjunction = term->is(Op::And) && term->width == 1;
  for (const Term operand : term->operands()) {
    if (!known(operand)) return operand;
    if (isConjunction && wordOf(operand) == 0) {
      words_.set(term, 0);
      return nullptr;
    }
  }
  if (fitsWords(*term)) {
    words_.set(term, foldWords(*term, wordOf(term->operand[0]), wordOf(term->operands().back()), 0));
    return nullptr;
  }
  llvm::SmallVector<llvm::APInt, 3> operands;
  for (const Term operand : term->operands()) operands.push_back(bitsOf(operand));
  setBits(term, foldWide(*term, operands));
  watchdog_.spend(10);
  return nullptr;
}

} // namespace summbv::term
