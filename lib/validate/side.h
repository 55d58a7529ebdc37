// The function's program or the summary's, ready to run.
#pragma once

#include "inputs/expressions.h"
#include "inputs/passing.h"
#include "runtime/runtime.h"

namespace summbv::validation {

using exec::ObjectId;
using inputs::Typed;
using memory::Value;
using program::Type;
using solver::PathCondition;
using term::Model;
using term::Term;
using term::Word;

struct Side {
  Side(exec::Engine& engine, std::shared_ptr<program::Program> linked, const std::string& name,
       runtime::Settings settings, std::span<const frontend::Expression> expressions);

  exec::Engine& engine;
  std::shared_ptr<program::Program> program;
  runtime::Runtime runtime;
  exec::Image image;
  program::FunctionId entry;
  const program::Signature& signature;
  exec::Reach reach;
  inputs::Expressions expressions;
  /// The objects of the shared globals, in the order of `Subject::globals`.
  std::vector<ObjectId> globals;
  /// The values of the arguments that the bounds give as C constants.
  std::map<unsigned, Typed> constants;
};

} // namespace summbv::validation
