#include "print.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace summbv::program {
namespace {

constexpr std::string_view opcodeNames[] = {
    "move",   "add",       "sub",          "mul",         "udiv",      "sdiv",        "urem",     "srem",
    "and",    "or",        "xor",          "shl",         "lshr",      "ashr",        "eq",       "ne",
    "ult",    "ule",       "slt",          "sle",         "zext",      "sext",        "extract",  "concat",
    "select", "fadd",      "fsub",         "fmul",        "fdiv",      "frem",        "fsqrt",    "ffma",
    "fround", "fconvert",  "ftosigned",    "ftounsigned", "signedtof", "unsignedtof", "fcompare", "index",
    "load",   "store",     "copy",         "fill",        "allocate",  "begin",       "end",      "protect",
    "vacate", "savestack", "restorestack", "varargs",     "check",     "call",        "jump",     "branch",
    "switch", "return",    "trap",         "unsupported"};
static_assert(std::size(opcodeNames) == static_cast<std::size_t>(Opcode::Unsupported) + 1);

class Printer {
public:
  Printer(const Code& code, Program& program, std::string& text)
      : code_(code), program_(program), out_(text) {}

  void print() {
    out_ << "parameters";
    for (const Slot& slot : code_.parameters) out_ << " r" << slot.index << '.' << slot.width;
    out_ << (code_.variadic ? " ...\n" : "\n");
    for (BlockId block = 0; block < code_.blocks.size(); ++block) {
      out_ << 'b' << block << ':';
      for (LocationId line : code_.blocks[block].lines) out_ << " #" << program_.location(line).line;
      out_ << '\n';
      for (const Instruction& instruction : code_.instructionsOf(block)) printInstruction(instruction);
    }
  }

private:
  void printInstruction(const Instruction& instruction) {
    out_ << "  ";
    forEachResult(code_, instruction, [&](Register result) { out_ << 'r' << result << " = "; });
    out_ << name(instruction.opcode);
    if (instruction.width != 0) out_ << '.' << instruction.width;
    if (instruction.checked) out_ << " checked";
    llvm::ListSeparator comma(",");
    forEachOperand(code_, instruction, [&](Operand operand) {
      out_ << comma << ' ';
      printOperand(operand);
    });
    forEachTarget(code_, instruction, [&](BlockId target) { out_ << comma << " b" << target; });
    if (std::string detail = describeImmediate(instruction); !detail.empty()) out_ << " [" << detail << ']';
    out_ << '\n';
  }

  std::string describeImmediate(const Instruction& instruction) const {
    switch (instruction.opcode) {
    case Opcode::Check:
    case Opcode::Trap: return std::string(summbv::name(static_cast<FindingKind>(instruction.immediate)));
    case Opcode::Allocate: return code_.locals[instruction.immediate].name;
    case Opcode::Unsupported: return code_.unsupported[instruction.immediate];
    case Opcode::Call:
    case Opcode::Switch:
    case Opcode::Return: return {};
    default: return instruction.immediate == 0 ? "" : std::to_string(instruction.immediate);
    }
  }

  void printOperand(Operand operand) {
    if (!isConstant(operand)) {
      out_ << 'r' << operand;
      return;
    }
    const Constant& constant = code_.constants[operand & ~constantBit];
    bool hasSymbol = constant.symbol.kind != Symbol::Kind::None;
    if (hasSymbol) out_ << '@' << symbolName(constant.symbol) << (constant.bits.isZero() ? "" : "+");
    if (constant.unset)
      out_ << "unset";
    else if (!hasSymbol || !constant.bits.isZero())
      constant.bits.print(out_, constant.bits.getBitWidth() > 1);
  }

  std::string symbolName(Symbol symbol) const {
    if (symbol.kind == Symbol::Kind::Function) return program_.function(symbol.id).name;
    const std::string& name = program_.global(symbol.id).name;
    return name.empty() ? std::to_string(symbol.id) : name;
  }

  const Code& code_;
  Program& program_;
  llvm::raw_string_ostream out_;
};

} // namespace

std::string_view name(Opcode opcode) { return opcodeNames[static_cast<std::size_t>(opcode)]; }

std::string print(const Code& code, Program& program) {
  std::string text;
  Printer(code, program, text).print();
  return text;
}

} // namespace summbv::program
