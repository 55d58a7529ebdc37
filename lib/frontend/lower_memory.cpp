#include "frontend/constants.h"
#include "frontend/expansions.h"
#include "frontend/lifetime_marks.h"
#include "frontend/locals.h"
#include "frontend/lowering.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>

namespace summbv::frontend {
namespace {

constexpr unsigned scratchSize = 16;

/// Clang names the conversions that it applies to an index on its own account.
bool isImplicitTruncation(const llvm::Value& index) {
  return llvm::isa<llvm::TruncInst>(index) &&
         (index.getName().starts_with("idxprom") || index.getName().starts_with("idx.ext"));
}

Operand applyUpdate(Builder& builder, llvm::AtomicRMWInst::BinOp operation, Operand old, Operand value) {
  using Update = llvm::AtomicRMWInst;
  unsigned width = builder.widthOf(old);
  switch (operation) {
  case Update::Xchg: return value;
  case Update::Add: return builder.binary(Opcode::Add, old, value);
  case Update::Sub: return builder.binary(Opcode::Sub, old, value);
  case Update::And: return builder.binary(Opcode::And, old, value);
  case Update::Nand: return builder.invert(builder.binary(Opcode::And, old, value));
  case Update::Or: return builder.binary(Opcode::Or, old, value);
  case Update::Xor: return builder.binary(Opcode::Xor, old, value);
  case Update::FAdd: return builder.binary(Opcode::FAdd, old, value);
  case Update::FSub: return builder.binary(Opcode::FSub, old, value);
  case Update::Max: return *expandIntegerIntrinsic(builder, llvm::Intrinsic::smax, {old, value}, width);
  case Update::Min: return *expandIntegerIntrinsic(builder, llvm::Intrinsic::smin, {old, value}, width);
  case Update::UMax: return *expandIntegerIntrinsic(builder, llvm::Intrinsic::umax, {old, value}, width);
  case Update::UMin: return *expandIntegerIntrinsic(builder, llvm::Intrinsic::umin, {old, value}, width);
  case Update::FMax: return *expandFloatIntrinsic(builder, llvm::Intrinsic::maxnum, {old, value}, width);
  case Update::FMin: return *expandFloatIntrinsic(builder, llvm::Intrinsic::minnum, {old, value}, width);
  default:
    throw UnsupportedConstruct("the atomic operation '" + Update::getOperationName(operation).str() + "'");
  }
}

/// The `target` of `trunc (sub (ptrtoint target), (ptrtoint table))`, where x86 needs no `trunc`.
const llvm::Constant* relativeTarget(const llvm::Constant* entry) {
  constexpr unsigned layers[] = {llvm::Instruction::Trunc, llvm::Instruction::Sub,
                                 llvm::Instruction::PtrToInt};
  for (unsigned opcode : layers)
    if (llvm::Operator::getOpcode(entry) == opcode) entry = llvm::cast<llvm::Constant>(entry->getOperand(0));
  if (!entry->getType()->isPointerTy()) throw UnsupportedConstruct("a relative table of an unknown form");
  return entry;
}

bool beginsObject(const llvm::IntrinsicInst& marker) {
  return marker.getIntrinsicID() == llvm::Intrinsic::lifetime_start &&
         !marker.getMetadata(sameObjectMetadata);
}

llvm::DenseSet<const llvm::BasicBlock*> blocksInLoops(const llvm::Function& function) {
  llvm::DenseSet<const llvm::BasicBlock*> blocks;
  for (auto component = llvm::scc_begin(&function); !component.isAtEnd(); ++component)
    if (component.hasCycle()) blocks.insert(component->begin(), component->end());
  return blocks;
}

} // namespace

void Lowering::lowerLocal(const llvm::AllocaInst& local) {
  llvm::Type& type = *local.getAllocatedType();
  // A temporary would hold a block for longer than the program does. Only debug information tells one.
  const bool isTemporary =
      unit_.origin().source && local.getFunction()->getSubprogram() && !variableAt(local);
  const bool mustStay = unit_.origin().settings.pointersInMemory && !isTemporary &&
                        (type.isPointerTy() || type.isIntegerTy(wordWidth_));
  if (fitsRegister(local) && !mustStay) {
    const llvm::DILocalVariable* variable = variableAt(local);
    const std::uint16_t width = widthsOf(type, layout_).front();
    const Register index = promoted_[&local] = builder_.addRegister(width, variable != nullptr);
    if (variable)
      draft_.code.variables.push_back(
          {{index, width},
           variable->getName().str(),
           type.isIntegerTy(),
           type.isIntegerTy() && unit_.types().get(variable->getType()).isSigned});
    return;
  }
  if (type.isScalableTy()) throw UnsupportedConstruct("a scalable vector");
  if (needsSeat(local)) {
    seats_[&local] = draft_.code.seatCount++;
    values_[&local] = {builder_.addRegister(wordWidth_)};
    return;
  }
  llvm::APInt elementSize(wordWidth_, layout_.getTypeAllocSize(&type));
  Operand count = lengthOf(local.getArraySize());
  Operand size = count;
  // A size that overflows stays too large to allocate.
  if (const llvm::APInt* known = builder_.numberOf(count)) {
    size = builder_.number(known->umul_sat(elementSize));
  } else if (!elementSize.isOne()) {
    auto [product, overflows] =
        expandOverflowing(builder_, Opcode::Mul, false, count, builder_.number(elementSize));
    size = builder_.select(overflows, builder_.like(count, -1), product);
  }
  Operand address = allocate(local, size, local.getAlign());
  values_[&local] = {address};
}

/// Whether a pointer from one turn of a loop could be used in the next. Optimised code moves addresses out of
/// loops.
bool Lowering::needsSeat(const llvm::AllocaInst& local) {
  if (isOptimised_ || !local.isStaticAlloca()) return false;
  if (!blocksInLoops_) blocksInLoops_ = blocksInLoops(function_);
  const auto beginsInLoop = [&](const llvm::User* user) {
    const auto* marker = llvm::dyn_cast<llvm::IntrinsicInst>(user);
    return marker && beginsObject(*marker) && blocksInLoops_->contains(marker->getParent());
  };
  return llvm::any_of(local.users(), beginsInLoop) && mayBeKept(local);
}

Operand Lowering::allocate(const llvm::Value& address, Operand size, llvm::Align alignment) {
  program::Local local{.alignment = static_cast<std::uint32_t>(alignment.value()),
                       .location = builder_.location,
                       .escapes = mayEscape(address)};
  if (const llvm::DILocalVariable* variable = variableAt(address)) {
    local.name = variable->getName();
    local.type = &unit_.types().get(variable->getType());
    local.location = resolver_.locate(variable->getFilename(), variable->getLine(), 0);
  }
  draft_.code.locals.push_back(std::move(local));
  return builder_.compute(
      wordWidth_, {.opcode = Opcode::Allocate, .a = size, .immediate = std::ssize(draft_.code.locals) - 1});
}

/// A small local that is allocated once, on entry.
Operand Lowering::scratchMemory() {
  if (scratch_) return *scratch_;
  scratch_ = builder_.addRegister(wordWidth_);
  std::vector<Instruction>& entry = draft_.blocks.front().instructions;
  entry.insert(entry.begin(), {.opcode = Opcode::Allocate,
                               .width = static_cast<std::uint16_t>(wordWidth_),
                               .result = *scratch_,
                               .a = builder_.number(wordWidth_, scratchSize),
                               .location = functionLocation_,
                               .immediate = std::ssize(draft_.code.locals)});
  draft_.code.locals.push_back({.alignment = scratchSize, .location = functionLocation_});
  return *scratch_;
}

/// A variable is unset each time its declaration is reached. Lifetime markers say so too, but not
/// in a block with a label, nor in unoptimised bitcode.
void Lowering::lowerDeclarations(const llvm::Instruction& instruction) {
  if (isOptimised_) return;
  for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
    if (record.getType() != llvm::DbgVariableRecord::LocationType::Declare) continue;
    // These are declared after they have been given their value.
    if (record.getVariable()->isParameter() || record.getVariable()->isArtificial()) continue;
    if (auto variable = promoted_.find(record.getAddress()); variable != promoted_.end())
      builder_.move(variable->second, builder_.unset(builder_.widthOf(variable->second)));
  }
}

