#include "frontend/locals.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>

namespace summbv::frontend {
namespace {

/// How many calls deep a pointer is followed.
constexpr unsigned deepestBorrower = 2;

bool isScalar(const llvm::Type& type) { return type.isIntOrPtrTy() || type.isFloatingPointTy(); }

/// The type that is loaded or stored through this use. Null for any other use.
llvm::Type* accessedType(const llvm::Use& use) {
  llvm::User* user = use.getUser();
  bool isAccess =
      llvm::isa<llvm::LoadInst>(user) ||
      (llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex());
  return isAccess ? llvm::getLoadStoreType(user) : nullptr;
}

bool isArgumentWith(llvm::Attribute::AttrKind attribute, const llvm::Use& use) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
  return call && call->isArgOperand(&use) && call->paramHasAttr(call->getArgOperandNo(&use), attribute);
}

bool keepsNoPointer(const llvm::Use& use) {
  const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
  if (accessedType(use) || user->isLifetimeStartOrEnd()) return true;
  if (llvm::isa<llvm::ICmpInst, llvm::MemIntrinsic, llvm::VAStartInst, llvm::VAEndInst, llvm::VACopyInst>(
          user))
    return true;
  const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(user);
  return (intrinsic && intrinsic->getIntrinsicID() == llvm::Intrinsic::invariant_start) ||
         isArgumentWith(llvm::Attribute::ByVal, use);
}

/// Of the address, and of those of its parts.
bool allUses(const llvm::Value& address, llvm::function_ref<bool(const llvm::Use&)> holds) {
  llvm::SmallVector<const llvm::Value*> pointers{&address};
  while (!pointers.empty()) {
    for (const llvm::Use& use : pointers.pop_back_val()->uses()) {
      if (llvm::isa<llvm::GetElementPtrInst>(use.getUser()))
        pointers.push_back(use.getUser());
      else if (!holds(use))
        return false;
    }
  }
  return true;
}

bool isOnlyBorrowed(const llvm::Use& use, unsigned depth);

/// Follows a parameter through the variables of its function, which all end with the call.
bool onlyBorrows(const llvm::Argument& parameter, unsigned depth) {
  llvm::SmallSetVector<const llvm::Value*, 8> copies;
  copies.insert(&parameter);
  const auto isHarmless = [&](const llvm::Use& use) {
    if (isOnlyBorrowed(use, depth)) return true;
    const auto* store = llvm::dyn_cast<llvm::StoreInst>(use.getUser());
    const auto* variable = store ? llvm::dyn_cast<llvm::AllocaInst>(store->getPointerOperand()) : nullptr;
    if (!variable || !fitsRegister(*variable)) return false;
    for (const llvm::User* user : variable->users())
      if (llvm::isa<llvm::LoadInst>(user)) copies.insert(user);
    return true;
  };
  for (std::size_t next = 0; next < copies.size();)
    if (!allUses(*copies[next++], isHarmless)) return false;
  return true;
}

bool isOnlyBorrowed(const llvm::Use& use, unsigned depth) {
  if (keepsNoPointer(use) || isArgumentWith(llvm::Attribute::StructRet, use)) return true;
  const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
  const llvm::Function* callee = call && call->isArgOperand(&use) ? call->getCalledFunction() : nullptr;
  return depth > 0 && callee && !callee->empty() && callee->isStrongDefinitionForLinker() &&
         use.getOperandNo() < callee->arg_size() &&
         onlyBorrows(*callee->getArg(use.getOperandNo()), depth - 1);
}

} // namespace

bool fitsRegister(const llvm::AllocaInst& local) {
  llvm::Type* type = local.getAllocatedType();
  if (!local.isStaticAlloca() || local.isArrayAllocation() || !isScalar(*type)) return false;
  const llvm::DataLayout& layout = local.getDataLayout();
  return llvm::all_of(local.uses(), [&](const llvm::Use& use) {
    if (llvm::Type* accessed = accessedType(use))
      return isScalar(*accessed) && layout.getTypeSizeInBits(accessed) == layout.getTypeSizeInBits(type);
    return llvm::cast<llvm::Instruction>(use.getUser())->isLifetimeStartOrEnd();
  });
}

bool mayEscape(const llvm::Value& address) { return !allUses(address, keepsNoPointer); }

bool mayBeKept(const llvm::Value& address) {
  return !allUses(address, [](const llvm::Use& use) { return isOnlyBorrowed(use, deepestBorrower); });
}

bool isLastUse(const llvm::Use& use) {
  // A longer search would make decoding quadratic.
  constexpr unsigned mostSteps = 2000;
  const llvm::Value& local = *use.get();
  if (!llvm::isa<llvm::AllocaInst>(local) || mayBeKept(local)) return false;
  llvm::SmallPtrSet<const llvm::User*, 16> users;
  allUses(local, [&](const llvm::Use& other) {
    if (&other != &use) users.insert(other.getUser());
    return true;
  });
  const auto* last = llvm::cast<llvm::Instruction>(use.getUser());
  if (!users.insert(last).second) return false;

  llvm::SmallPtrSet<const llvm::BasicBlock*, 16> seen;
  llvm::SmallVector<const llvm::Instruction*> pending{last->getNextNode()};
  for (unsigned steps = 0; !pending.empty(); ++steps) {
    const llvm::Instruction* next = pending.pop_back_val();
    if (users.contains(next) && next->isLifetimeStartOrEnd()) continue;
    if (users.contains(next) || steps == mostSteps) return false;
    if (!next->isTerminator()) {
      pending.push_back(next->getNextNode());
      continue;
    }
    for (const llvm::BasicBlock* block : llvm::successors(next))
      if (seen.insert(block).second) pending.push_back(&block->front());
  }
  return true;
}

const llvm::DILocalVariable* variableAt(const llvm::Value& address) {
  auto* value = const_cast<llvm::Value*>(&address);
  if (auto declarations = llvm::findDVRDeclares(value); !declarations.empty())
    return declarations.front()->getVariable();
  // Optimised code tracks assignments instead.
  const auto* local = llvm::dyn_cast<llvm::AllocaInst>(value);
  if (!local) return nullptr;
  auto assignments = llvm::at::getDVRAssignmentMarkers(local);
  return assignments.empty() ? nullptr : assignments.front()->getVariable();
}

} // namespace summbv::frontend
