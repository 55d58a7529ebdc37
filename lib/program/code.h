// A decoded function: blocks of operations on registers.
//
// A register holds one bit-vector of any width: an integer, a pointer, or the bits of a float. Vectors and
// aggregates take one register for each scalar. Registers are not in SSA form: a local variable whose
// address is never taken is a register. Every register starts out unset.
#pragma once

#include "program/type.h"

#include <summbv/finding.h>

#include <llvm/ADT/APInt.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace summbv::program {

using Register = std::uint32_t;
using BlockId = std::uint32_t;
using FunctionId = std::uint32_t;
using GlobalId = std::uint32_t;
/// Resolved by `Program::location`. 0 is no place.
using LocationId = std::uint32_t;

/// A register, or `constantBit` and an index into `Code::constants`.
using Operand = std::uint32_t;
constexpr Operand constantBit = 1U << 31;
constexpr bool isConstant(Operand operand) { return (operand & constantBit) != 0; }

struct Symbol {
  enum class Kind : std::uint8_t { None, Global, Function };

  Kind kind = Kind::None;
  std::uint32_t id = 0;
};

/// `bits`, plus the address of `symbol` if there is one.
struct Constant {
  llvm::APInt bits;
  Symbol symbol;
  /// `undef` or `poison`: every bit is unset.
  bool unset = false;
};

/// Unless noted, an operation sets `result`, of `width` bits, from the operands `a`, `b` and `c`. It reads
/// all of them before it writes, so `result` may be one of them.
enum class Opcode : std::uint8_t {
  Move,

  // With `checked`, signed overflow is a fault.
  Add,
  Sub,
  Mul,
  // Division by zero and the overflow of signed division are faults.
  UDiv,
  SDiv,
  URem,
  SRem,
  And,
  Or,
  Xor,
  // A count of `width` or more is a fault with `checked`, and gives unset bits without.
  Shl,
  LShr,
  AShr,

  // These give one bit; `width` is that of the operands.
  Eq,
  Ne,
  Ult,
  Ule,
  Slt,
  Sle,

  ZExt,
  SExt,
  /// The bits of `a` from bit number `immediate` up.
  Extract,
  /// `a` above `b`.
  Concat,
  /// `a ? b : c`
  Select,

  // The width names the format: 16, 32, 64, 80 (x87) or 128. Rounding is to nearest, ties to even.
  FAdd,
  FSub,
  FMul,
  FDiv,
  /// As `fmod`.
  FRem,
  FSqrt,
  /// `a * b + c`, rounded once.
  FFma,
  /// To an integral value; `immediate` is an `llvm::RoundingMode`.
  FRound,
  /// To another format.
  FConvert,
  // Towards zero. A value out of range gives unset bits.
  FToSigned,
  FToUnsigned,
  SignedToF,
  UnsignedToF,
  /// One bit; `width` is that of the operands, and `immediate` is a mask of `FloatRelation`s.
  FCompare,

  /// The pointer `a + b * immediate`, in the object of `a`. `b` is signed and may have any width: if the
  /// product does not fit a signed pointer, no access through the result is valid.
  Index,
  /// From the address `a + immediate`. Memory holds `width` rounded up to whole bytes.
  Load,
  /// `b`, of `width` bits, to the address `a + immediate`. No result.
  Store,
  /// `memmove(a, b, c)`. No result. `immediate` is 1 if nothing reads `b` afterwards.
  Copy,
  /// `memset(a, b, c)`, where `b` is a byte. No result.
  Fill,
  /// A new unset object of `a` bytes for `Code::locals[immediate]`. It dies when the function returns.
  Allocate,
  /// The local that `a` points to enters its scope, unset and writable. No result.
  BeginLifetime,
  /// The local that `a` points to leaves its scope. No result.
  EndLifetime,
  /// The local that `a` points to is a constant, and has been initialised. No result.
  Protect,
  /// Ends the object in the seat `immediate`, if there is one. No result.
  Vacate,
  /// A mark for `RestoreStack`.
  SaveStack,
  /// Ends the objects allocated since the mark `a`. No result.
  RestoreStack,
  /// A pointer to the variable arguments, laid out as on the target's stack.
  VariadicArguments,
  /// A fault of `FindingKind(immediate)` unless the bit `a` is 1. No result. With `checked` it is a kind
  /// of signed overflow, which a job may let wrap.
  Check,
  /// Calls the function that `a` points to, as `Code::calls[immediate]` says.
  Call,

  // Each block ends in one of these. They have no result.
  /// To block `b`.
  Jump,
  /// To block `b` if the bit `a` is 1, else to block `c`.
  Branch,
  /// On `a`, by `Code::switches[immediate]`, or else to block `b`.
  Switch,
  /// The values `Code::returns[immediate]`.
  Return,
  /// Undefined behaviour of `FindingKind(immediate)`: `unreachable` or a trap.
  Trap,
  /// Something that cannot be run, which `Code::unsupported[immediate]` names.
  Unsupported,
};

