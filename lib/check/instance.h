// A target made ready to run, with an engine of its own. It belongs to one thread.
#pragma once

#include "check/target.h"
#include "inputs/expressions.h"
#include "runtime/drivers.h"
#include "runtime/runtime.h"

namespace summbv::checking {

using exec::ObjectId;
using memory::Value;
using solver::PathCondition;
using term::Model;
using term::Term;
using term::Word;

/// All that decides a concrete run. It means the same to every instance of a job.
struct Seed {
  /// For the variables of the entry's arguments, in their order.
  std::vector<Word> arguments;
  /// In the order drawn. Any that are missing are 0.
  std::vector<Word> draws;
};

/// Each may be empty.
struct Observer {
  std::function<void(exec::Execution&, const runtime::Nondet&)> onNondet;
  std::function<void(exec::Execution&, bool leavesInputs)> onAssumption;
  std::function<void(exec::Execution&, const Value& block, const Value& size)> onAllocation;
};

class Instance {
public:
  Instance(const Target& target, Watchdog& watchdog, std::shared_ptr<exec::Addresses> addresses = nullptr);
  Instance(const Instance&) = delete;

  /// The arguments of an entry that has no driver, with its preconditions applied; otherwise none.
  inputs::Inputs makeInputs(const inputs::Pins& pins = inputs::Pins());
  /// The same for any function.
  inputs::Inputs makeInputs(FunctionId function, const Bounds& bounds,
                            std::span<const frontend::Expression> expressions, const inputs::Pins& pins);
  /// As the property wants them.
  exec::Options options() const;
  /// The input that a model of a symbolic path stands for.
  Seed seedOf(const inputs::Inputs& inputs, exec::DrawLog draws, const Model& model);

  const Target& target;
  Observer observer;
  exec::Engine engine;
  runtime::Runtime runtime;
  runtime::Drivers drivers;
  exec::Image image;
  exec::Reach reach;
  std::set<const program::Instruction*> idleLoops;

  /// The buffer of standard input, which lies at one address in every run.
  Value standardInput;

private:
  std::optional<exec::Hook> hookFor(const program::Function& function);
  std::optional<exec::Hook> plainHookFor(const program::Function& function);
};

} // namespace summbv::checking
