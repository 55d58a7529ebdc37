// Walks over terms, with no recursion: a term may be a million operations deep.
#pragma once

#include "term/term.h"

#include <llvm/ADT/SmallVector.h>

#include <vector>

namespace summbv::term {

/// A value for some terms, which are all forgotten at once in constant time.
template <class Value>
class TermMap {
public:
  bool contains(Term term) const { return term->id < entries_.size() && entries_[term->id].epoch == epoch_; }
  /// The term must be there.
  const Value& operator[](Term term) const { return entries_[term->id].value; }

  void set(Term term, const Value& value) {
    if (term->id >= entries_.size()) entries_.resize(term->id + term->id / 2 + 64);
    entries_[term->id] = {value, epoch_};
  }

  void clear() {
    if (++epoch_ != 0) return;
    entries_.clear();
    epoch_ = 1;
  }

private:
  struct Entry {
    Value value{};
    std::uint32_t epoch = 0;
  };

  std::vector<Entry> entries_;
  std::uint32_t epoch_ = 1;
};

/// Calls `step(term)` until it returns null, which says that the term is finished. Any other result is a
/// term that must be finished first.
template <class Step>
void walk(Term root, Step&& step) {
  llvm::SmallVector<Term, 32> stack{root};
  while (!stack.empty()) {
    if (const Term needed = step(stack.back()))
      stack.push_back(needed);
    else
      stack.pop_back();
  }
}

/// Calls `finish(term)` after its operands', for each term that is not `finished`.
template <class Finished, class Finish>
void walkUp(Term root, Finished&& finished, Finish&& finish) {
  if (finished(root)) return;
  walk(root, [&](Term term) -> Term {
    for (const Term operand : term->operands())
      if (!finished(operand)) return operand;
    finish(term);
    return nullptr;
  });
}

} // namespace summbv::term
