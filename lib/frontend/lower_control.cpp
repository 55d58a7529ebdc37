#include "frontend/constants.h"
#include "frontend/lowering.h"
#include "frontend/sanitizer_checks.h"
#include "frontend/signature.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace summbv::frontend {

Lowering::Lowering(const llvm::Function& function, Unit& unit, Resolver& resolver, Draft& draft)
    : function_(function), unit_(unit), resolver_(resolver), draft_(draft), builder_(draft),
      layout_(function.getDataLayout()), wordWidth_(layout_.getPointerSizeInBits()),
      isOptimised_(!unit.origin().source && !function.hasOptNone()) {}

void Lowering::run() {
  const llvm::DISubprogram* debug = function_.getSubprogram();
  functionLocation_ =
      debug ? resolver_.locate(debug->getFilename(), debug->getLine(), 0) : resolver_.locate({}, 0, 0);
  draft_.code.variadic = function_.isVarArg();
  draft_.code.returnsSigned = returnsSigned(function_, unit_);
  for (const llvm::BasicBlock& block : function_)
    if (auto check = sanitizerCheckAt(*block.getTerminator(), isOptimised_); check && check->guarded)
      guarded_.insert(check->guarded);

  builder_.location = functionLocation_;
  fill(draft_.addBlock(), [&] {
    lowerParameters();
    const llvm::BasicBlock& entry = function_.getEntryBlock();
    builder_.emit(jumpTo(edge(entry, entry), 0));
  });
  for (; !pending_.empty(); pending_.pop_front()) {
    const llvm::BasicBlock& block = *pending_.front();
    fill(blocks_[&block], [&] { lowerBlock(block); });
  }
}

void Lowering::lowerParameters() {
  for (const llvm::Argument& argument : function_.args()) {
    std::vector<program::Slot> pieces = newPieces(*argument.getType());
    llvm::append_range(draft_.code.parameters, pieces);
    Operands value = fromPieces(pieces, *argument.getType());
    if (llvm::Type* structure = argument.getParamByValType()) {
      Operand size =
          builder_.number(wordWidth_, static_cast<std::int64_t>(layout_.getTypeAllocSize(structure)));
      Operand copy =
          allocate(argument, size, argument.getParamAlign().value_or(layout_.getABITypeAlign(structure)));
      emitCopy(copy, value.front(), size);
      value = {copy};
    }
    values_[&argument] = value;
  }
}

void Lowering::fill(BlockId block, llvm::function_ref<void()> lower) {
  BlockId outer = std::exchange(builder_.block, block);
  try {
    lower();
  } catch (const UnsupportedConstruct& construct) {
    builder_.emit({.opcode = Opcode::Unsupported, .immediate = std::ssize(draft_.code.unsupported)});
    draft_.code.unsupported.emplace_back(construct.what());
  }
  builder_.block = outer;
}

bool Lowering::isBlockEnded() const {
  const std::vector<Instruction>& instructions = draft_.blocks[builder_.block].instructions;
  return !instructions.empty() && isTerminator(instructions.back().opcode);
}

void Lowering::lowerBlock(const llvm::BasicBlock& block) {
  builder_.location = functionLocation_;
  for (auto instruction = block.getFirstNonPHIIt(); !isBlockEnded(); ++instruction) {
    setPlace(*instruction);
    lowerDeclarations(*instruction);
    if (instruction->isTerminator())
      lowerTerminator(*instruction);
    else
      lowerInstruction(*instruction);
  }
}

void Lowering::lowerInstruction(const llvm::Instruction& instruction) {
  Operands result;
  if (const auto* local = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) return lowerLocal(*local);
  if (const auto* write = llvm::dyn_cast<llvm::StoreInst>(&instruction))
    return store(write->getPointerOperand(), write->getValueOperand());
  // There is one thread.
  if (llvm::isa<llvm::FenceInst>(instruction)) return;

  if (const auto* read = llvm::dyn_cast<llvm::LoadInst>(&instruction))
    result = load(read->getPointerOperand(), *read->getType());
  else if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
    result = lowerCall(*call);
  else if (const auto* exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction))
    result = lowerExchange(*exchange);
  else if (const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction))
    result = lowerUpdate(*update);
  else if (const auto* argument = llvm::dyn_cast<llvm::VAArgInst>(&instruction))
    result = lowerVariadicArgument(*argument);
  else
    result = lowerOperator(llvm::cast<llvm::Operator>(instruction));
  values_[&instruction] = std::move(result);
}

