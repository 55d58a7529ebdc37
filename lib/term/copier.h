// Copies terms into the table of another thread.
#pragma once

#include "term/evaluator.h"
#include "term/terms.h"

#include <llvm/ADT/DenseMap.h>

namespace summbv::term {

class Copier {
public:
  Copier(const Terms& from, Terms& to) : from_(from), to_(to) {}

  /// Equal in value, but perhaps rewritten. Null stays null.
  Term operator()(Term term);
  Model operator()(const Model& model);
  Term variableWithId(std::uint64_t id) { return (*this)(from_.variableWithId(id)); }
  /// How many terms have been copied.
  std::size_t size() const { return copies_.size(); }

private:
  Term copyOver(Term term);

  const Terms& from_;
  Terms& to_;
  llvm::DenseMap<Term, Term> copies_;
  MapCopier<Word> models_;
};

} // namespace summbv::term
