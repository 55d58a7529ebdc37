// A fault on a path, before an input has been chosen to show it.
#pragma once

#include "term/evaluator.h"

#include <summbv/finding.h>

namespace summbv::exec {

struct Fault {
  FindingKind kind = FindingKind::Assertion;
  /// Each `{}` stands for the next of `numbers`.
  std::string message;
  struct Number {
    term::Term term;
    bool isSigned = false;
  };
  std::vector<Number> numbers;
  SourceLocation where;
  std::vector<StackFrame> stack;

  /// With no input yet.
  Finding describe(term::Evaluator& evaluator, const term::Model& model) const;
};

} // namespace summbv::exec
