// The loop over instructions, and control flow.
#include "exec/interpreter.h"

namespace summbv::exec {

using program::Opcode;
using term::Op;

void Interpreter::takeFrame() {
  frame_ = &state.frame.edit();
  registers_ = frame_->registers.data();
  constants_ = frame_->routine->constants.data();
  code_ = frame_->routine->code;
}

void Interpreter::run() {
  takeFrame();
  engine.pages.clear();
  for (bool goesOn = true; goesOn;) {
    runQuickly();
    const Instruction& instruction = code_->instructions[frame_->next];
    switch (instruction.opcode) {
    case Opcode::Call:
      call(instruction);
      goesOn = frame_->next != 0 || goOnFrom(Position::at(*frame_));
      break;
    case Opcode::Jump: goesOn = jump(instruction.b); break;
    case Opcode::Branch: goesOn = branch(instruction); break;
    case Opcode::Switch: goesOn = switchOn(instruction); break;
    case Opcode::Return: goesOn = returnFrom(instruction); break;
    default:
      if (const Value result = compute(instruction); program::hasResult(instruction.opcode))
        registers_[instruction.result] = result;
      ++frame_->next;
    }
  }
}

Value Interpreter::compare(Op op, const Instruction& instruction, bool swaps, bool negates) {
  const Value result =
      values.binary(op, values.sized(in(swaps ? instruction.b : instruction.a), instruction.width),
                    values.sized(in(swaps ? instruction.a : instruction.b), instruction.width));
  return negates ? values.bitNot(result) : result;
}

Value Interpreter::compute(const Instruction& instruction) {
  const unsigned width = instruction.width;
  const auto operand = [&](program::Operand which, unsigned as) { return values.resize(in(which), as); };
  switch (instruction.opcode) {
  case Opcode::Move: {
    const Value& value = in(instruction.a);
    return value.unset && options.unsetIsArbitrary && value.width != 0 ? madeArbitrary(value) : value;
  }
  case Opcode::Add: return binary(Op::Add, instruction);
  case Opcode::Sub: return binary(Op::Sub, instruction);
  case Opcode::Mul: return binary(Op::Mul, instruction);
  case Opcode::UDiv: return binary(Op::UDiv, instruction);
  case Opcode::SDiv: return binary(Op::SDiv, instruction);
  case Opcode::URem: return binary(Op::URem, instruction);
  case Opcode::SRem: return binary(Op::SRem, instruction);
  case Opcode::And: return binary(Op::And, instruction);
  case Opcode::Or: return binary(Op::Or, instruction);
  case Opcode::Xor: return binary(Op::Xor, instruction);
  case Opcode::Shl: return binary(Op::Shl, instruction);
  case Opcode::LShr: return binary(Op::LShr, instruction);
  case Opcode::AShr: return binary(Op::AShr, instruction);
  case Opcode::Eq: return compare(Op::Eq, instruction, false, false);
  case Opcode::Ne: return compare(Op::Eq, instruction, false, true);
  case Opcode::Ult: return compare(Op::Ult, instruction, false, false);
  case Opcode::Ule: return compare(Op::Ult, instruction, true, true);
  case Opcode::Slt: return compare(Op::Slt, instruction, false, false);
  case Opcode::Sle: return compare(Op::Slt, instruction, true, true);
  case Opcode::ZExt: return operand(instruction.a, width);
  case Opcode::SExt: return values.resize(in(instruction.a), width, true);
  case Opcode::Extract: return values.extract(in(instruction.a), instruction.immediate, width);
  case Opcode::Concat: {
    const Value high = values.sized(in(instruction.a), width - std::max(in(instruction.b).width, 1U));
    return values.concat(high, operand(instruction.b, width - high.width));
  }
  case Opcode::Select:
    return values.select(operand(instruction.a, 1), operand(instruction.b, width),
                         operand(instruction.c, width));
  case Opcode::FCompare: return compareFloats(instruction);
  case Opcode::Index: return index(instruction);
  case Opcode::Load: return values.resize(loadFor(instruction), width);
  case Opcode::Allocate: return allocateLocal(instruction);
  case Opcode::SaveStack: return word(frame_->locals.size());
  case Opcode::VariadicArguments: return frame_->variadicArguments;
  default:
    if (program::hasResult(instruction.opcode)) return floating(instruction);
    perform(instruction);
    return {};
  }
}

Value Interpreter::loadFor(const Instruction& instruction) {
  if ((in(instruction.a).origin & memory::choiceBit) != 0) settleOrigin(in(instruction.a).origin);
  if (in(instruction.a).term) splitIfScan(instruction);
  const Value pointer = offsetBy(in(instruction.a), instruction.immediate);
  const unsigned size = (instruction.width + 7) / 8;
  const Value value = options.unsetIsArbitrary ? loadArbitrary(pointer, size) : load(pointer, size);
  return value.term ? splitIfCursor(pointer, value, instruction.result) : value;
}

void Interpreter::perform(const Instruction& instruction) {
  const auto pointer = [&](program::Operand which) { return values.resize(in(which), pointerWidth()); };
  const auto kind = static_cast<FindingKind>(instruction.immediate);
  switch (instruction.opcode) {
  case Opcode::Store: {
    const Value place = offsetBy(in(instruction.a), instruction.immediate);
    const Value value = values.resize(in(instruction.b), (instruction.width + 7) / 8 * 8);
    watchForCounter(place, value);
    return store(place, value);
  }
  case Opcode::Copy:
    return copy(pointer(instruction.a), pointer(instruction.b), pointer(instruction.c),
                instruction.immediate != 0);
  case Opcode::Fill:
    return fill(pointer(instruction.a), values.resize(in(instruction.b), 8), pointer(instruction.c));
  case Opcode::BeginLifetime:
  case Opcode::EndLifetime:
    return setLifetime(in(instruction.a), instruction.opcode == Opcode::BeginLifetime);
  case Opcode::Protect: edit(in(instruction.a).origin).isReadOnly = true; return;
  case Opcode::Vacate: return seat(instruction.immediate, memory::noObject);
  case Opcode::RestoreStack:
    return releaseLocals(in(instruction.a).isPlain() ? in(instruction.a).word : frame_->locals.size());
  case Opcode::Check: {
    if (instruction.checked && !options.overflowFaults) return;
    // A check on unset bits decides nothing: the operation that it guards passes them on.
    const Value holds = values.resize(in(instruction.a), 1);
    return require(terms.bitOr(values.termOf(holds), values.unsetOf(holds)), kind, messageFor(kind));
  }
  case Opcode::Trap: return require(terms.boolean(false), kind, messageFor(kind));
  default: throw Undecided{code_->unsupported[instruction.immediate] + " is not supported"};
  }
}

Value Interpreter::allocateLocal(const Instruction& instruction) {
  const program::Local& local = code_->locals[instruction.immediate];
  const Value size = values.resize(in(instruction.a), pointerWidth());
  requireSet(size, "the size of an array");
  const Value address = allocate({.allocatedAt = local.location, .name = local.name, .size = size},
                                 local.alignment, !local.escapes && program::isConstant(instruction.a));
  if (local.seat)
    seat(*local.seat, address.origin);
  else
    frame_->locals.push_back(address.origin);
  return address;
}

void Interpreter::setLifetime(const Value& pointer, bool begins) {
  if (pointer.origin == memory::noObject || !llvm::is_contained(frame_->locals, pointer.origin)) return;
  memory::Object& object = edit(pointer.origin);
  if (options.keepsDeadLocals && !object.isLive->isFalse()) object.freedAt = locationOf(*frame_, true);
  object.isLive = terms.boolean(begins);
  object.isReadOnly &= !begins;
  object.contents = memory::Contents();
}

void Interpreter::release(ObjectId local) {
  if (local == memory::noObject) return;
  if (options.keepsDeadLocals) return setLifetime(Value::of(pointerWidth(), 0, local), false);
  engine.pages.clear();
  state.memory.remove(local);
}

void Interpreter::seat(std::size_t index, ObjectId local) {
  release(frame_->locals[index]);
  frame_->locals[index] = local;
}

void Interpreter::releaseLocals(std::size_t keep) {
  for (; frame_->locals.size() > keep; frame_->locals.pop_back()) release(frame_->locals.back());
}

Position Interpreter::moveTo(State& moved, program::BlockId target) {
  Frame& frame = moved.frame.edit();
  const std::uint32_t start = frame.routine->code->blocks[target].start;
  const std::uint32_t from = std::exchange(frame.next, start);
  const bool closesLoop = start <= from;
  if (options.onJump) options.onJump(moved, from, target);
  frame.routine->reached[target] = 1;
  if (options.onBlock) options.onBlock(moved, target);
  return closesLoop ? Position::afterLoop(frame, target) : Position::at(frame);
}

bool Interpreter::goOnFrom(Position position) {
  if (!machine_.scheduler_.mustWait(position)) [[likely]]
    return true;
  machine_.scheduler_.park(std::move(state), position);
  return false;
}

bool Interpreter::isHandedOver(State& moved, program::BlockId target) {
  if (!options.atLoop || moved.frame->routine->loopEnds[target] == 0) return false;
  engine.pages.clear();
  options.atLoop(std::move(moved));
  return true;
}

bool Interpreter::jump(program::BlockId target) {
  const Position position = moveTo(state, target);
  return !isHandedOver(state, target) && goOnFrom(position);
}

void Interpreter::sendTo(State other, program::BlockId target) {
  const Position position = moveTo(other, target);
  if (!isHandedOver(other, target)) machine_.scheduler_.park(std::move(other), position);
}

std::optional<State> Interpreter::forkOff(Term condition, bool& holds) {
  auto [yes, no] = solver.speculate(state.path, condition);
  holds = !no;
  if (!yes || !no) return std::nullopt;
  ++engine.counts.forks;
  if (engine.watchdog.limits().profile) {
    const SourceLocation place = where();
    ++engine.forksAt[{place.file, place.line}];
  }
  engine.pages.clear();
  // A simple condition splits each of the merged paths; any other is taken to tell them apart.
  const double before = state.multiplicity;
  if (condition->depth > 2) state.multiplicity = std::max(1.0, before / 2);
  engine.pathsWithoutMerging += 2 * state.multiplicity - before;
  State other = state;
  other.path = std::move(*yes);
  state.path = std::move(*no);
  if (!standsForConstant(condition)) {
    other.view = newIdentity();
    state.view = newIdentity();
  }
  takeFrame();
  engine.watchdog.spend(20 + code_->registerCount / 4);
  return other;
}

bool Interpreter::branch(const Instruction& instruction) {
  const Value& condition = in(instruction.a);
  if (condition.isPlain()) [[likely]]
    return jump(condition.word != 0 ? instruction.b : instruction.c);
  bool holds = false;
  if (std::optional<State> other = forkOff(requireSet(condition, "a branch"), holds))
    sendTo(std::move(*other), instruction.b);
  return jump(holds ? instruction.b : instruction.c);
}

bool Interpreter::switchOn(const Instruction& instruction) {
  const Value value = in(instruction.a);
  values.noteUseAsNumber(value);
  const auto& cases = code_->switches[instruction.immediate];
  if (value.isPlain()) {
    const auto match =
        std::ranges::find(cases, value.word, [&](const auto& each) { return in(each.value).word; });
    return jump(match == cases.end() ? instruction.b : match->target);
  }
  const Term selector = requireSet(value, "a switch");
  std::map<program::BlockId, Term> conditions;
  for (const auto& [constant, target] : cases) {
    Term& any = conditions.try_emplace(target, terms.boolean(false)).first->second;
    any = terms.bitOr(any, terms.eq(selector, values.termOf(in(constant))));
  }
  conditions.erase(instruction.b);
  for (const auto& [target, condition] : conditions) {
    bool holds = false;
    if (std::optional<State> other = forkOff(condition, holds)) sendTo(std::move(*other), target);
    if (holds) return jump(target);
  }
  return jump(instruction.b);
}

} // namespace summbv::exec
