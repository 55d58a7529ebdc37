// What a path has decided, in a form that answers questions without a search.
#pragma once

#include "term/copier.h"

namespace summbv::solver {

using term::Term;
using term::Word;

/// A set of values for each byte variable, and a range for other terms, conditions among them.
class Facts {
public:
  using Residue = llvm::SmallVectorImpl<Term>;

  /// Takes in a condition. If it can hold, it is equivalent to the variables' new domains together with
  /// what is appended to `residue`.
  void learn(term::Terms& terms, Term condition, Residue& residue);
  /// Takes in what holds under `a` as well as under `b`.
  void learnCommon(term::Terms& terms, const Facts& a, const Facts& b, Residue& residue);

  /// Takes in what facts about another thread's terms have learnt since they were `before`.
  void learnCopies(term::Terms& terms, term::Copier& copy, const Facts& original, const Facts& before,
                   Residue& residue);
  /// Whether what was taken in plainly cannot hold after all.
  bool isContradictory() const { return isContradictory_; }

  /// Looks at no more than a few dozen parts of the term.
  term::Estimate estimate(Term term) const;
  std::optional<bool> decide(Term condition) const;
  /// Looks at the term alone, and not at its parts.
  std::optional<Word> valueOf(Term term) const;

  const term::ByteSet& bytesOf(Term variable) const;
  term::Range rangeOf(Term term) const;
  /// The values that a variable may take, as a condition.
  Term domainOf(term::Terms& terms, Term variable) const;

private:
  struct Bound {
    Term term = nullptr;
    term::Range range;
  };

  term::Estimate estimate(Term term, int& budget) const;
  /// Whether the facts now say all of it.
  bool narrow(term::Terms& terms, Term term, term::Range range, Residue& residue);
  void narrowFactor(term::Terms& terms, Term product, term::Range range, Residue& residue);
  void narrowBytes(Term variable, const term::ByteSet& set);
  void learnParts(term::Terms& terms, Term condition, bool isTrue, Residue& residue);
  void learnDisjunction(term::Terms& terms, Term conjunction, Residue& residue);
  void learnOrder(term::Terms& terms, Term less, bool holds, Residue& residue);

  PersistentMap<term::ByteSet> bytes_;
  PersistentMap<Bound> bounds_;
  /// The latest conjunctions known to be false, neither side of which is decided.
  std::array<Term, 2> disjunctions_{};
  bool isContradictory_ = false;
};

} // namespace summbv::solver