void Lowering::lowerLifetime(const llvm::IntrinsicInst& marker) {
  const llvm::Value* local = marker.getArgOperand(1)->stripPointerCasts();
  if (auto variable = promoted_.find(local); variable != promoted_.end())
    return builder_.move(variable->second, builder_.unset(builder_.widthOf(variable->second)));
  if (!llvm::isa<llvm::AllocaInst>(local)) return;
  bool begins = marker.getIntrinsicID() == llvm::Intrinsic::lifetime_start;
  const auto seat = seats_.find(local);
  if (seat != seats_.end() && !begins)
    return builder_.emit({.opcode = Opcode::Vacate, .immediate = seat->second});
  if (seat != seats_.end() && beginsObject(marker)) {
    const auto& variable = llvm::cast<llvm::AllocaInst>(*local);
    const llvm::APInt size(wordWidth_, variable.getAllocationSize(layout_).value());
    builder_.move(scalarOf(local), allocate(variable, builder_.number(size), variable.getAlign()));
    draft_.code.locals.back().seat = seat->second;
    return;
  }
  builder_.emit({.opcode = begins ? Opcode::BeginLifetime : Opcode::EndLifetime, .a = scalarOf(local)});
}

Operand Lowering::lowerElementAddress(const llvm::GEPOperator& element, unsigned lane) {
  Displacement displacement = displacementOf(element, layout_);
  const llvm::Value* pointer = element.getPointerOperand();
  Address address{laneOf(pointer, lane), displacement.offset};
  if (auto inner = addresses_.find(pointer);
      inner != addresses_.end() && llvm::isInt<32>(inner->second.offset + address.offset))
    address = {inner->second.base, inner->second.offset + address.offset};
  for (const Displacement::Term& term : displacement.terms)
    address.base = builder_.index(address.base, indexOf(term.index, lane), term.scale);
  // An access adds the offset with no check, so it must be too short to take a pointer all the way round.
  if (llvm::isa<llvm::Instruction>(element) && !element.getType()->isVectorTy() &&
      llvm::isInt<31>(address.offset))
    addresses_[&element] = address;
  // If only loads and stores use the address, they take the offset and this instruction is removed.
  return builder_.index(address.base, builder_.number(wordWidth_, address.offset), 1);
}

