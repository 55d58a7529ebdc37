// The loop over instructions, with the quick way for concrete words, and control flow.
#include "exec/interpreter.h"

#include "term/fold.h"

namespace summbv::exec {

using program::Opcode;
using term::Op;

namespace {

/// Whether an operation on words has no fault and no unset result.
template <Op op>
bool isOrdinary(const program::Instruction& instruction, Word a, Word b) {
  const unsigned width = instruction.width;
  if constexpr (op == Op::UDiv || op == Op::URem) return b != 0;
  if constexpr (op == Op::SDiv || op == Op::SRem) return b != 0 && b != term::maskOf(width);
  if constexpr (op == Op::Shl || op == Op::LShr || op == Op::AShr) return b < width;
  if (!instruction.checked) return true;
  const __int128 x = term::asSigned(a, width);
  const __int128 y = term::asSigned(b, width);
  const __int128 exact = op == Op::Add ? x + y : op == Op::Sub ? x - y : x * y;
  return exact == term::asSigned(static_cast<Word>(exact), width);
}

} // namespace

void Interpreter::takeFrame() {
  frame_ = &state.frame.edit();
  registers_ = frame_->registers.data();
  constants_ = frame_->routine->constants.data();
  code_ = frame_->routine->code;
}

template <Op op>
[[gnu::always_inline]] inline void Interpreter::compute(const Instruction& instruction) {
  const Value& a = in(instruction.a);
  const Value& b = in(instruction.b);
  if (a.isPlain() && b.isPlain() && isOrdinary<op>(instruction, a.word, b.word)) [[likely]]
    registers_[instruction.result] = {.word = term::foldBinary(op, instruction.width, a.word, b.word),
                                      .origin = memory::originOf(op, a, b),
                                      .width = instruction.width};
  else
    registers_[instruction.result] = binary(op, instruction);
}

template <Op op>
[[gnu::always_inline]] inline void Interpreter::compare(const Instruction& instruction, bool swaps,
                                                        bool negates) {
  const unsigned width = instruction.width;
  const Value& a = in(swaps ? instruction.b : instruction.a);
  const Value& b = in(swaps ? instruction.a : instruction.b);
  if (a.isPlain() && b.isPlain()) [[likely]] {
    registers_[instruction.result] = {.word = term::foldBinary(op, width, a.word, b.word) ^ negates,
                                      .width = 1};
    return;
  }
  const Value result = values.binary(op, values.sized(a, width), values.sized(b, width));
  registers_[instruction.result] = negates ? values.bitNot(result) : result;
  engine.watchdog.spend(5);
}

void Interpreter::run() {
  takeFrame();
  for (std::uint64_t count = 1;; ++count) {
    const Instruction& instruction = code_->instructions[frame_->next];
    const unsigned width = instruction.width;
    const auto set = [&](const Value& value) { registers_[instruction.result] = value; };
    // Straight-line code is accounted for when it ends.
    const auto account = [&] {
      engine.counts.instructions += count;
      engine.watchdog.spend(std::exchange(count, 0) / 2 + 1);
    };
    switch (instruction.opcode) {
    case Opcode::Move: {
      const Value& value = in(instruction.a);
      set(value.unset && options.unsetIsArbitrary && value.width != 0 ? madeArbitrary(value) : value);
      break;
    }
    case Opcode::Add: compute<Op::Add>(instruction); break;
    case Opcode::Sub: compute<Op::Sub>(instruction); break;
    case Opcode::Mul: compute<Op::Mul>(instruction); break;
    case Opcode::UDiv: compute<Op::UDiv>(instruction); break;
    case Opcode::SDiv: compute<Op::SDiv>(instruction); break;
    case Opcode::URem: compute<Op::URem>(instruction); break;
    case Opcode::SRem: compute<Op::SRem>(instruction); break;
    case Opcode::And: compute<Op::And>(instruction); break;
    case Opcode::Or: compute<Op::Or>(instruction); break;
    case Opcode::Xor: compute<Op::Xor>(instruction); break;
    case Opcode::Shl: compute<Op::Shl>(instruction); break;
    case Opcode::LShr: compute<Op::LShr>(instruction); break;
    case Opcode::AShr: compute<Op::AShr>(instruction); break;
    case Opcode::Eq: compare<Op::Eq>(instruction, false, false); break;
    case Opcode::Ne: compare<Op::Eq>(instruction, false, true); break;
    case Opcode::Ult: compare<Op::Ult>(instruction, false, false); break;
    case Opcode::Ule: compare<Op::Ult>(instruction, true, true); break;
    case Opcode::Slt: compare<Op::Slt>(instruction, false, false); break;
    case Opcode::Sle: compare<Op::Slt>(instruction, true, true); break;
    case Opcode::ZExt: set(values.resize(in(instruction.a), width, false)); break;
    case Opcode::SExt: set(values.resize(in(instruction.a), width, true)); break;
    case Opcode::Extract: set(values.extract(in(instruction.a), instruction.immediate, width)); break;
    case Opcode::Index: set(index(instruction)); break;
    case Opcode::Load: set(values.resize(loadFor(instruction), width)); break;
    case Opcode::Store:
      store(offsetBy(in(instruction.a), instruction.immediate),
            values.resize(in(instruction.b), (width + 7) / 8 * 8));
      break;
    case Opcode::Call:
      account();
      call(instruction);
      if (frame_->next == 0 && !goOnFrom(Position::at(*frame_))) return;
      continue;
    case Opcode::Jump:
      account();
      if (!jump(instruction.b)) return;
      continue;
    case Opcode::Branch:
      account();
      if (!branch(instruction)) return;
      continue;
    case Opcode::Switch:
      account();
      if (!switchOn(instruction)) return;
      continue;
    case Opcode::Return:
      account();
      if (!returnFrom(instruction)) return;
      continue;
    default: runRare(instruction); break;
    }
    ++frame_->next;
  }
}

Value Interpreter::loadFor(const Instruction& instruction) {
  const Value pointer = offsetBy(in(instruction.a), instruction.immediate);
  const Value value = load(pointer, (instruction.width + 7) / 8);
  if (!value.unset || !options.unsetIsArbitrary) return value;
  // The next read finds the same value.
  const Value arbitrary = madeArbitrary(value);
  store(pointer, arbitrary, values.hasUnset(value));
  return arbitrary;
}

void Interpreter::runRare(const Instruction& instruction) {
  const unsigned width = instruction.width;
  const auto set = [&](const Value& value) { registers_[instruction.result] = value; };
  const auto operand = [&](program::Operand which, unsigned as) { return values.resize(in(which), as); };
  const auto kind = static_cast<FindingKind>(instruction.immediate);
  switch (instruction.opcode) {
  case Opcode::Concat: {
    const Value high = values.sized(in(instruction.a), width - std::max(in(instruction.b).width, 1U));
    return set(values.concat(high, operand(instruction.b, width - high.width)));
  }
  case Opcode::Select:
    return set(values.select(operand(instruction.a, 1), operand(instruction.b, width),
                             operand(instruction.c, width)));
  case Opcode::FCompare: return set(compareFloats(instruction));
  case Opcode::Copy:
    return copy(operand(instruction.a, pointerWidth()), operand(instruction.b, pointerWidth()),
                operand(instruction.c, pointerWidth()));
  case Opcode::Fill:
    return fill(operand(instruction.a, pointerWidth()), operand(instruction.b, 8),
                operand(instruction.c, pointerWidth()));
  case Opcode::Allocate: return set(allocateLocal(instruction));
  case Opcode::BeginLifetime:
  case Opcode::EndLifetime:
    return setLifetime(in(instruction.a), instruction.opcode == Opcode::BeginLifetime);
  case Opcode::SaveStack: return set(word(frame_->locals.size()));
  case Opcode::RestoreStack:
    return releaseLocals(in(instruction.a).isPlain() ? in(instruction.a).word : frame_->locals.size());
  case Opcode::VariadicArguments: return set(frame_->variadicArguments);
  case Opcode::Check: {
    if (instruction.checked && !options.overflowFaults) return;
    // A check on unset bits decides nothing: the operation that it guards passes them on.
    const Value holds = operand(instruction.a, 1);
    if (holds.isPlain() && holds.word != 0) return;
    return require(terms.bitOr(values.termOf(holds), values.unsetOf(holds)), kind, messageFor(kind));
  }
  case Opcode::Trap: return require(terms.boolean(false), kind, messageFor(kind));
  case Opcode::Unsupported: throw Undecided{code_->unsupported[instruction.immediate] + " is not supported"};
  default: return set(floating(instruction));
  }
}

Value Interpreter::allocateLocal(const Instruction& instruction) {
  const program::Local& local = code_->locals[instruction.immediate];
  const Value size = values.resize(in(instruction.a), pointerWidth());
  requireSet(size, "the size of an array");
  const Value address = allocate({.allocatedAt = local.location, .name = local.name, .size = size},
                                 local.alignment, !local.escapes && program::isConstant(instruction.a));
  frame_->locals.push_back(address.origin);
  return address;
}

void Interpreter::setLifetime(const Value& pointer, bool begins) {
  if (!llvm::is_contained(frame_->locals, pointer.origin)) return;
  memory::Object& object = state.memory.edit(pointer.origin);
  object.isLive = terms.boolean(begins);
  object.contents = memory::Contents();
  if (options.keepsDeadLocals) object.freedAt = locationOf(*frame_, true);
}

void Interpreter::releaseLocals(std::size_t keep) {
  for (; frame_->locals.size() > keep; frame_->locals.pop_back()) {
    if (!options.keepsDeadLocals)
      state.memory.remove(frame_->locals.back());
    else if (state.memory.find(frame_->locals.back())->isLive->isTrue())
      setLifetime(Value::of(pointerWidth(), 0, frame_->locals.back()), false);
  }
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

bool Interpreter::jump(program::BlockId target) { return goOnFrom(moveTo(state, target)); }

std::optional<State> Interpreter::forkOff(Term condition, bool& holds) {
  auto [yes, no] = solver.split(state.path, condition);
  holds = !no;
  if (!yes || !no) return std::nullopt;
  ++engine.counts.forks;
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
  if (std::optional<State> other = forkOff(requireSet(condition, "a branch"), holds)) {
    const Position position = moveTo(*other, instruction.b);
    machine_.scheduler_.park(std::move(*other), position);
  }
  return jump(holds ? instruction.b : instruction.c);
}

bool Interpreter::switchOn(const Instruction& instruction) {
  const Value value = in(instruction.a);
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
    if (std::optional<State> other = forkOff(condition, holds)) {
      const Position position = moveTo(*other, target);
      machine_.scheduler_.park(std::move(*other), position);
    }
    if (holds) return jump(target);
  }
  return jump(instruction.b);
}

} // namespace summbv::exec
