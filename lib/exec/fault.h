// A fault on a path, before an input has been chosen to show it.
#pragma once

#include "memory/value.h"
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
  /// The object that a memory fault is about, if any, and how far into it the pointer was.
  memory::ObjectId object = memory::noObject;
  term::Term offset = nullptr;

  /// With no input yet.
  Finding describe(term::Evaluator& evaluator, const term::Model& model) const;
};

} // namespace summbv::exec
