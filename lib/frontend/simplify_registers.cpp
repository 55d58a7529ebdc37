// Passes over a draft's data flow. Each looks at one block at a time.
#include "frontend/draft.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace summbv::frontend {
namespace {

/// Whether the instruction does nothing but set its result, and cannot fault.
bool isPure(const Instruction& instruction) {
  switch (instruction.opcode) {
  case Opcode::UDiv:
  case Opcode::SDiv:
  case Opcode::URem:
  case Opcode::SRem:
  case Opcode::Load:
  case Opcode::Allocate: return false;
  default: return hasResult(instruction.opcode) && !instruction.checked;
  }
}

class RegisterSimplifier {
public:
  explicit RegisterSimplifier(Draft& draft) : draft_(draft) {}

  void run() {
    forwardResults();
    propagateCopies();
    std::vector<bool> crossesBlocks = findCrossings();
    for (DraftBlock& block : draft_.blocks) removeDeadMoves(block, crossesBlocks);
    removeUnreadUnsets();
    removeUnread();
    forwardResults();
  }

private:
  void forEachRead(Instruction& instruction, auto&& visit) {
    forEachOperand(draft_.code, instruction, [&](Operand& operand) {
      if (!program::isConstant(operand)) visit(operand);
    });
  }

  std::vector<unsigned> countReads() {
    std::vector<unsigned> reads(draft_.registers.size());
    for (DraftBlock& block : draft_.blocks)
      for (Instruction& instruction : block.instructions)
        forEachRead(instruction, [&](Register read) { ++reads[read]; });
    return reads;
  }

  bool isTemporary(Register index) const { return !draft_.registers[index].isVariable; }

  bool movesUnset(const Instruction& instruction) const {
    return instruction.opcode == Opcode::Move && program::isConstant(instruction.a) &&
           draft_.constant(instruction.a).unset;
  }

  /// Makes a move do nothing. `sweep` removes it, so that pointers into the block stay valid until then.
  static void cancel(Instruction& instruction) { instruction = {.opcode = Opcode::Move}; }

  static void sweep(DraftBlock& block) {
    std::erase_if(block.instructions, [](const Instruction& instruction) {
      return instruction.opcode == Opcode::Move && instruction.a == instruction.result;
    });
  }

  /// `t = a + b; x = t` becomes `x = a + b`, where nothing else reads `t` and `x` is idle in between.
  void forwardResults() {
    struct Activity {
      std::size_t lastRead = 0;
      std::size_t lastWrite = 0;
      Register* writer = nullptr;
    };
    std::vector<unsigned> reads = countReads();
    std::vector<Activity> activity(draft_.registers.size());
    std::size_t now = 1;
    std::size_t blockStart = now;
    auto write = [&](Register& result, std::size_t time) {
      activity[result].lastWrite = time;
      activity[result].writer = &result;
    };
    for (program::Slot& parameter : draft_.code.parameters) write(parameter.index, now);

    for (DraftBlock& block : draft_.blocks) {
      for (Instruction& instruction : block.instructions) {
        ++now;
        if (instruction.opcode == Opcode::Move && !program::isConstant(instruction.a) &&
            isTemporary(instruction.a)) {
          Activity source = activity[instruction.a];
          const Activity& target = activity[instruction.result];
          if (reads[instruction.a] == 1 && source.lastWrite >= blockStart &&
              target.lastRead <= source.lastWrite && target.lastWrite < source.lastWrite) {
            *source.writer = instruction.result;
            write(*source.writer, source.lastWrite);
            cancel(instruction);
            continue;
          }
        }
        forEachRead(instruction, [&](Register read) { activity[read].lastRead = now; });
        forEachResult(draft_.code, instruction, [&](Register& result) { write(result, now); });
      }
      sweep(block);
      blockStart = now + 1;
    }
  }

