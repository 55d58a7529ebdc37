// Passes over a draft's control flow.
#include "frontend/draft.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

namespace summbv::frontend {
namespace {

/// These bound how much code one jump may copy, and end the walk round an endless loop.
constexpr unsigned maxThreadedBlocks = 32;
constexpr std::size_t maxThreadedInstructions = 128;

/// Temporaries that are known to hold a constant.
class KnownValues {
public:
  explicit KnownValues(const Draft& draft) : draft_(draft) {}

  bool empty() const { return values_.empty(); }

  void run(const Instruction& instruction) {
    Operand value = instruction.opcode == Opcode::Move ? lookUp(instruction.a) : 0;
    forEachResult(draft_.code, instruction, [&](Register result) {
      if (draft_.numberOf(value) && !draft_.registers[result].isVariable)
        values_[result] = value;
      else
        values_.erase(result);
    });
  }

  std::optional<BlockId> targetOf(const Instruction& terminator) const {
    if (terminator.opcode == Opcode::Jump) return terminator.b;
    if (terminator.opcode != Opcode::Branch && terminator.opcode != Opcode::Switch) return std::nullopt;
    const llvm::APInt* value = draft_.numberOf(lookUp(terminator.a));
    if (!value) return std::nullopt;
    if (terminator.opcode == Opcode::Branch) return value->isOne() ? terminator.b : terminator.c;
    for (const program::SwitchCase& entry : draft_.code.switches[terminator.immediate])
      if (draft_.constant(entry.value).bits == *value) return entry.target;
    return terminator.b;
  }

private:
  Operand lookUp(Operand operand) const {
    auto known = values_.find(operand);
    return known == values_.end() ? operand : known->second;
  }

  const Draft& draft_;
  llvm::SmallDenseMap<Register, Operand, 4> values_;
};

bool isWorthCopying(const Instruction& instruction) {
  return instruction.opcode == Opcode::Move || instruction.opcode == Opcode::EndLifetime ||
         instruction.opcode == Opcode::Vacate || instruction.opcode == Opcode::RestoreStack;
}

void threadFrom(Draft& draft, BlockId start) {
  DraftBlock& block = draft.blocks[start];
  if (block.instructions.back().opcode != Opcode::Jump) return;
  KnownValues known(draft);
  for (const Instruction& instruction : block.instructions) known.run(instruction);

  DraftBlock passed;
  BlockId next = block.instructions.back().b;
  for (unsigned step = 0; step < maxThreadedBlocks && next != start && !known.empty(); ++step) {
    const DraftBlock& through = draft.blocks[next];
    auto body = llvm::ArrayRef(through.instructions).drop_back();
    if (passed.instructions.size() + body.size() > maxThreadedInstructions ||
        !llvm::all_of(body, isWorthCopying))
      return;
    for (const Instruction& instruction : body) known.run(instruction);
    std::optional<BlockId> target = known.targetOf(through.instructions.back());
    if (!target) return;
    next = *target;
    llvm::append_range(passed.instructions, body);
    passed.addLinesOf(through);
    // Copying pays only once it has saved a decision.
    if (through.instructions.back().opcode == Opcode::Jump) continue;
    block.instructions.insert(block.instructions.end() - 1, passed.instructions.begin(),
                              passed.instructions.end());
    block.instructions.back().b = next;
    block.addLinesOf(passed);
    passed = {};
  }
}

void skipEmptyBlocks(Draft& draft, DraftBlock& block) {
  Instruction& terminator = block.instructions.back();
  forEachTarget(draft.code, terminator, [&](BlockId& target) {
    for (unsigned step = 0; step < maxThreadedBlocks; ++step) {
      const DraftBlock& empty = draft.blocks[target];
      if (&empty == &block || empty.instructions.front().opcode != Opcode::Jump) return;
      BlockId next = empty.instructions.front().b;
      if (terminator.opcode == Opcode::Jump) block.addLinesOf(empty);
      // A block with only a `break` stays, so that it can be told whether its line was reached.
      auto isCovered = [&](LocationId line) {
        return llvm::is_contained(block.lines, line) || llvm::is_contained(draft.blocks[next].lines, line);
      };
      if (!llvm::all_of(empty.lines, isCovered)) return;
      target = next;
    }
  });
}

/// Gives the number of edges into each block.
std::vector<unsigned> removeUnreachable(Draft& draft) {
  std::vector<unsigned> edges(draft.blocks.size());
  for (BlockId block : draft.reversePostOrder())
    for (BlockId target : draft.successors(block)) ++edges[target];
  for (BlockId block = 1; block < draft.blocks.size(); ++block)
    if (edges[block] == 0) draft.blocks[block] = {};
  return edges;
}

void joinBlocks(Draft& draft) {
  std::vector<unsigned> edges = removeUnreachable(draft);
  for (BlockId id : draft.reversePostOrder()) {
    DraftBlock& block = draft.blocks[id];
    while (!block.instructions.empty() && block.instructions.back().opcode == Opcode::Jump) {
      BlockId target = block.instructions.back().b;
      if (edges[target] != 1) break;
      DraftBlock next = std::exchange(draft.blocks[target], {});
      block.instructions.pop_back();
      llvm::append_range(block.instructions, next.instructions);
      block.addLinesOf(next);
    }
  }
}

} // namespace

void threadDecidedBranches(Draft& draft) {
  for (BlockId block : draft.reversePostOrder()) threadFrom(draft, block);
}

void simplifyBlocks(Draft& draft) {
  for (BlockId block : draft.reversePostOrder()) skipEmptyBlocks(draft, draft.blocks[block]);
  joinBlocks(draft);
}

} // namespace summbv::frontend
