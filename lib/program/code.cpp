#include "program/code.h"

#include <llvm/ADT/SetVector.h>

namespace summbv::program {

unsigned operandCount(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
  case Vacate:
  case SaveStack:
  case VariadicArguments:
  case Jump:
  case Return:
  case Trap:
  case Unsupported: return 0;
  case Move:
  case ZExt:
  case SExt:
  case Extract:
  case FSqrt:
  case FRound:
  case FConvert:
  case FToSigned:
  case FToUnsigned:
  case SignedToF:
  case UnsignedToF:
  case Load:
  case Allocate:
  case BeginLifetime:
  case EndLifetime:
  case Protect:
  case RestoreStack:
  case Check:
  case Call:
  case Branch:
  case Switch: return 1;
  case Select:
  case FFma:
  case Copy:
  case Fill: return 3;
  default: return 2;
  }
}

bool hasResult(Opcode opcode) {
  using enum Opcode;
  switch (opcode) {
  case Store:
  case Copy:
  case Fill:
  case BeginLifetime:
  case EndLifetime:
  case Protect:
  case Vacate:
  case RestoreStack:
  case Check:
  case Call: return false;
  default: return !isTerminator(opcode);
  }
}

std::span<const Instruction> Code::instructionsOf(BlockId block) const {
  std::size_t end = block + 1 < blocks.size() ? blocks[block + 1].start : instructions.size();
  return std::span(instructions).subspan(blocks[block].start, end - blocks[block].start);
}

const Variable* Code::variableIn(Register index) const {
  const auto found =
      std::ranges::find(variables, index, [](const Variable& each) { return each.slot.index; });
  return found == variables.end() ? nullptr : &*found;
}

std::vector<BlockId> Code::successors(BlockId block) const {
  llvm::SmallSetVector<BlockId, 4> targets;
  forEachTarget(*this, instructionsOf(block).back(), [&](BlockId target) { targets.insert(target); });
  return {targets.begin(), targets.end()};
}

} // namespace summbv::program