/// The index as the source computed it, before Clang cut it down to a word.
Operand Lowering::indexOf(const llvm::Value* index, unsigned lane) {
  const auto* instruction = llvm::dyn_cast<llvm::Instruction>(index);
  if (isOptimised_ || !instruction) return laneOf(index, lane);
  if (isImplicitTruncation(*index)) return laneOf(instruction->getOperand(0), lane);
  bool isNegation =
      instruction->getOpcode() == llvm::Instruction::Sub && index->getName().starts_with("idx.neg");
  if (isNegation && isImplicitTruncation(*instruction->getOperand(1)))
    return builder_.negate(indexOf(instruction->getOperand(1), lane));
  return laneOf(index, lane);
}

Lowering::Address Lowering::addressOf(const llvm::Value* pointer) {
  auto known = addresses_.find(pointer);
  return known == addresses_.end() ? Address{scalarOf(pointer)} : known->second;
}

Operands Lowering::load(const llvm::Value* pointer, llvm::Type& type) {
  auto variable = promoted_.find(pointer);
  if (variable == promoted_.end()) return load(addressOf(pointer), type);
  return {
      builder_.compute(builder_.widthOf(variable->second), {.opcode = Opcode::Move, .a = variable->second})};
}

Operands Lowering::load(Address address, llvm::Type& type) {
  Operands result;
  for (const Leaf& leaf : leavesOf(type, layout_)) {
    Leaf stored = leaf.inMemory();
    for (unsigned lane = 0; lane < stored.lanes; ++lane)
      llvm::append_range(
          result,
          builder_.split(builder_.load(address.base, address.offset + stored.offsetOf(lane), stored.width),
                         leaf.width));
  }
  return result;
}

void Lowering::store(const llvm::Value* pointer, const llvm::Value* value) {
  Operands scalars = operandsOf(value);
  if (auto variable = promoted_.find(pointer); variable != promoted_.end())
    return builder_.move(variable->second, scalars.front());
  Address address = addressOf(pointer);
  llvm::ArrayRef<Operand> rest = scalars;
  for (const Leaf& leaf : leavesOf(*value->getType(), layout_)) {
    Leaf stored = leaf.inMemory();
    unsigned group = leaf.lanes / stored.lanes;
    for (unsigned lane = 0; lane < stored.lanes; ++lane, rest = rest.drop_front(group))
      builder_.store(address.base, address.offset + stored.offsetOf(lane),
                     builder_.join(rest.take_front(group)));
  }
}

