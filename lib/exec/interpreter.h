// The meaning of each instruction.
#pragma once

#include "exec/execution.h"

namespace summbv::exec {

/// What to say of a fault that a check or a trap stands for.
std::string_view messageFor(FindingKind kind);

class Interpreter : public Execution {
public:
  using Execution::Execution;

  /// Until the state ends, or is handed back to the scheduler.
  void run();
  /// Pushes a frame. The arguments already have the parameters' widths.
  void enter(Routine& routine, std::span<const Value> arguments);

private:
  using Instruction = program::Instruction;

  const Value& in(program::Operand operand) const {
    return program::isConstant(operand) ? constants_[operand & ~program::constantBit] : registers_[operand];
  }
  /// Takes the top frame for writing, again after each fork, call and return.
  void takeFrame();

  void runQuickly();
  /// Any instruction but a call or the end of a block; the second for those with no result.
  Value compute(const Instruction& instruction);
  void perform(const Instruction& instruction);
  Value compare(term::Op op, const Instruction& instruction, bool swaps, bool negates);

  // The general cases, for when an operand is symbolic, unset or wide. In arithmetic.cpp.
  Value binary(term::Op op, const Instruction& instruction);
  Value floating(const Instruction& instruction);
  Value compareFloats(const Instruction& instruction);
  Value index(const Instruction& instruction);
  Term offsetWraps(const Value& pointer, const Value& step);
  Value wrappedIf(Term wraps, Value pointer);
  Value offsetBy(const Value& pointer, std::int64_t bytes);

  Value loadFor(const Instruction& instruction);
  Value allocateLocal(const Instruction& instruction);
  void setLifetime(const Value& pointer, bool begins);
  void release(ObjectId local);
  void seat(std::size_t index, ObjectId local);
  void releaseLocals(std::size_t keep);

  // Control. Each returns false once the state has been given away.
  bool jump(program::BlockId target);
  bool branch(const Instruction& instruction);
  bool switchOn(const Instruction& instruction);
  Position moveTo(State& moved, program::BlockId target);
  /// Where both are possible, keeps the inputs that fail the condition, and returns a state for the others.
  std::optional<State> forkOff(Term condition, bool& holds);
  bool goOnFrom(Position position);
  /// For a fork of the running state.
  void sendTo(State other, program::BlockId target);
  bool isHandedOver(State& moved, program::BlockId target);

  // In cursors.cpp.
  void watchForCounter(const Value& pointer, const Value& value);
  /// Forks until a value that has just been loaded is concrete, if it is a cursor's.
  Value splitIfCursor(const Value& pointer, const Value& value, program::Register result);
  /// Gives registers their one object, where merges have left a choice that this path has decided.
  void settleOrigin(memory::Origin choice);
  /// Forks until the registers that a load's address comes from are concrete, if it is a scan's.
  void splitIfScan(const Instruction& load);
  bool makesCounterKnown(Term offset);
  bool maySplit();
  /// The value that the running state is left with.
  Term splitOn(Term count);

  // In calls.cpp.
  void call(const Instruction& instruction);
  Routine& calleeOf(const Value& pointer);
  void callHook(Routine& routine, const program::CallSite& site);
  Value packVariadic(std::span<const program::Argument> arguments);
  bool returnFrom(const Instruction& instruction);

  Frame* frame_ = nullptr;
  Value* registers_ = nullptr;
  const Value* constants_ = nullptr;
  const program::Code* code_ = nullptr;
};

} // namespace summbv::exec