  /// After `t = x`, reads `x` for `t` until either changes.
  void propagateCopies() {
    struct Content {
      std::size_t lastWrite = 0;
      std::optional<Operand> copyOf;
    };
    std::vector<Content> contents(draft_.registers.size());
    std::size_t now = 0;
    for (DraftBlock& block : draft_.blocks) {
      std::size_t blockStart = now + 1;
      for (Instruction& instruction : block.instructions) {
        ++now;
        forEachRead(instruction, [&](Operand& read) {
          auto [written, source] = contents[read];
          if (source && written >= blockStart &&
              (program::isConstant(*source) || contents[*source].lastWrite < written))
            read = *source;
        });
        forEachResult(draft_.code, instruction, [&](Register result) { contents[result] = {now}; });
        if (instruction.opcode == Opcode::Move && isTemporary(instruction.result))
          contents[instruction.result].copyOf = instruction.a;
      }
      sweep(block);
    }
  }

  /// The registers that some block reads before it has written them.
  std::vector<bool> findCrossings() {
    std::vector<bool> crossesBlocks(draft_.registers.size());
    std::vector<const DraftBlock*> writtenIn(draft_.registers.size());
    for (DraftBlock& block : draft_.blocks) {
      for (Instruction& instruction : block.instructions) {
        forEachRead(instruction, [&](Register read) {
          if (writtenIn[read] != &block) crossesBlocks[read] = true;
        });
        forEachResult(draft_.code, instruction, [&](Register result) { writtenIn[result] = &block; });
      }
    }
    return crossesBlocks;
  }

  /// Above all, this drops the move that unsets a variable just before it is initialised.
  void removeDeadMoves(DraftBlock& block, const std::vector<bool>& crossesBlocks) {
    if (block.instructions.empty()) return;
    bool leavesFunction = block.instructions.back().opcode == Opcode::Return;
    llvm::SmallDenseMap<Register, bool, 16> isReadNext;
    for (Instruction& instruction : llvm::reverse(block.instructions)) {
      if (instruction.opcode == Opcode::Move &&
          (isTemporary(instruction.result) || movesUnset(instruction))) {
        auto next = isReadNext.find(instruction.result);
        if (next == isReadNext.end() ? leavesFunction || !crossesBlocks[instruction.result] : !next->second) {
          cancel(instruction);
          continue;
        }
      }
      forEachResult(draft_.code, instruction, [&](Register result) { isReadNext[result] = false; });
      forEachRead(instruction, [&](Register read) { isReadNext[read] = true; });
    }
    sweep(block);
  }

  /// Where unset bits stand for any value, the move that unsets a variable chooses that value, so that all
  /// reads agree. It is needed exactly where a read can follow before a write.
  void removeUnreadUnsets() {
    std::vector<llvm::BitVector> liveIn(draft_.blocks.size());
    const auto walkBack = [&](DraftBlock& block, bool removes) {
      llvm::BitVector live(draft_.registers.size());
      if (block.instructions.empty()) return live;
      forEachTarget(draft_.code, block.instructions.back(),
                    [&](program::BlockId next) { live |= liveIn[next]; });
      for (Instruction& instruction : llvm::reverse(block.instructions)) {
        if (removes && movesUnset(instruction) && !live[instruction.result]) {
          cancel(instruction);
          continue;
        }
        forEachResult(draft_.code, instruction, [&](Register result) { live.reset(result); });
        forEachRead(instruction, [&](Register read) { live.set(read); });
      }
      return live;
    };
    for (bool changed = true; changed;) {
      changed = false;
      for (std::size_t id = draft_.blocks.size(); id-- > 0;) {
        llvm::BitVector live = walkBack(draft_.blocks[id], false);
        changed |= live != liveIn[id];
        liveIn[id] = std::move(live);
      }
    }
    for (DraftBlock& block : draft_.blocks) {
      walkBack(block, true);
      sweep(block);
    }
  }

  void removeUnread() {
    std::vector<unsigned> reads = countReads();
    for (bool changed = true; changed;) {
      changed = false;
      for (DraftBlock& block : llvm::reverse(draft_.blocks)) {
        for (Instruction& instruction : llvm::reverse(block.instructions)) {
          if (!isPure(instruction) || !isTemporary(instruction.result) || reads[instruction.result] != 0)
            continue;
          forEachRead(instruction, [&](Register read) { --reads[read]; });
          cancel(instruction);
          changed = true;
        }
        sweep(block);
      }
    }
  }

  Draft& draft_;
};

} // namespace

void simplifyRegisters(Draft& draft) { RegisterSimplifier(draft).run(); }

} // namespace summbv::frontend
