#include "frontend/draft.h"

#include <llvm/ADT/STLExtras.h>

namespace summbv::frontend {

void DraftBlock::addLine(LocationId line) {
  if (!llvm::is_contained(llvm::reverse(lines), line)) lines.push_back(line);
}

void DraftBlock::addLinesOf(const DraftBlock& other) {
  for (LocationId line : other.lines) addLine(line);
}

const llvm::APInt* Draft::numberOf(Operand operand) const {
  if (!program::isConstant(operand)) return nullptr;
  const program::Constant& value = constant(operand);
  return value.unset || value.symbol.kind != program::Symbol::Kind::None ? nullptr : &value.bits;
}

BlockId Draft::addBlock() {
  blocks.emplace_back();
  return blocks.size() - 1;
}

llvm::SmallVector<BlockId, 2> Draft::successors(BlockId block) const {
  llvm::SmallVector<BlockId, 2> targets;
  forEachTarget(code, blocks[block].instructions.back(), [&](BlockId target) { targets.push_back(target); });
  return targets;
}

std::vector<BlockId> Draft::reversePostOrder() const {
  std::vector<BlockId> order;
  std::vector<bool> seen(blocks.size());
  std::vector<std::pair<BlockId, llvm::SmallVector<BlockId, 2>>> path{{0, successors(0)}};
  while (!path.empty()) {
    auto& [block, unvisited] = path.back();
    if (unvisited.empty()) {
      order.push_back(block);
      path.pop_back();
    } else if (BlockId next = unvisited.pop_back_val(); !seen[next]) {
      seen[next] = true;
      path.emplace_back(next, successors(next));
    }
  }
  std::ranges::reverse(order);
  return order;
}

Instruction jumpTo(BlockId target, LocationId location) {
  return {.opcode = Opcode::Jump, .b = target, .location = location};
}

} // namespace summbv::frontend