void Lowering::lowerTerminator(const llvm::Instruction& terminator) {
  const llvm::BasicBlock& block = *terminator.getParent();
  if (std::optional<SanitizerCheck> check = sanitizerCheckAt(terminator, isOptimised_)) {
    Operand passes = scalarOf(check->condition);
    if (!check->passesIf) passes = builder_.invert(passes);
    if (!check->guarded && passes != builder_.number(1, 1))
      builder_.emit({.opcode = Opcode::Check,
                     .checked = check->mayWrap,
                     .width = 1,
                     .a = passes,
                     .immediate = static_cast<int>(check->kind)});
    return builder_.emit(jumpTo(edge(block, *check->next), 0));
  }
  switch (terminator.getOpcode()) {
  case llvm::Instruction::Br: return lowerBranch(llvm::cast<llvm::BranchInst>(terminator));
  case llvm::Instruction::Switch: return lowerSwitch(llvm::cast<llvm::SwitchInst>(terminator));
  case llvm::Instruction::IndirectBr: return lowerComputedGoto(llvm::cast<llvm::IndirectBrInst>(terminator));
  case llvm::Instruction::Unreachable: return emitTrap(FindingKind::Assertion);
  case llvm::Instruction::Ret: {
    Operands pieces = terminator.getNumOperands() == 0 ? Operands() : toPieces(terminator.getOperand(0));
    builder_.emit({.opcode = Opcode::Return, .immediate = std::ssize(draft_.code.returns)});
    draft_.code.returns.emplace_back(pieces.begin(), pieces.end());
    return;
  }
  // Nothing in C unwinds, and the only assembly that is decoded does not jump.
  case llvm::Instruction::Invoke:
  case llvm::Instruction::CallBr: {
    Operands result = lowerCall(llvm::cast<llvm::CallBase>(terminator));
    values_[&terminator] = std::move(result);
    return builder_.emit(jumpTo(edge(block, *terminator.getSuccessor(0)), 0));
  }
  default: throw UnsupportedConstruct(std::string("the instruction '") + terminator.getOpcodeName() + "'");
  }
}

void Lowering::lowerBranch(const llvm::BranchInst& branch) {
  auto successor = [&](bool taken) { return edge(*branch.getParent(), *branch.getSuccessor(taken ? 0 : 1)); };
  if (branch.isUnconditional()) return builder_.emit(jumpTo(successor(true), 0));

  const llvm::Value* tested = branch.getCondition();
  bool sense = true;
  while (const auto* negation = llvm::dyn_cast<llvm::BinaryOperator>(tested)) {
    const auto* mask = llvm::dyn_cast<llvm::ConstantInt>(negation->getOperand(1));
    if (negation->getOpcode() != llvm::Instruction::Xor || !mask || !mask->isOne()) break;
    tested = negation->getOperand(0);
    sense = !sense;
  }
  Operand condition = scalarOf(tested);
  if (const llvm::APInt* known = builder_.numberOf(condition))
    return builder_.emit(jumpTo(successor(known->isOne() == sense), 0));
  builder_.emit(
      {.opcode = Opcode::Branch, .width = 1, .a = condition, .b = successor(sense), .c = successor(!sense)});
}

void Lowering::lowerSwitch(const llvm::SwitchInst& choice) {
  Operand value = scalarOf(choice.getCondition());
  std::vector<program::SwitchCase> cases;
  for (const auto& entry : choice.cases())
    cases.push_back({scalarOf(entry.getCaseValue()), edge(*choice.getParent(), *entry.getCaseSuccessor())});
  emitSwitch(value, std::move(cases), edge(*choice.getParent(), *choice.getDefaultDest()));
}

