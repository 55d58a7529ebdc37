// IR -> a draft, one instruction at a time. Each group of functions below has a file of its own.
#pragma once

#include "frontend/builder.h"
#include "frontend/resolver.h"
#include "frontend/shape.h"
#include "frontend/unit.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

namespace summbv::frontend {

/// The opcode for one of LLVM's binary operators.
Opcode binaryOpcode(unsigned llvmOpcode);

class Lowering {
public:
  Lowering(const llvm::Function& function, Unit& unit, Resolver& resolver, Draft& draft);

  void run();
  bool isOptimised() const { return isOptimised_; }

private:
  struct Address {
    Operand base = 0;
    std::int64_t offset = 0;
  };

  // lower_control.cpp: blocks, edges and places.
  void lowerParameters();
  void lowerBlock(const llvm::BasicBlock& block);
  void lowerInstruction(const llvm::Instruction& instruction);
  void lowerTerminator(const llvm::Instruction& terminator);
  void lowerBranch(const llvm::BranchInst& branch);
  void lowerSwitch(const llvm::SwitchInst& choice);
  void lowerComputedGoto(const llvm::IndirectBrInst& jump);
  void emitSwitch(Operand value, std::vector<program::SwitchCase> cases, BlockId otherwise);
  void emitTrap(FindingKind kind);
  BlockId edge(const llvm::BasicBlock& from, const llvm::BasicBlock& to);
  void movePhis(const llvm::BasicBlock& from, const llvm::BasicBlock& to);
  /// Runs `lower` with the builder in `block`, and ends the block if it meets something unsupported.
  void fill(BlockId block, llvm::function_ref<void()> lower);
  bool isBlockEnded() const;
  void setPlace(const llvm::Instruction& instruction);
  bool countsAsCode(const llvm::Instruction& instruction) const;

  // lower_values.cpp: operations without effects.
  Operands operandsOf(const llvm::Value* value);
  Operand scalarOf(const llvm::Value* value) { return operandsOf(value).front(); }
  /// A scalar stands for every lane.
  Operand laneOf(const llvm::Value* value, unsigned lane);
  Operands newRegisters(llvm::Type& type);
  Operands lowerConstant(const llvm::Constant& constant);
  Operands lowerOperator(const llvm::Operator& operation);
  Operand lowerLane(const llvm::Operator& operation, unsigned lane, unsigned width);
  bool isChecked(const llvm::Operator& operation) const;
  Operand lowerComparison(const llvm::ICmpInst& comparison, unsigned lane);
  Operands lowerBitCast(const llvm::Operator& cast);
  Operands lowerShuffle(const llvm::ShuffleVectorInst& shuffle);
  Operand lowerExtractElement(const llvm::Operator& extraction);
  Operands lowerInsertElement(const llvm::Operator& insertion);
  Operand isLane(Operand index, unsigned lane);
  std::size_t firstRegisterOf(llvm::Type* aggregate, llvm::ArrayRef<unsigned> indices) const;

  // lower_memory.cpp: locals, addresses and accesses.
  void lowerLocal(const llvm::AllocaInst& local);
  bool needsSeat(const llvm::AllocaInst& local);
  Operand allocate(const llvm::Value& address, Operand size, llvm::Align alignment);
  Operand scratchMemory();
  void lowerDeclarations(const llvm::Instruction& instruction);
  void lowerLifetime(const llvm::IntrinsicInst& marker);
  Operand lowerElementAddress(const llvm::GEPOperator& element, unsigned lane);
  Operand indexOf(const llvm::Value* index, unsigned lane);
  Address addressOf(const llvm::Value* pointer);
  Operands load(const llvm::Value* pointer, llvm::Type& type);
  Operands load(Address address, llvm::Type& type);
  void store(const llvm::Value* pointer, const llvm::Value* value);
  Operands lowerExchange(const llvm::AtomicCmpXchgInst& exchange);
  Operands lowerUpdate(const llvm::AtomicRMWInst& update);
  Operands lowerMaskedAccess(const llvm::IntrinsicInst& access);
  Operand lowerRelativeLoad(const llvm::IntrinsicInst& access);
  Operand lengthOf(const llvm::Value* length);
  void emitCopy(Operand to, Operand from, Operand size);

  // lower_calls.cpp: calls, variable arguments and inline assembly.
  Operands lowerCall(const llvm::CallBase& call);
  void addArgument(const llvm::CallBase& call, unsigned index, program::CallSite& site);
  unsigned stackAlignmentOf(const llvm::CallBase& call, unsigned index) const;
  void emitCall(Operand callee, program::CallSite site);
  Operand callLibrary(const std::string& name, llvm::ArrayRef<Operand> arguments, unsigned resultWidth);
  /// Between the registers of a value and the pieces in which it crosses a call.
  Operands toPieces(const llvm::Value* value);
  Operands fromPieces(llvm::ArrayRef<program::Slot> pieces, llvm::Type& type);
  std::vector<program::Slot> newPieces(llvm::Type& type);
  Operands lowerAssembly(const llvm::CallBase& call);
  void lowerVariadicStart(const llvm::Value* list);
  Operands lowerVariadicArgument(const llvm::VAArgInst& argument);

  // lower_intrinsics.cpp
  Operands lowerIntrinsic(const llvm::IntrinsicInst& call);
  Operands lowerLanewise(const llvm::IntrinsicInst& call);
  Operands lowerOverflowing(const llvm::WithOverflowInst& call);
  std::optional<Operand> lowerReduction(const llvm::IntrinsicInst& call);
  Operands lowerFrexp(const llvm::IntrinsicInst& call);

  const llvm::Function& function_;
  Unit& unit_;
  Resolver& resolver_;
  Draft& draft_;
  Builder builder_;
  const llvm::DataLayout& layout_;
  const unsigned wordWidth_;
  /// The IR is no longer as Clang generated it, and may compute poison that it never uses.
  const bool isOptimised_;
  LocationId functionLocation_ = 0;

  llvm::DenseMap<const llvm::Value*, Operands> values_;
  /// Pointers that are a constant distance from another.
  llvm::DenseMap<const llvm::Value*, Address> addresses_;
  /// The locals that are registers.
  llvm::DenseMap<const llvm::Value*, Register> promoted_;
  /// The locals that are a new object each time their scope is entered.
  llvm::DenseMap<const llvm::Value*, std::uint32_t> seats_;
  /// Found when first needed.
  std::optional<llvm::DenseSet<const llvm::BasicBlock*>> blocksInLoops_;
  /// Operations that stand in for a sanitizer's check.
  llvm::DenseSet<const llvm::Value*> guarded_;
  std::optional<Operand> scratch_;

  llvm::DenseMap<const llvm::BasicBlock*, BlockId> blocks_;
  llvm::DenseMap<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>, BlockId> edges_;
  /// A block is queued by the first edge into it, so its dominators have been lowered before it.
  std::deque<const llvm::BasicBlock*> pending_;
  llvm::DenseMap<std::pair<const llvm::DIFile*, unsigned>, LocationId> lines_;
};

} // namespace summbv::frontend
