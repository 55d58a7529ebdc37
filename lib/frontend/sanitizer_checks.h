// Recognises the branches that Clang's sanitizers add in trap mode.
#pragma once

#include <summbv/finding.h>

#include <llvm/IR/IntrinsicInst.h>

namespace summbv::frontend {

/// A branch that is really a check.
struct SanitizerCheck {
  const llvm::Value* condition = nullptr;
  /// The value of the condition with which the run goes on, and where.
  bool passesIf = true;
  const llvm::BasicBlock* next = nullptr;
  FindingKind kind = FindingKind::Assertion;
  /// It is a kind of signed overflow.
  bool mayWrap = false;
  /// If this operation is decoded as `checked`, it faults in just the same cases.
  const llvm::Instruction* guarded = nullptr;
};

/// `isOptimised`: the function's code is no longer as Clang generated it.
std::optional<SanitizerCheck> sanitizerCheckAt(const llvm::Instruction& terminator, bool isOptimised);

/// The fault that a call of `llvm.trap` or `llvm.ubsantrap` stands for.
FindingKind trapKind(const llvm::IntrinsicInst& trap);

} // namespace summbv::frontend
