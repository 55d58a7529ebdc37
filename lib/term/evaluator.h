// Values for variables, and the values that they give to terms.
#pragma once

#include "support/persistent_map.h"
#include "support/watchdog.h"
#include "term/walk.h"

namespace summbv::term {

/// A value for every variable: 0 for those that it does not mention.
class Model {
public:
  Word operator[](Term variable) const {
    const Word* value = values_.find(variable->id);
    return value ? *value : 0;
  }
  void set(Term variable, Word value) {
    if ((*this)[variable] != value) values_.edit(variable->id) = value;
  }
  bool isCopyOf(const Model& other) const { return values_.identity() == other.values_.identity(); }

private:
  friend class Copier;

  PersistentMap<Word> values_;
};

/// Remembers its results for as long as it is asked about one model.
class Evaluator {
public:
  explicit Evaluator(Watchdog& watchdog) : watchdog_(watchdog) {}

  /// The term must fit a word.
  Word word(const Model& model, Term term);
  llvm::APInt bits(const Model& model, Term term);
  bool holds(const Model& model, Term condition) { return word(model, condition) != 0; }

private:
  bool known(Term term) const { return term->isConstant() || words_.contains(term); }
  Word wordOf(Term term) const { return term->isConstant() ? term->value : words_[term]; }
  llvm::APInt bitsOf(Term term) const;
  void setBits(Term term, llvm::APInt bits);
  Term step(Term term);

  Watchdog& watchdog_;
  Model model_;
  /// For a wide term, an index into `wide_`.
  TermMap<Word> words_;
  std::vector<llvm::APInt> wide_;
};

} // namespace summbv::term
