// Lifetime markers for the temporaries that Clang gives none, such as the one for a returned structure.
#include "frontend/lifetime_marks.h"
#include "frontend/locals.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

namespace summbv::frontend {
namespace {

using Uses = llvm::SmallSetVector<llvm::Instruction*, 8>;

bool isUnmarkedTemporary(const llvm::AllocaInst& local) {
  const auto isMarker = [](const llvm::User* user) {
    return llvm::cast<llvm::Instruction>(user)->isLifetimeStartOrEnd();
  };
  return local.isStaticAlloca() && !variableAt(local) && !local.getName().starts_with(markPrefix) &&
         !fitsRegister(local) && !mayBeKept(local) && llvm::none_of(local.users(), isMarker);
}

Uses usesOf(llvm::AllocaInst& local, const llvm::DominatorTree& dominators) {
  Uses uses;
  for (llvm::SmallVector<llvm::Value*> pointers{&local}; !pointers.empty();) {
    for (llvm::User* user : pointers.pop_back_val()->users()) {
      auto* use = llvm::cast<llvm::Instruction>(user);
      if (dominators.isReachableFromEntry(use->getParent())) uses.insert(use);
      if (llvm::isa<llvm::GetElementPtrInst>(use)) pointers.push_back(use);
    }
  }
  return uses;
}

/// It is part of one expression, so it carries nothing round a loop past the point that all its uses follow.
void markLifetime(llvm::AllocaInst& local, const Uses& uses, const llvm::DominatorTree& dominators) {
  llvm::Instruction* start = uses.front();
  for (llvm::Instruction* use : uses) start = dominators.findNearestCommonDominator(start, use);
  llvm::IRBuilder<>(start).CreateLifetimeStart(&local);

  llvm::SmallSetVector<llvm::BasicBlock*, 8> blocks;
  blocks.insert(start->getParent());
  for (llvm::Instruction* use : uses) blocks.insert(use->getParent());
  for (std::size_t next = 1; next < blocks.size(); ++next)
    for (llvm::BasicBlock* earlier : llvm::predecessors(blocks[next])) blocks.insert(earlier);

  const auto needsIt = [&](llvm::BasicBlock* block) {
    return block != blocks.front() && blocks.contains(block);
  };
  for (llvm::BasicBlock* block : blocks) {
    if (llvm::any_of(llvm::successors(block), needsIt)) {
      for (llvm::BasicBlock* later : llvm::successors(block))
        if (!needsIt(later)) llvm::IRBuilder<>(later->getFirstNonPHI()).CreateLifetimeEnd(&local);
      continue;
    }
    const auto last =
        llvm::find_if(llvm::reverse(*block), [&](llvm::Instruction& each) { return uses.contains(&each); });
    if (!last->isTerminator()) llvm::IRBuilder<>(last->getNextNode()).CreateLifetimeEnd(&local);
  }
}

} // namespace

void endTemporaries(llvm::Function& function) {
  // Only debug information tells a temporary from a variable.
  if (!function.getSubprogram()) return;
  const llvm::DominatorTree dominators(function);
  for (llvm::Instruction& instruction : function.getEntryBlock()) {
    auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    if (!local || !isUnmarkedTemporary(*local)) continue;
    if (const Uses uses = usesOf(*local, dominators); !uses.empty()) markLifetime(*local, uses, dominators);
  }
}

} // namespace summbv::frontend
