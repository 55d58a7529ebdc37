// The function's program or the summary's, ready to run.
#pragma once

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
  /// `helpers` are more functions that will be run.
  Side(exec::Engine& engine, std::shared_ptr<program::Program> linked, const std::string& name,
       runtime::Settings settings, const std::vector<std::string>& helpers);

  /// Runs a helper to its end, and gives `returned` each path that returns. Throws Undecided if one cannot be
  /// run.
  void evaluate(const std::string& helper, std::span<const Typed> arguments, exec::State state,
                llvm::function_ref<void(const exec::Path&, const Typed& result)> returned);

  exec::Engine& engine;
  std::shared_ptr<program::Program> program;
  runtime::Runtime runtime;
  exec::Image image;
  program::FunctionId entry;
  const program::Signature& signature;
  exec::Reach reach;
  /// The objects of the shared globals, in the order of `Subject::globals`.
  std::vector<ObjectId> globals;
  /// The values of the arguments that the bounds give as C constants.
  std::map<unsigned, Typed> constants;
};

} // namespace summbv::validation
