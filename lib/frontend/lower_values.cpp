#include "frontend/constants.h"
#include "frontend/expansions.h"
#include "frontend/lowering.h"

#include <numeric>

namespace summbv::frontend {
namespace {

using Ir = llvm::Instruction;

[[noreturn]] void rejectOperator(unsigned opcode) {
  throw UnsupportedConstruct(std::string("the instruction '") + Ir::getOpcodeName(opcode) + "'");
}

} // namespace

Opcode binaryOpcode(unsigned llvmOpcode) {
  switch (llvmOpcode) {
  case Ir::Add: return Opcode::Add;
  case Ir::Sub: return Opcode::Sub;
  case Ir::Mul: return Opcode::Mul;
  case Ir::UDiv: return Opcode::UDiv;
  case Ir::SDiv: return Opcode::SDiv;
  case Ir::URem: return Opcode::URem;
  case Ir::SRem: return Opcode::SRem;
  case Ir::And: return Opcode::And;
  case Ir::Or: return Opcode::Or;
  case Ir::Xor: return Opcode::Xor;
  case Ir::Shl: return Opcode::Shl;
  case Ir::LShr: return Opcode::LShr;
  case Ir::AShr: return Opcode::AShr;
  case Ir::FAdd: return Opcode::FAdd;
  case Ir::FSub: return Opcode::FSub;
  case Ir::FMul: return Opcode::FMul;
  case Ir::FDiv: return Opcode::FDiv;
  case Ir::FRem: return Opcode::FRem;
  default: rejectOperator(llvmOpcode);
  }
}

Operands Lowering::operandsOf(const llvm::Value* value) {
  // A constant may take instructions, which are only valid in this block, so it is not remembered.
  if (const auto* constant = llvm::dyn_cast<llvm::Constant>(value)) return lowerConstant(*constant);
  auto known = values_.find(value);
  if (known == values_.end()) throw UnsupportedConstruct("an operand that is not a value");
  return known->second;
}

Operand Lowering::laneOf(const llvm::Value* value, unsigned lane) {
  if (!value->getType()->isVectorTy()) return scalarOf(value);
  if (const auto* constant = llvm::dyn_cast<llvm::Constant>(value))
    if (const llvm::Constant* element = constant->getAggregateElement(lane)) return scalarOf(element);
  return operandsOf(value)[lane];
}

Operands Lowering::newRegisters(llvm::Type& type) {
  Operands registers;
  for (unsigned width : widthsOf(type, layout_)) registers.push_back(builder_.addRegister(width));
  return registers;
}

Operands Lowering::lowerConstant(const llvm::Constant& constant) {
  llvm::Type& type = *constant.getType();
  std::size_t count = widthsOf(type, layout_).size();
  bool isScalar = !type.isAggregateType() && !type.isVectorTy();
  if (std::optional<program::Constant> value =
          isScalar ? evaluate(constant, layout_, resolver_) : std::nullopt)
    return {builder_.constant(*value)};
  if (llvm::isa<llvm::ConstantExpr>(constant)) return lowerOperator(llvm::cast<llvm::Operator>(constant));

  Operands scalars;
  for (unsigned i = 0; scalars.size() < count; ++i) {
    const llvm::Constant* element = isScalar ? nullptr : constant.getAggregateElement(i);
    if (!element) throw UnsupportedConstruct("a constant of an unknown kind");
    llvm::append_range(scalars, lowerConstant(*element));
  }
  return scalars;
}

Operands Lowering::lowerOperator(const llvm::Operator& operation) {
  auto widths = widthsOf(*operation.getType(), layout_);
  switch (operation.getOpcode()) {
  case Ir::Freeze: return operandsOf(operation.getOperand(0));
  case Ir::BitCast: return lowerBitCast(operation);
  case Ir::ExtractElement: return {lowerExtractElement(operation)};
  case Ir::InsertElement: return lowerInsertElement(operation);
  default: break;
  }
  if (const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&operation))
    return lowerShuffle(*shuffle);
  if (const auto* extraction = llvm::dyn_cast<llvm::ExtractValueInst>(&operation)) {
    const llvm::Value* aggregate = extraction->getAggregateOperand();
    std::size_t first = firstRegisterOf(aggregate->getType(), extraction->getIndices());
    return Operands(llvm::ArrayRef<Operand>(operandsOf(aggregate)).slice(first, widths.size()));
  }
  if (const auto* insertion = llvm::dyn_cast<llvm::InsertValueInst>(&operation)) {
    Operands result = operandsOf(insertion->getAggregateOperand());
    llvm::copy(operandsOf(insertion->getInsertedValueOperand()),
               result.begin() + firstRegisterOf(insertion->getType(), insertion->getIndices()));
    return result;
  }
  Operands result;
  for (auto [lane, width] : llvm::enumerate(widths)) result.push_back(lowerLane(operation, lane, width));
  return result;
}

