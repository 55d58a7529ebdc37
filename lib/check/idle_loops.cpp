#include "check/idle_loops.h"

namespace summbv::checking {

using program::BlockId;
using program::Opcode;

namespace {

/// Whether each turn starts at the header, and runs the blocks up to `last` in their order.
bool isPlainLoop(const program::Code& code, BlockId header, BlockId last) {
  for (BlockId block = 0; block < code.blocks.size(); ++block)
    for (const BlockId target : code.successors(block))
      if (target > header && target <= last && (block < header || block >= target)) return false;
  return true;
}

/// Whether it writes memory, or a register whose value from before a turn may have been read.
bool carriesState(const program::Code& code, BlockId header, BlockId last) {
  std::set<program::Operand> read;
  for (BlockId block = header; block <= last; ++block) {
    std::set<program::Operand> writtenHere;
    for (const program::Instruction& instruction : code.instructionsOf(block)) {
      const Opcode opcode = instruction.opcode;
      program::forEachOperand(code, instruction, [&](program::Operand operand) {
        if (!writtenHere.contains(operand)) read.insert(operand);
      });
      const bool writesMemory = opcode >= Opcode::Store && opcode <= Opcode::Call && opcode != Opcode::Check;
      if (writesMemory || (program::hasResult(opcode) && read.contains(instruction.result))) return true;
      if (program::hasResult(opcode)) writtenHere.insert(instruction.result);
    }
  }
  return false;
}

} // namespace

std::set<const program::Instruction*> idleLoops(program::Program& program, const exec::Reach& reach) {
  std::set<const program::Instruction*> found;
  for (const exec::Routine* routine : reach.routines()) {
    if (!routine->hasCode() || routine->function->isModel) continue;
    const program::Code& code = program.code(routine->id);
    std::map<BlockId, BlockId> loops;
    for (BlockId block = 0; block < code.blocks.size(); ++block)
      for (const BlockId target : code.successors(block))
        if (target <= block) loops[target] = block;
    for (const auto& [header, last] : loops)
      if (!carriesState(code, header, last) && isPlainLoop(code, header, last))
        found.insert(code.instructionsOf(header).data());
  }
  return found;
}

} // namespace summbv::checking