Operands Lowering::lowerExchange(const llvm::AtomicCmpXchgInst& exchange) {
  Address address = addressOf(exchange.getPointerOperand());
  Operand old = load(address, *exchange.getNewValOperand()->getType()).front();
  Operand matches = builder_.binary(Opcode::Eq, old, scalarOf(exchange.getCompareOperand()));
  builder_.store(address.base, address.offset,
                 builder_.select(matches, scalarOf(exchange.getNewValOperand()), old));
  return {old, matches};
}

Operands Lowering::lowerUpdate(const llvm::AtomicRMWInst& update) {
  if (update.getType()->isVectorTy()) throw UnsupportedConstruct("an atomic operation on a vector");
  Address address = addressOf(update.getPointerOperand());
  Operand old = load(address, *update.getType()).front();
  builder_.store(address.base, address.offset,
                 applyUpdate(builder_, update.getOperation(), old, scalarOf(update.getValOperand())));
  return {old};
}

/// A lane that is masked off goes to scratch memory, so that it cannot fault.
Operands Lowering::lowerMaskedAccess(const llvm::IntrinsicInst& access) {
  bool isStore = access.getType()->isVoidTy();
  const llvm::Value* pointers = access.getArgOperand(isStore ? 1 : 0);
  const llvm::Value* mask = access.getArgOperand(isStore ? 3 : 2);
  // What is stored, or what a load gives for the lanes that are off.
  const llvm::Value* values = access.getArgOperand(isStore ? 0 : 3);
  Leaf vector = leavesOf(*values->getType(), layout_).front();
  if (vector.width % 8 != 0 || vector.width > scratchSize * 8)
    throw UnsupportedConstruct("a masked access to odd lanes");

  Operands result;
  for (unsigned lane = 0; lane < vector.lanes; ++lane) {
    Operand pointer = laneOf(pointers, lane);
    if (!pointers->getType()->isVectorTy())
      pointer = builder_.index(pointer, builder_.like(pointer, lane), vector.width / 8);
    Operand isOn = laneOf(mask, lane);
    pointer = builder_.select(isOn, pointer, scratchMemory());
    Operand value = laneOf(values, lane);
    if (isStore)
      builder_.store(pointer, 0, value);
    else
      result.push_back(builder_.select(isOn, builder_.load(pointer, 0, vector.width), value));
  }
  return result;
}

/// Such a table holds distances between objects, which have no meaning here. So the entry is selected.
Operand Lowering::lowerRelativeLoad(const llvm::IntrinsicInst& access) {
  const auto* table = llvm::dyn_cast<llvm::GlobalVariable>(access.getArgOperand(0));
  if (!table || !table->isConstant() || !table->hasInitializer())
    throw UnsupportedConstruct("a relative table that is not a constant");
  Operand offset = scalarOf(access.getArgOperand(1));
  Operand result = builder_.unset(wordWidth_);
  Operand isInside = builder_.number(1, 0);
  for (unsigned i = 0; const llvm::Constant* entry = table->getInitializer()->getAggregateElement(i); ++i) {
    Operand isThis = builder_.binaryWith(Opcode::Eq, offset, 4 * i);
    result = builder_.select(isThis, scalarOf(relativeTarget(entry)), result);
    isInside = builder_.binary(Opcode::Or, isInside, isThis);
  }
  builder_.emit({.opcode = Opcode::Check,
                 .width = 1,
                 .a = isInside,
                 .immediate = static_cast<int>(FindingKind::OutOfBounds)});
  return result;
}

/// As a word. One that does not fit becomes the largest.
Operand Lowering::lengthOf(const llvm::Value* length) {
  Operand value = scalarOf(length);
  Operand word = builder_.resize(value, wordWidth_);
  if (builder_.widthOf(value) <= wordWidth_) return word;
  Operand fits = builder_.binary(Opcode::Eq, value, builder_.resize(word, builder_.widthOf(value)));
  return builder_.select(fits, word, builder_.like(word, -1));
}

void Lowering::emitCopy(Operand to, Operand from, Operand size) {
  builder_.emit({.opcode = Opcode::Copy, .a = to, .b = from, .c = size});
}

} // namespace summbv::frontend