Operand Lowering::lowerLane(const llvm::Operator& operation, unsigned lane, unsigned width) {
  auto operand = [&](unsigned index) { return laneOf(operation.getOperand(index), lane); };
  auto convert = [&](Opcode opcode) { return builder_.compute(width, {.opcode = opcode, .a = operand(0)}); };
  switch (operation.getOpcode()) {
  case Ir::Trunc:
  case Ir::ZExt:
  case Ir::PtrToInt:
  case Ir::IntToPtr: return builder_.resize(operand(0), width);
  case Ir::SExt: return builder_.resize(operand(0), width, true);
  case Ir::FPTrunc:
  case Ir::FPExt: return convert(Opcode::FConvert);
  case Ir::FPToSI: return convert(Opcode::FToSigned);
  case Ir::FPToUI: return convert(Opcode::FToUnsigned);
  case Ir::SIToFP: return convert(Opcode::SignedToF);
  case Ir::UIToFP: return convert(Opcode::UnsignedToF);
  case Ir::FNeg: return negateFloat(builder_, operand(0));
  case Ir::GetElementPtr: return lowerElementAddress(llvm::cast<llvm::GEPOperator>(operation), lane);
  case Ir::ICmp: return lowerComparison(llvm::cast<llvm::ICmpInst>(operation), lane);
  case Ir::FCmp: {
    Operand left = operand(0);
    return builder_.compareFloats(llvm::cast<llvm::FCmpInst>(operation).getPredicate(), left, operand(1));
  }
  case Ir::Select: {
    Operand condition = operand(0);
    Operand ifTrue = operandsOf(operation.getOperand(1))[lane];
    return builder_.select(condition, ifTrue, operandsOf(operation.getOperand(2))[lane]);
  }
  default: break;
  }
  Opcode opcode = binaryOpcode(operation.getOpcode());
  Operand left = operand(0);
  return builder_.binary(opcode, left, operand(1), isChecked(operation));
}

bool Lowering::isChecked(const llvm::Operator& operation) const {
  const auto* instruction = llvm::dyn_cast<Ir>(&operation);
  if (!instruction || isOptimised_ || instruction->hasMetadata(llvm::LLVMContext::MD_nosanitize))
    return false;
  // C that was compiled here has its checks from the sanitizers. Bitcode has only its flags.
  bool hasSanitizers = unit_.origin().source.has_value();
  if (instruction->isShift())
    return !hasSanitizers || guarded_.contains(instruction) || operation.getType()->isVectorTy();
  return !hasSanitizers && unit_.origin().settings.overflowChecks &&
         llvm::isa<llvm::OverflowingBinaryOperator>(instruction) && instruction->hasNoSignedWrap();
}

