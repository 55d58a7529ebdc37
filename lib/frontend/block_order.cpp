// Orders blocks by their strongly connected components. A component is a loop: its header goes first, and the
// rest is ordered in the same way without it. That needs no dominators, so it suits irreducible loops too.
#include "frontend/draft.h"

#include <llvm/ADT/STLExtras.h>

namespace summbv::frontend {
namespace {

/// Blocks in reverse post-order.
using Region = std::vector<BlockId>;

class BlockOrder {
public:
  explicit BlockOrder(Draft& draft)
      : draft_(draft), predecessors_(draft.blocks.size()), component_(draft.blocks.size()) {}

  std::vector<BlockId> run() {
    Region all = draft_.reversePostOrder();
    for (BlockId block : all)
      for (BlockId target : draft_.successors(block)) predecessors_[target].push_back(block);
    schedule(all);

    std::vector<BlockId> order;
    while (!pending_.empty()) {
      Region region = std::move(pending_.back());
      pending_.pop_back();
      order.push_back(region.front());
      if (region.size() == 1) continue;
      if (std::optional<BlockId> latch = addLatch(region)) pending_.push_back({*latch});
      schedule(llvm::ArrayRef(region).drop_front());
    }
    return order;
  }

private:
  /// Kosaraju's second pass: in reverse post-order, what reaches a block and is not yet taken is its
  /// component.
  void schedule(llvm::ArrayRef<BlockId> region) {
    std::size_t untaken = ++lastComponent_;
    for (BlockId block : region) component_[block] = untaken;
    std::vector<Region> components;
    for (BlockId block : region) {
      if (component_[block] == untaken) {
        take(block, untaken, ++lastComponent_);
        components.emplace_back();
      }
      components[component_[block] - untaken - 1].push_back(block);
    }
    std::move(components.rbegin(), components.rend(), std::back_inserter(pending_));
  }

  void take(BlockId header, std::size_t untaken, std::size_t component) {
    llvm::SmallVector<BlockId> work{header};
    while (!work.empty()) {
      BlockId block = work.pop_back_val();
      if (component_[block] != untaken) continue;
      component_[block] = component;
      llvm::append_range(work, predecessors_[block]);
    }
  }

  /// A loop is closed by its last block alone, so that the states of one turn meet before any starts the
  /// next.
  std::optional<BlockId> addLatch(const Region& loop) {
    BlockId header = loop.front();
    auto isInLoop = [&](BlockId block) {
      return block < component_.size() && component_[block] == component_[header];
    };
    auto closing = llvm::to_vector(llvm::make_filter_range(predecessors_[header], isInLoop));
    auto staysInside = [&](BlockId target) { return target != header && isInLoop(target); };
    if (llvm::all_equal(closing) && llvm::none_of(draft_.successors(closing.front()), staysInside))
      return std::nullopt;

    BlockId latch = draft_.addBlock();
    draft_.blocks[latch].instructions = {
        jumpTo(header, draft_.blocks[closing.back()].instructions.back().location)};
    for (BlockId block : closing)
      forEachTarget(draft_.code, draft_.blocks[block].instructions.back(), [&](BlockId& target) {
        if (target == header) target = latch;
      });
    return latch;
  }

  Draft& draft_;
  std::vector<llvm::SmallVector<BlockId, 2>> predecessors_;
  /// The innermost component found so far for each block.
  std::vector<std::size_t> component_;
  std::size_t lastComponent_ = 0;
  /// The next to be placed is at the back.
  std::vector<Region> pending_;
};

} // namespace

std::vector<BlockId> orderBlocks(Draft& draft) { return BlockOrder(draft).run(); }

} // namespace summbv::frontend