/// The same bits as in LLVM's `fcmp` predicates.
enum FloatRelation : std::uint8_t { FloatEqual = 1, FloatGreater = 2, FloatLess = 4, FloatUnordered = 8 };

struct Instruction {
  Opcode opcode = Opcode::Move;
  bool checked = false;
  std::uint16_t width = 0;
  Register result = 0;
  Operand a = 0;
  Operand b = 0;
  Operand c = 0;
  LocationId location = 0;
  std::int64_t immediate = 0;
};

/// How many of `a`, `b` and `c`, in that order, are operands.
unsigned operandCount(Opcode opcode);
/// Whether `result` is written. A call's results are in its `CallSite`.
bool hasResult(Opcode opcode);
constexpr bool isTerminator(Opcode opcode) { return opcode >= Opcode::Jump; }

/// A register with the width of what it holds.
struct Slot {
  Register index = 0;
  std::uint16_t width = 0;
};

struct Argument {
  Operand value = 0;
  /// How to widen it for a callee that takes more bits than the caller's declaration says.
  bool isSigned = true;
  /// Not 0: `value` points to a structure of this size that is passed by value.
  std::uint32_t byValueSize = 0;
  /// Its alignment on the stack, should it be a variable argument.
  std::uint16_t stackAlignment = 0;
};

struct CallSite {
  std::vector<Argument> arguments;
  std::vector<Slot> results;
  bool isResultUsed = true;
};

struct SwitchCase {
  /// A constant.
  Operand value = 0;
  BlockId target = 0;
};

/// A local variable that lives in memory.
struct Local {
  std::string name;
  std::uint32_t alignment = 1;
  LocationId location = 0;
  /// False only if no pointer to it can outlive the call.
  bool escapes = true;
  /// Null without debug information.
  const Type* type = nullptr;
  /// For one that is a new object each time its scope is entered. It ends the last object with this seat.
  std::optional<std::uint32_t> seat;
};

/// A local variable that lives in a register, which holds nothing else.
struct Variable {
  Slot slot;
  std::string name;
  bool isInteger = true;
  bool isSigned = true;
};

struct Block {
  /// The index of its first instruction. It runs up to the next block's.
  std::uint32_t start = 0;
  /// One place on each source line that has code here, also code that needed no instruction.
  std::vector<LocationId> lines;
};

struct Code {
  /// Block 0 is the entry. The order is topological but for the edges that close a loop, and the blocks of
  /// a loop are together, its header first. States that wait in this order meet at every join.
  std::vector<Block> blocks;
  std::vector<Instruction> instructions;
  std::uint32_t registerCount = 0;
  std::uint32_t seatCount = 0;
  /// A structure passed by value arrives as a pointer to the caller's, and the code copies it.
  std::vector<Slot> parameters;
  bool variadic = false;
  /// How to widen the result for a caller that expects more bits.
  bool returnsSigned = true;

  std::vector<Constant> constants;
  std::vector<CallSite> calls;
  std::vector<std::vector<SwitchCase>> switches;
  std::vector<std::vector<Operand>> returns;
  std::vector<Local> locals;
  std::vector<Variable> variables;
  std::vector<std::string> unsupported;

  std::span<const Instruction> instructionsOf(BlockId block) const;
  /// Null for a temporary.
  const Variable* variableIn(Register index) const;
  /// Without repeats.
  std::vector<BlockId> successors(BlockId block) const;
};

// These visit an instruction's own fields and those in the tables of `code`, by reference. Both may be const.

void forEachOperand(auto& code, auto& instruction, auto&& visit) {
  unsigned count = operandCount(instruction.opcode);
  if (count > 0) visit(instruction.a);
  if (count > 1) visit(instruction.b);
  if (count > 2) visit(instruction.c);
  if (instruction.opcode == Opcode::Call)
    for (auto& argument : code.calls[instruction.immediate].arguments) visit(argument.value);
  if (instruction.opcode == Opcode::Switch)
    for (auto& entry : code.switches[instruction.immediate]) visit(entry.value);
  if (instruction.opcode == Opcode::Return)
    for (auto& value : code.returns[instruction.immediate]) visit(value);
}

void forEachResult(auto& code, auto& instruction, auto&& visit) {
  if (hasResult(instruction.opcode)) visit(instruction.result);
  if (instruction.opcode == Opcode::Call)
    for (auto& slot : code.calls[instruction.immediate].results) visit(slot.index);
}

void forEachTarget(auto& code, auto& instruction, auto&& visit) {
  Opcode opcode = instruction.opcode;
  if (opcode == Opcode::Switch)
    for (auto& entry : code.switches[instruction.immediate]) visit(entry.target);
  if (opcode == Opcode::Jump || opcode == Opcode::Branch || opcode == Opcode::Switch) visit(instruction.b);
  if (opcode == Opcode::Branch) visit(instruction.c);
}

} // namespace summbv::program