void Lowering::lowerComputedGoto(const llvm::IndirectBrInst& jump) {
  Operand label = scalarOf(jump.getAddress());
  std::vector<program::SwitchCase> cases;
  llvm::DenseSet<const llvm::BasicBlock*> seen;
  for (const llvm::BasicBlock* target : jump.successors())
    if (seen.insert(target).second)
      cases.push_back({builder_.like(label, static_cast<std::int64_t>(labelNumber(*target))),
                       edge(*jump.getParent(), *target)});
  BlockId nowhere = draft_.addBlock();
  fill(nowhere, [&] { emitTrap(FindingKind::OutOfBounds); });
  emitSwitch(label, std::move(cases), nowhere);
}

void Lowering::emitSwitch(Operand value, std::vector<program::SwitchCase> cases, BlockId otherwise) {
  builder_.emit({.opcode = Opcode::Switch,
                 .width = static_cast<std::uint16_t>(builder_.widthOf(value)),
                 .a = value,
                 .b = otherwise,
                 .immediate = std::ssize(draft_.code.switches)});
  draft_.code.switches.push_back(std::move(cases));
}

void Lowering::emitTrap(FindingKind kind) {
  builder_.emit({.opcode = Opcode::Trap, .immediate = static_cast<int>(kind)});
}

BlockId Lowering::edge(const llvm::BasicBlock& from, const llvm::BasicBlock& to) {
  if (auto known = edges_.find({&from, &to}); known != edges_.end()) return known->second;
  auto enter = [&] {
    auto [entry, isNew] = blocks_.try_emplace(&to);
    if (isNew) {
      entry->second = draft_.addBlock();
      pending_.push_back(&to);
    }
    return entry->second;
  };
  if (to.phis().empty()) return enter();
  BlockId moves = draft_.addBlock();
  fill(moves, [&] {
    movePhis(from, to);
    builder_.emit(jumpTo(enter(), 0));
  });
  return edges_[{&from, &to}] = moves;
}

/// All are read before any is written. The copies that this does not need are removed later.
void Lowering::movePhis(const llvm::BasicBlock& from, const llvm::BasicBlock& to) {
  llvm::SmallVector<std::pair<Register, Operand>> moves;
  for (const llvm::PHINode& phi : to.phis()) {
    if (!values_.contains(&phi)) {
      Operands registers = newRegisters(*phi.getType());
      values_[&phi] = std::move(registers);
    }
    Operands incoming = operandsOf(phi.getIncomingValueForBlock(&from));
    for (auto [target, source] : llvm::zip(values_[&phi], incoming))
      moves.emplace_back(target,
                         builder_.compute(builder_.widthOf(source), {.opcode = Opcode::Move, .a = source}));
  }
  for (auto [target, source] : moves) builder_.move(target, source);
}

void Lowering::setPlace(const llvm::Instruction& instruction) {
  const llvm::DILocation* place = instruction.getDebugLoc();
  if (!place || place->getLine() == 0 || unit_.isModel()) return;
  builder_.location = resolver_.locate(place->getFilename(), place->getLine(), place->getColumn());
  if (!countsAsCode(instruction)) return;
  LocationId line = lines_.try_emplace({place->getFile(), place->getLine()}, builder_.location).first->second;
  draft_.blocks[builder_.block].addLine(line);
}

/// Clang puts the end of a scope, and the jump that follows it, on the line of the closing brace.
bool Lowering::countsAsCode(const llvm::Instruction& instruction) const {
  if (instruction.isLifetimeStartOrEnd() || llvm::isa<llvm::UnreachableInst>(instruction)) return false;
  const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&instruction);
  if (!branch || branch->isConditional()) return true;
  const llvm::DebugLoc& place = instruction.getDebugLoc();
  return unit_.origin().facts.jumpStatements.contains({place.getLine(), place.getCol()});
}

} // namespace summbv::frontend
