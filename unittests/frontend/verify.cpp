// A structural verifier for decoded code.
#include "harness.h"

#include <map>
#include <set>

namespace summbv::test {
namespace {

using namespace program;
using enum Opcode;

class Verifier {
public:
  Verifier(const Code& code, unsigned pointerWidth) : code_(code), word_(pointerWidth) {}

  void run() {
    REQUIRE(!code_.blocks.empty());
    for (const Slot& parameter : code_.parameters) expect(parameter.index, parameter.width);
    for (const Instruction& instruction : code_.instructions) noteResults(instruction);
    for (BlockId block = 0; block < code_.blocks.size(); ++block) {
      std::span<const Instruction> instructions = code_.instructionsOf(block);
      REQUIRE(!instructions.empty());
      for (const Instruction& instruction : instructions) {
        REQUIRE(isTerminator(instruction.opcode) == (&instruction == &instructions.back()));
        checkOperands(instruction);
      }
    }
    checkOrder();
  }

private:
  /// 0 for a register that nothing writes.
  unsigned widthOf(Operand operand) {
    if (isConstant(operand)) return code_.constants.at(operand & ~constantBit).bits.getBitWidth();
    REQUIRE(operand < code_.registerCount);
    return widths_[operand];
  }

  /// A register keeps one width throughout.
  void expect(Operand operand, unsigned width) {
    if (widthOf(operand) == 0) widths_[operand] = width;
    REQUIRE(widthOf(operand) == width);
  }

  static bool compares(Opcode opcode) { return (opcode >= Eq && opcode <= Sle) || opcode == FCompare; }

  void noteResults(const Instruction& instruction) {
    if (hasResult(instruction.opcode))
      expect(instruction.result, compares(instruction.opcode) ? 1 : instruction.width);
    if (instruction.opcode == Call)
      for (const Slot& result : code_.calls.at(instruction.immediate).results)
        expect(result.index, result.width);
  }

  void checkOperands(const Instruction& instruction) {
    const auto& [opcode, checked, width, result, a, b, c, location, immediate] = instruction;
    forEachOperand(code_, instruction, [&](Operand operand) { widthOf(operand); });
    auto expectAll = [&](std::initializer_list<unsigned> widths) {
      REQUIRE(widths.size() == operandCount(instruction.opcode));
      const Operand operands[] = {instruction.a, instruction.b, instruction.c};
      for (unsigned i = 0; unsigned expected : widths) expect(operands[i++], expected);
    };
    switch (opcode) {
    case ZExt:
    case SExt: REQUIRE(widthOf(a) < width); break;
    case Extract: REQUIRE((widthOf(a) == 0 || immediate + width <= widthOf(a))); break;
    case Concat: REQUIRE(widthOf(a) + widthOf(b) == width); break;
    case Select: expectAll({1, width, width}); break;
    case Index: expect(a, word_); break;
    case Store: expectAll({word_, width}); break;
    case Copy: expectAll({word_, word_, word_}); break;
    case Fill: expectAll({word_, 8, word_}); break;
    case Allocate: REQUIRE(immediate < std::ssize(code_.locals)); [[fallthrough]];
    case Load:
    case BeginLifetime:
    case EndLifetime:
    case Protect:
    case RestoreStack:
    case Call: expectAll({word_}); break;
    case Vacate: REQUIRE(immediate < code_.seatCount); break;
    case Check:
    case Branch: expectAll({1}); break;
    case Unsupported: REQUIRE(!code_.unsupported.at(immediate).empty()); break;
    case FConvert:
    case FToSigned:
    case FToUnsigned:
    case SignedToF:
    case UnsignedToF:
    case Return: break;
    default: forEachOperand(code_, instruction, [&](Operand operand) { expect(operand, instruction.width); });
    }
  }

  /// An edge that goes back spans a loop. Loops nest, and each block in one leads to its last.
  void checkOrder() {
    std::vector<bool> reached(code_.blocks.size());
    reached[0] = true;
    std::map<BlockId, BlockId> loops;
    for (BlockId block = 0; block < code_.blocks.size(); ++block) {
      REQUIRE(reached[block]);
      for (BlockId target : code_.successors(block)) {
        reached.at(target) = true;
        if (target <= block) REQUIRE(loops.emplace(target, block).second);
      }
    }
    REQUIRE(!loops.contains(0));
    for (auto [header, last] : loops) {
      for (auto [otherHeader, otherLast] : loops)
        if (header < otherHeader && otherHeader <= last) REQUIRE(otherLast < last);
      checkLoop(header, last);
    }
  }

  void checkLoop(BlockId header, BlockId last) {
    std::set<BlockId> leadsToLast{last};
    for (std::size_t known = 0; known != leadsToLast.size();) {
      known = leadsToLast.size();
      for (BlockId block = last; block-- > header;)
        for (BlockId target : code_.successors(block))
          if (leadsToLast.contains(target)) leadsToLast.insert(block);
    }
    REQUIRE(leadsToLast.size() == last - header + 1);
  }

  const Code& code_;
  unsigned word_;
  std::map<Register, unsigned> widths_;
};

} // namespace

void verify(const Code& code, unsigned pointerWidth) { Verifier(code, pointerWidth).run(); }

} // namespace summbv::test
