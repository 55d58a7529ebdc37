// A draft -> its final code.
#include "frontend/draft.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace summbv::frontend {
namespace {

using program::Code;

template <typename T>
void moveEntry(std::vector<T>& from, std::vector<T>& to, Instruction& instruction) {
  to.push_back(std::move(from[instruction.immediate]));
  instruction.immediate = static_cast<std::int64_t>(to.size() - 1);
}

Code layOut(Draft& draft) {
  std::vector<BlockId> order = orderBlocks(draft);
  std::vector<BlockId> position(draft.blocks.size());
  for (auto [index, block] : llvm::enumerate(order)) position[block] = index;

  Code& old = draft.code;
  Code code{.parameters = old.parameters, .variadic = old.variadic, .returnsSigned = old.returnsSigned};
  code.variables = std::move(old.variables);
  code.seatCount = old.seatCount;
  llvm::DenseMap<Operand, Operand> constants;
  for (BlockId block : order) {
    code.blocks.push_back(
        {static_cast<std::uint32_t>(code.instructions.size()), std::move(draft.blocks[block].lines)});
    for (Instruction instruction : draft.blocks[block].instructions) {
      if (instruction.opcode == Opcode::Call) moveEntry(old.calls, code.calls, instruction);
      if (instruction.opcode == Opcode::Switch) moveEntry(old.switches, code.switches, instruction);
      if (instruction.opcode == Opcode::Return) moveEntry(old.returns, code.returns, instruction);
      if (instruction.opcode == Opcode::Allocate) moveEntry(old.locals, code.locals, instruction);
      if (instruction.opcode == Opcode::Unsupported)
        moveEntry(old.unsupported, code.unsupported, instruction);
      forEachTarget(code, instruction, [&](BlockId& target) { target = position[target]; });
      forEachOperand(code, instruction, [&](Operand& operand) {
        if (!program::isConstant(operand)) return;
        auto [entry, isNew] = constants.try_emplace(operand, program::constantBit | code.constants.size());
        if (isNew) code.constants.push_back(draft.constant(operand));
        operand = entry->second;
      });
      code.instructions.push_back(instruction);
    }
  }
  return code;
}

/// A temporary that lives within one block shares its register with others of the same width.
class RegisterAllocator {
public:
  RegisterAllocator(Code& code, const std::vector<DraftRegister>& registers)
      : code_(code), registers_(registers), lives_(registers.size()) {}

  void run() {
    findLives();
    for (program::Slot& parameter : code_.parameters) assign(parameter.index);
    for (auto [index, instruction] : llvm::enumerate(code_.instructions)) {
      llvm::SmallVector<Register, 4> touched;
      auto rename = [&](Operand& operand) {
        if (program::isConstant(operand)) return;
        touched.push_back(operand);
        assign(operand);
      };
      // Operands are read before results are written, so a result may take an operand's register.
      forEachOperand(code_, instruction, rename);
      for (Register read : touched)
        if (!lives_[read].endsWithWrite) releaseIfLast(read, index);
      forEachResult(code_, instruction, rename);
      for (Register used : touched) releaseIfLast(used, index);
    }
    std::erase_if(code_.variables, [&](const auto& each) { return !lives_[each.slot.index].assigned; });
    for (program::Variable& variable : code_.variables) assign(variable.slot.index);
  }

private:
  struct Life {
    std::optional<BlockId> block;
    bool isBlockLocal = false;
    std::size_t last = 0;
    bool endsWithWrite = false;
    std::optional<Register> assigned;
  };

  void findLives() {
    for (const program::Slot& parameter : code_.parameters) lives_[parameter.index].block = 0;
    for (BlockId block = 0; block < code_.blocks.size(); ++block) {
      for (const Instruction& instruction : code_.instructionsOf(block)) {
        auto touch = [&](Operand operand, bool isWrite) {
          if (program::isConstant(operand)) return;
          Life& life = lives_[operand];
          life.isBlockLocal = life.block ? life.isBlockLocal && life.block == block
                                         : isWrite && !registers_[operand].isVariable;
          life.block = block;
          life.last = &instruction - code_.instructions.data();
          life.endsWithWrite = isWrite;
        };
        forEachOperand(code_, instruction, [&](Operand operand) { touch(operand, false); });
        forEachResult(code_, instruction, [&](Register result) { touch(result, true); });
      }
    }
  }

  void assign(Register& index) {
    Life& life = lives_[index];
    if (!life.assigned) {
      auto& free = free_[registers_[index].width];
      life.assigned = life.isBlockLocal && !free.empty() ? free.pop_back_val() : code_.registerCount++;
    }
    index = *life.assigned;
  }

  void releaseIfLast(Register index, std::size_t instruction) {
    Life& life = lives_[index];
    if (!life.isBlockLocal || life.last != instruction) return;
    life.isBlockLocal = false;
    free_[registers_[index].width].push_back(*life.assigned);
  }

  Code& code_;
  const std::vector<DraftRegister>& registers_;
  std::vector<Life> lives_;
  llvm::SmallDenseMap<unsigned, llvm::SmallVector<Register>> free_;
};

} // namespace

Code finish(Draft draft) {
  Code code = layOut(draft);
  RegisterAllocator(code, draft.registers).run();
  return code;
}

} // namespace summbv::frontend