Operand Lowering::lowerComparison(const llvm::ICmpInst& comparison, unsigned lane) {
  Operand left = laneOf(comparison.getOperand(0), lane);
  Operand right = laneOf(comparison.getOperand(1), lane);
  if (comparison.isEquality()) {
    bool isEqual = comparison.getPredicate() == llvm::CmpInst::ICMP_EQ;
    // C widens a character or a truth value just to compare it with a constant.
    const auto* widening = llvm::dyn_cast<llvm::CastInst>(comparison.getOperand(0));
    if (llvm::isa_and_nonnull<llvm::SExtInst, llvm::ZExtInst>(widening) && builder_.numberOf(right)) {
      Operand narrow = laneOf(widening->getOperand(0), lane);
      Operand cut = builder_.resize(right, builder_.widthOf(narrow));
      if (builder_.resize(cut, builder_.widthOf(right), llvm::isa<llvm::SExtInst>(widening)) == right)
        std::tie(left, right) = std::pair(narrow, cut);
    }
    if (right == builder_.number(1, isEqual)) return left;
    return builder_.binary(isEqual ? Opcode::Eq : Opcode::Ne, left, right);
  }
  llvm::CmpInst::Predicate predicate = comparison.getPredicate();
  if (llvm::ICmpInst::isGT(predicate) || llvm::ICmpInst::isGE(predicate)) std::swap(left, right);
  if (comparison.isStrictPredicate())
    return builder_.binary(comparison.isSigned() ? Opcode::Slt : Opcode::Ult, left, right);
  return builder_.binary(comparison.isSigned() ? Opcode::Sle : Opcode::Ule, left, right);
}

Operands Lowering::lowerBitCast(const llvm::Operator& cast) {
  Operands source = operandsOf(cast.getOperand(0));
  unsigned from = builder_.widthOf(source.front());
  unsigned to = widthsOf(*cast.getType(), layout_).front();
  // Regroups as few lanes at a time as make whole lanes of the result.
  unsigned group = std::lcm(from, to) / from;
  Operands result;
  for (llvm::ArrayRef<Operand> rest = source; !rest.empty(); rest = rest.drop_front(group))
    llvm::append_range(result, builder_.split(builder_.join(rest.take_front(group)), to));
  return result;
}

Operands Lowering::lowerShuffle(const llvm::ShuffleVectorInst& shuffle) {
  Operands lanes = operandsOf(shuffle.getOperand(0));
  llvm::append_range(lanes, operandsOf(shuffle.getOperand(1)));
  Operands result;
  for (int lane : shuffle.getShuffleMask())
    result.push_back(lane < 0 ? builder_.unset(builder_.widthOf(lanes.front())) : lanes[lane]);
  return result;
}

Operand Lowering::isLane(Operand index, unsigned lane) {
  return llvm::isUIntN(builder_.widthOf(index), lane) ? builder_.binaryWith(Opcode::Eq, index, lane)
                                                      : builder_.number(1, 0);
}

Operand Lowering::lowerExtractElement(const llvm::Operator& extraction) {
  Operands lanes = operandsOf(extraction.getOperand(0));
  Operand index = scalarOf(extraction.getOperand(1));
  Operand result = builder_.unset(builder_.widthOf(lanes.front()));
  for (auto [lane, value] : llvm::enumerate(lanes))
    result = builder_.select(isLane(index, lane), value, result);
  return result;
}

Operands Lowering::lowerInsertElement(const llvm::Operator& insertion) {
  Operands lanes = operandsOf(insertion.getOperand(0));
  Operand inserted = scalarOf(insertion.getOperand(1));
  Operand index = scalarOf(insertion.getOperand(2));
  for (auto [lane, value] : llvm::enumerate(lanes))
    value = builder_.select(isLane(index, lane), inserted, value);
  return lanes;
}

std::size_t Lowering::firstRegisterOf(llvm::Type* aggregate, llvm::ArrayRef<unsigned> indices) const {
  std::size_t first = 0;
  for (unsigned index : indices) {
    for (unsigned before = 0; before < index; ++before)
      first += widthsOf(*llvm::ExtractValueInst::getIndexedType(aggregate, before), layout_).size();
    aggregate = llvm::ExtractValueInst::getIndexedType(aggregate, index);
  }
  return first;
}

} // namespace summbv::frontend
