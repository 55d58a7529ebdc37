// A function on its way from IR to `program::Code`, and the passes that take it there.
#pragma once

#include "program/code.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

namespace summbv::frontend {

using program::BlockId;
using program::Instruction;
using program::LocationId;
using program::Opcode;
using program::Operand;
using program::Register;

struct DraftBlock {
  /// Empty once the block has been removed.
  std::vector<Instruction> instructions;
  /// Within a function, one id stands for each line.
  std::vector<LocationId> lines;

  void addLine(LocationId line);
  void addLinesOf(const DraftBlock& other);
};

struct DraftRegister {
  std::uint16_t width = 0;
  /// It is a variable of the source, and not a temporary: what the source writes to it is kept.
  bool isVariable = false;
};

struct Draft {
  /// Everything but the blocks, the instructions and the count of registers.
  program::Code code;
  /// Nothing jumps to the first.
  std::vector<DraftBlock> blocks;
  std::vector<DraftRegister> registers;

  const program::Constant& constant(Operand operand) const {
    return code.constants[operand & ~program::constantBit];
  }
  /// Null for a register, an address or unset bits.
  const llvm::APInt* numberOf(Operand operand) const;
  BlockId addBlock();
  /// With repeats.
  llvm::SmallVector<BlockId, 2> successors(BlockId block) const;
  /// The blocks that can be reached. Of two successors, the first comes first where it can.
  std::vector<BlockId> reversePostOrder() const;
};

Instruction jumpTo(BlockId target, LocationId location);

/// Where a jump leads to a branch whose outcome it has already fixed, goes straight to that outcome. This
/// undoes how Clang compiles `&&` and `||` in loop conditions, and jumps out of a scope.
void threadDecidedBranches(Draft& draft);

/// Drops unreachable and empty blocks, and joins those that always run one after the other.
void simplifyBlocks(Draft& draft);

/// Removes moves, and temporaries that nothing reads.
void simplifyRegisters(Draft& draft);

/// The order that `Code::blocks` describes. It may add a block to a loop, for its back edges to meet in.
std::vector<BlockId> orderBlocks(Draft& draft);

/// Lays the blocks out, numbers the registers densely and drops unused table entries.
program::Code finish(Draft draft);

} // namespace summbv::frontend
