// The nondeterministic values that paths have drawn. A merged state has no one trace, so a model picks one.
#pragma once

#include "term/evaluator.h"

#include <algorithm>

namespace summbv::exec {

/// The draws of one state, in its engine's `Draws`. 0 is none.
using DrawLog = std::uint32_t;

class Draws {
public:
  /// The draw happens only where `guard` holds.
  DrawLog append(DrawLog log, term::Term guard, term::Term variable) {
    return add({guard, variable, log, log});
  }
  DrawLog choose(term::Term condition, DrawLog a, DrawLog b) {
    return a == b ? a : add({condition, nullptr, a, b});
  }

  /// The variables that a concrete run on this model draws, in order.
  std::vector<term::Term> trace(DrawLog log, term::Evaluator& evaluator, const term::Model& model) const {
    std::vector<term::Term> variables;
    while (log != 0) {
      const Entry& entry = entries_[log - 1];
      const bool holds = evaluator.holds(model, entry.condition);
      if (holds && entry.variable) variables.push_back(entry.variable);
      log = holds ? entry.ifTrue : entry.ifFalse;
    }
    std::ranges::reverse(variables);
    return variables;
  }

private:
  friend class StateCopier;

  struct Entry {
    term::Term condition;
    term::Term variable;
    DrawLog ifTrue;
    DrawLog ifFalse;
  };

  DrawLog add(Entry entry) {
    entries_.push_back(entry);
    return entries_.size();
  }

  std::vector<Entry> entries_;
};

} // namespace summbv::exec
