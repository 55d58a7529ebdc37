// Text that two states share only if the same runs go on from both, whatever their variables are called.
#pragma once

#include "prove/cells.h"

namespace summbv::proving {

class StateKeys {
public:
  explicit StateKeys(Instance& instance) : instance_(instance), cells_(instance) {}

  /// Nothing if the state is too large or too intricate to be met again.
  std::optional<std::string> keyOf(const State& state);

private:
  void addWord(Word word);
  void addTerm(Term term);
  void addValue(const Value& value);
  void addObject(ObjectId id, const Object& object);
  void addConstraints(const solver::PathCondition& path);

  Instance& instance_;
  Cells cells_;
  std::string key_;
  bool isTooLarge_ = false;
  /// In the order in which they were met.
  llvm::DenseMap<Term, Word> numbers_;
  std::vector<Term> variables_;
};

} // namespace summbv::proving
