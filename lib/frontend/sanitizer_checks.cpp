#include "frontend/sanitizer_checks.h"

namespace summbv::frontend {
namespace {

/// The operand of `llvm.ubsantrap`: Clang's `SanitizerHandler`, which is in no installed header.
enum Handler : std::uint8_t {
  AddOverflow = 0,
  DivremOverflow = 3,
  MulOverflow = 12,
  NegateOverflow = 13,
  OutOfBounds = 18,
  ShiftOutOfBounds = 20,
  SubOverflow = 21,
};

const llvm::IntrinsicInst* sanitizerTrapIn(const llvm::BasicBlock& block) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&block.front());
  return call && call->getIntrinsicID() == llvm::Intrinsic::ubsantrap ? call : nullptr;
}

/// The `sadd.with.overflow` of `xor (extractvalue (sadd.with.overflow a, b), 1), true`, and its like.
const llvm::Instruction* guardedArithmetic(const llvm::Value& condition) {
  const auto* inverted = llvm::dyn_cast<llvm::BinaryOperator>(&condition);
  const auto* flag = inverted ? llvm::dyn_cast<llvm::ExtractValueInst>(inverted->getOperand(0)) : nullptr;
  const auto* call = flag ? llvm::dyn_cast<llvm::WithOverflowInst>(flag->getAggregateOperand()) : nullptr;
  return call && call->isSigned() ? call : nullptr;
}

/// The shift that follows `count <= width - 1`, unless its count is a truncated one.
const llvm::Instruction* guardedShift(const llvm::Value& condition, const llvm::Instruction& next) {
  const auto* test = llvm::dyn_cast<llvm::ICmpInst>(&condition);
  if (!test || test->getPredicate() != llvm::CmpInst::ICMP_ULE || !next.isShift()) return nullptr;
  const auto* limit = llvm::dyn_cast<llvm::ConstantInt>(test->getOperand(1));
  if (!limit || limit->getValue() != next.getType()->getScalarSizeInBits() - 1) return nullptr;
  const llvm::Value* count = next.getOperand(1);
  const auto* widened = llvm::dyn_cast<llvm::ZExtInst>(count);
  return count == test->getOperand(0) || (widened && widened->getOperand(0) == test->getOperand(0)) ? &next
                                                                                                    : nullptr;
}

const llvm::Instruction* guardedOperation(const SanitizerCheck& check) {
  // With constant operands the operation has been folded away, and only the check is left.
  if (llvm::isa<llvm::Constant>(check.condition)) return nullptr;
  const llvm::Instruction& next = check.next->front();
  switch (check.kind) {
  case FindingKind::SignedOverflow: return guardedArithmetic(*check.condition);
  case FindingKind::InvalidShift: return guardedShift(*check.condition, next);
  case FindingKind::DivisionByZero: return next.isIntDivRem() ? &next : nullptr;
  default: return nullptr;
  }
}

/// Clang tests the base of a left shift in a side block, which it enters only if the count is valid. The two
/// then join, and trap if either test failed.
bool skipsShiftBaseTest(const llvm::BranchInst& branch) {
  const llvm::BasicBlock* join = branch.getSuccessor(1);
  if (!branch.hasMetadata(llvm::LLVMContext::MD_nosanitize) ||
      branch.getSuccessor(0)->getSingleSuccessor() != join)
    return false;
  const auto* last = llvm::dyn_cast<llvm::BranchInst>(join->getTerminator());
  const llvm::IntrinsicInst* trap =
      last && last->isConditional() ? sanitizerTrapIn(*last->getSuccessor(1)) : nullptr;
  if (!trap || trapKind(*trap) != FindingKind::InvalidShift) return false;
  const auto* both = llvm::dyn_cast<llvm::BinaryOperator>(last->getCondition());
  return both && both->getOpcode() == llvm::Instruction::And && both->getOperand(0) == branch.getCondition();
}

} // namespace

FindingKind trapKind(const llvm::IntrinsicInst& trap) {
  if (trap.getIntrinsicID() != llvm::Intrinsic::ubsantrap) return FindingKind::Assertion;
  switch (llvm::cast<llvm::ConstantInt>(trap.getArgOperand(0))->getZExtValue()) {
  case AddOverflow:
  case MulOverflow:
  case NegateOverflow:
  case SubOverflow: return FindingKind::SignedOverflow;
  case DivremOverflow: return FindingKind::DivisionByZero;
  case ShiftOutOfBounds: return FindingKind::InvalidShift;
  case OutOfBounds: return FindingKind::OutOfBounds;
  default: return FindingKind::Assertion;
  }
}

std::optional<SanitizerCheck> sanitizerCheckAt(const llvm::Instruction& terminator, bool isOptimised) {
  const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&terminator);
  if (!branch || !branch->isConditional()) return std::nullopt;
  const llvm::Value* condition = branch->getCondition();
  if (!isOptimised && skipsShiftBaseTest(*branch))
    return SanitizerCheck{condition, true, branch->getSuccessor(0), FindingKind::InvalidShift};

  for (unsigned failing : {1, 0}) {
    const llvm::IntrinsicInst* trap = sanitizerTrapIn(*branch->getSuccessor(failing));
    if (!trap) continue;
    SanitizerCheck check{condition, failing == 1, branch->getSuccessor(1 - failing), trapKind(*trap)};
    check.mayWrap = check.kind == FindingKind::SignedOverflow;
    if (isOptimised || !check.passesIf || !branch->hasMetadata(llvm::LLVMContext::MD_nosanitize))
      return check;
    if (check.kind == FindingKind::InvalidShift)
      check.mayWrap = llvm::isa<llvm::BinaryOperator, llvm::PHINode>(condition);
    check.guarded = guardedOperation(check);
    // The count has been checked before, so what is left of a left shift's check is an overflow.
    if (check.mayWrap) check.kind = FindingKind::SignedOverflow;
    return check;
  }
  return std::nullopt;
}

} // namespace summbv::frontend
