// Runs concrete code. The meaning of each operation is the one that terms have, in term/fold.h.
#include "exec/interpreter.h"

#include "term/fold.h"

// Elsewhere, the length of a stint bounds the stack.
#if __has_cpp_attribute(clang::musttail)
#define SUMMBV_GO_ON [[clang::musttail]] return
#else
#define SUMMBV_GO_ON return
#endif

namespace summbv::exec {

using program::Opcode;
using term::Op;

struct Stint {
  memory::PageCache& pages;
  memory::Memory& memory;
  std::uint8_t* reached;
  /// Jumps to instructions before this one, and in loops that end before it, meet no other state.
  std::uint32_t horizon;
  bool stopsAtLoops;
  /// Instructions up to the last jump.
  std::int64_t count;
};

namespace {

constexpr std::int64_t longestStint = 20'000;

using Step = const QuickStep*;
/// False if its page is not at hand, or a value is not a concrete word.
using Access = bool (*)(Step, const Value& pointer, Value* registers, Stint&);

[[gnu::always_inline]] inline Value& registerAt(Value* registers, Word offset) {
  return *std::bit_cast<Value*>(std::bit_cast<std::uintptr_t>(registers) + offset);
}

Step giveBack(Step step, Value* /*registers*/, Stint& /*stint*/) { return step; }

/// The step that a jump leads to, or null if another state may want its turn there.
[[gnu::always_inline]] inline Step landing(Step jump, bool holds, Stint& stint) {
  const Step target = jump + jump->distances[holds];
  if (target->reach >= stint.horizon || stint.count > longestStint ||
      (stint.stopsAtLoops && target->headsLoop))
    return nullptr;
  stint.count += jump->place + 1;
  stint.reached[target->block] = 1;
  return target;
}

/// Two calls, so that the host predicts the branch, and does not wait for its condition.
[[gnu::always_inline]] inline Step landingFor(Step jump, Word condition, Stint& stint) {
  if (condition != 0) [[likely]]
    return landing(jump, true, stint);
  return landing(jump, false, stint);
}

/// Whether an operation on words has no fault and no unset result.
template <Op op, bool isChecked>
bool isOrdinary(unsigned width, Word a, Word b) {
  if constexpr (op == Op::UDiv || op == Op::URem) return b != 0;
  if constexpr (op == Op::SDiv || op == Op::SRem) return b != 0 && b != term::maskOf(width);
  if constexpr (op == Op::Shl || op == Op::LShr || op == Op::AShr) return b < width;
  if constexpr (!isChecked) return true;
  const __int128 x = term::asSigned(a, width);
  const __int128 y = term::asSigned(b, width);
  const __int128 exact = op == Op::Add ? x + y : op == Op::Sub ? x - y : x * y;
  return exact == term::asSigned(static_cast<Word>(exact), width);
}

/// Such a step from such a pointer cannot overflow its offset, in either data model.
bool staysNear(const Value& pointer, Word bytes) {
  constexpr Word near = Word{1} << 29;
  return ((pointer.word - pointer.origin * memory::addressUnit + near) | (bytes + near)) < 2 * near;
}

Word offsetOf(Step access, const Value& pointer) {
  return pointer.word + access->immediate - pointer.origin * memory::addressUnit;
}

/// The handlers for instructions whose operands are constants or not, as given.
template <bool isFirstConstant, bool isSecondConstant>
struct Handlers {
  template <bool isConstant>
  [[gnu::always_inline]] static Value in(const QuickStep::Operand& operand, Value* registers) {
    if constexpr (isConstant) return {.word = operand.word, .origin = operand.origin, .width = operand.width};
    return registerAt(registers, operand.word);
  }
  [[gnu::always_inline]] static Value first(Step step, Value* registers) {
    return in<isFirstConstant>(step->a, registers);
  }
  [[gnu::always_inline]] static Value second(Step step, Value* registers) {
    return in<isSecondConstant>(step->b, registers);
  }
  [[gnu::always_inline]] static void set(Step step, Value* registers, Word word, unsigned width,
                                         memory::Origin origin = memory::noObject) {
    registerAt(registers, step->result) = {.word = word, .origin = origin, .width = width};
  }

  template <Op op, bool isChecked = false>
  static Step compute(Step step, Value* registers, Stint& stint) {
    const Value a = first(step, registers);
    const Value b = second(step, registers);
    if (!a.isPlain() || !b.isPlain() || !isOrdinary<op, isChecked>(step->width, a.word, b.word)) return step;
    const memory::Origin origin = memory::originOf(op, a, b);
    // `Values` must see each number that is made from an address.
    const bool isOffset = op == Op::Add
                              ? origin != memory::noObject
                              : op == Op::Sub && (b.origin == memory::noObject || a.origin == b.origin);
    if ((a.origin | b.origin) != memory::noObject && !isOffset) return step;
    set(step, registers, term::foldBinary(op, step->width, a.word, b.word), step->width, origin);
    SUMMBV_GO_ON step[1].run(step + 1, registers, stint);
  }

  /// Its `immediate` says whether it is negated. It runs the branch that follows it, if that is on its
  /// result.
  template <Op op, bool swaps, bool branches>
  static Step compare(Step step, Value* registers, Stint& stint) {
    const Value a = first(step, registers);
    const Value b = second(step, registers);
    if (!a.isPlain() || !b.isPlain()) return step;
    // `Values` must see an address that is compared with a number.
    if (a.origin != b.origin && std::min(a.origin, b.origin) == memory::noObject && a.word != 0 &&
        b.word != 0)
      return step;
    const Word holds =
        term::foldBinary(op, step->width, swaps ? b.word : a.word, swaps ? a.word : b.word) ^ step->immediate;
    set(step, registers, holds, 1);
    const Step next = branches ? landingFor(step + 1, holds, stint) : step + 1;
    if (!next) return step + 1;
    SUMMBV_GO_ON next->run(next, registers, stint);
  }

  template <bool isSigned>
  static Step convert(Step step, Value* registers, Stint& stint) {
    const Value a = first(step, registers);
    if (!a.isPlain() || a.origin != memory::noObject) return step;
    set(step, registers,
        (isSigned ? term::asSigned(a.word, a.width) : a.word >> step->immediate) & term::maskOf(step->width),
        step->width);
    SUMMBV_GO_ON step[1].run(step + 1, registers, stint);
  }

  static Step move(Step step, Value* registers, Stint& stint) {
    const Value a = first(step, registers);
    if (!a.isPlain()) return step;
    set(step, registers, a.word, a.width, a.origin);
    SUMMBV_GO_ON step[1].run(step + 1, registers, stint);
  }

  /// It tries the access that follows it, if that is through its result.
  template <Access tryAccess = nullptr>
  static Step index(Step step, Value* registers, Stint& stint) {
    const Value a = first(step, registers);
    const Value b = second(step, registers);
    std::int64_t bytes = 0;
    if (!a.isPlain() || !b.isPlain() || a.origin == memory::noObject ||
        __builtin_mul_overflow(term::asSigned(b.word, b.width), step->immediate, &bytes) ||
        !staysNear(a, bytes))
      return step;
    const Value pointer = Value::of(a.width, a.word + bytes, a.origin);
    set(step, registers, pointer.word, pointer.width, pointer.origin);
    if constexpr (tryAccess != nullptr)
      if (tryAccess(step + 1, pointer, registers, stint)) [[likely]]
        SUMMBV_GO_ON step[2].run(step + 2, registers, stint);
    SUMMBV_GO_ON step[1].run(step + 1, registers, stint);
  }

  /// Kept apart, so that an access which finds its page saves none of the host's registers.
  template <bool writes>
  [[gnu::noinline]] static Step fetch(Step step, Value* registers, Stint& stint) {
    const Value a = first(step, registers);
    const Word offset = offsetOf(step, a);
    const unsigned size = step->width / 8;
    const bool isFetched = writes ? !stint.pages.findOwn(a.origin, offset, size) &&
                                        stint.pages.fetchOwn(stint.memory, a.origin, offset, size)
                                  : !stint.pages.find(a.origin, offset, size) &&
                                        stint.pages.fetch(stint.memory, a.origin, offset, size);
    if (!isFetched) return step;
    SUMMBV_GO_ON step->run(step, registers, stint);
  }

  template <unsigned size>
  [[gnu::always_inline]] static bool tryLoad(Step step, const Value& pointer, Value* registers,
                                             Stint& stint) {
    const Word offset = offsetOf(step, pointer);
    const memory::Page* page = stint.pages.find(pointer.origin, offset, size);
    return page && page->readConcrete(offset % memory::Page::size, size, registerAt(registers, step->result));
  }

  template <unsigned size>
  [[gnu::always_inline]] static bool tryStore(Step step, const Value& pointer, Value* registers,
                                              Stint& stint) {
    const Value b = second(step, registers);
    const Word offset = offsetOf(step, pointer);
    memory::Page* page = stint.pages.findOwn(pointer.origin, offset, size);
    if (!page || !b.isPlain() || b.origin != memory::noObject || b.width != 8 * size) return false;
    page->writePlain(offset % memory::Page::size, size, b.word);
    return true;
  }

  template <Access tryAccess, bool writes>
  static Step access(Step step, Value* registers, Stint& stint) {
    const Value a = first(step, registers);
    if (!a.isPlain() || (writes && !second(step, registers).isPlain())) return step;
    if (!tryAccess(step, a, registers, stint)) SUMMBV_GO_ON fetch<writes>(step, registers, stint);
    SUMMBV_GO_ON step[1].run(step + 1, registers, stint);
  }

  static Step check(Step step, Value* registers, Stint& stint) {
    const Value a = first(step, registers);
    if (!a.isPlain() || a.word == 0) return step;
    SUMMBV_GO_ON step[1].run(step + 1, registers, stint);
  }

  /// A jump is a branch on the constant 0.
  static Step branch(Step step, Value* registers, Stint& stint) {
    const Value a = first(step, registers);
    const Step next = a.isPlain() ? landingFor(step, a.word, stint) : nullptr;
    if (!next) return step;
    SUMMBV_GO_ON next->run(next, registers, stint);
  }

  template <Op op>
  static QuickStep::Handler sum(bool isChecked) {
    return isChecked ? compute<op, true> : compute<op>;
  }

  template <Op op, bool swaps = false>
  static QuickStep::Handler comparison(bool branches) {
    return branches ? compare<op, swaps, true> : compare<op, swaps, false>;
  }

  /// For the access itself, or else for the index before it, which has the operands of `Indexer`.
  template <class Indexer, unsigned size = 1>
  static QuickStep::Handler accessOf(const program::Instruction& instruction) {
    const bool writes = instruction.opcode == Opcode::Store;
    if constexpr (size > sizeof(Word))
      return nullptr;
    else if (instruction.width != 8 * size)
      return accessOf<Indexer, 2 * size>(instruction);
    else if constexpr (std::is_void_v<Indexer>)
      return writes ? access<tryStore<size>, true> : access<tryLoad<size>, false>;
    else {
      constexpr std::array<QuickStep::Handler, 2> handlers{Indexer::template index<tryLoad<size>>,
                                                           Indexer::template index<tryStore<size>>};
      return handlers[writes];
    }
  }

  static QuickStep::Handler indexOf(const program::Instruction& instruction, const Routine& routine) {
    const program::Instruction& next = (&instruction)[1];
    if ((next.opcode != Opcode::Load && next.opcode != Opcode::Store) || next.a != instruction.result)
      return index<>;
    const bool storesConstant = next.opcode == Opcode::Store && program::isConstant(next.b);
    if (storesConstant && !routine.constants[next.b & ~program::constantBit].isPlain()) return index<>;
    const QuickStep::Handler both = storesConstant
                                        ? Handlers<false, true>::template accessOf<Handlers>(next)
                                        : Handlers<false, false>::template accessOf<Handlers>(next);
    return both ? both : index<>;
  }

  static QuickStep::Handler of(const program::Instruction& instruction, const Routine& routine,
                               bool branches) {
    switch (instruction.opcode) {
    case Opcode::Move: return move;
    case Opcode::Add: return sum<Op::Add>(instruction.checked);
    case Opcode::Sub: return sum<Op::Sub>(instruction.checked);
    case Opcode::Mul: return sum<Op::Mul>(instruction.checked);
    case Opcode::UDiv: return compute<Op::UDiv>;
    case Opcode::SDiv: return compute<Op::SDiv>;
    case Opcode::URem: return compute<Op::URem>;
    case Opcode::SRem: return compute<Op::SRem>;
    case Opcode::And: return compute<Op::And>;
    case Opcode::Or: return compute<Op::Or>;
    case Opcode::Xor: return compute<Op::Xor>;
    case Opcode::Shl: return compute<Op::Shl>;
    case Opcode::LShr: return compute<Op::LShr>;
    case Opcode::AShr: return compute<Op::AShr>;
    case Opcode::Eq:
    case Opcode::Ne: return comparison<Op::Eq>(branches);
    case Opcode::Ult: return comparison<Op::Ult>(branches);
    case Opcode::Ule: return comparison<Op::Ult, true>(branches);
    case Opcode::Slt: return comparison<Op::Slt>(branches);
    case Opcode::Sle: return comparison<Op::Slt, true>(branches);
    case Opcode::ZExt:
    case Opcode::Extract: return convert<false>;
    case Opcode::SExt: return convert<true>;
    case Opcode::Index: return indexOf(instruction, routine);
    case Opcode::Load:
    case Opcode::Store: return accessOf<void>(instruction);
    case Opcode::Check: return check;
    case Opcode::Jump:
    case Opcode::Branch: return branch;
    default: return nullptr;
    }
  }
};

/// Fills in what depends on the instruction alone.
QuickStep quickStepOf(const program::Instruction& instruction, const Routine& routine) {
  const Opcode opcode = instruction.opcode;
  QuickStep step{.immediate = instruction.immediate,
                 .result = static_cast<std::uint32_t>(instruction.result * sizeof(Value)),
                 .width = instruction.width};
  if ((opcode >= Opcode::Eq && opcode <= Opcode::Sle) || opcode == Opcode::ZExt)
    step.immediate = opcode == Opcode::Ne || opcode == Opcode::Ule || opcode == Opcode::Sle;

  bool isQuick = instruction.width <= term::wordWidth;
  // Gives whether it is a constant. One that the instruction does not have counts as one.
  const auto take = [&](unsigned position, program::Operand operand, QuickStep::Operand& taken) {
    if (position >= program::operandCount(opcode)) return true;
    taken.word = Word{operand} * sizeof(Value);
    if (!program::isConstant(operand)) return false;
    const Value& value = routine.constants[operand & ~program::constantBit];
    taken = {value.word, value.origin, value.width};
    isQuick &= value.isPlain();
    return true;
  };
  const bool isFirstConstant = take(0, instruction.a, step.a);
  const bool isSecondConstant = take(1, instruction.b, step.b);
  const program::Instruction* next = &instruction + 1;
  const bool branches =
      !program::isTerminator(opcode) && next->opcode == Opcode::Branch && next->a == instruction.result;
  constexpr std::array handlers{Handlers<false, false>::of, Handlers<false, true>::of,
                                Handlers<true, false>::of, Handlers<true, true>::of};
  if (isQuick) step.run = handlers[2 * isFirstConstant + isSecondConstant](instruction, routine, branches);
  if (!step.run) step.run = giveBack;
  return step;
}

} // namespace

std::vector<QuickStep> quickStepsOf(const program::Code& code, const Routine& routine) {
  std::vector<QuickStep> steps;
  steps.reserve(code.instructions.size());
  for (program::BlockId block = 0; block < code.blocks.size(); ++block) {
    for (const auto& [place, instruction] : llvm::enumerate(code.instructionsOf(block))) {
      const auto distanceTo = [&](program::BlockId target) {
        return static_cast<std::int32_t>(code.blocks[target].start - steps.size());
      };
      QuickStep step = quickStepOf(instruction, routine);
      if (instruction.opcode == Opcode::Jump) step.distances[0] = distanceTo(instruction.b);
      if (instruction.opcode == Opcode::Branch)
        step.distances = {distanceTo(instruction.c), distanceTo(instruction.b)};
      step.block = block;
      step.place = place;
      step.reach = std::max(code.blocks[block].start, routine.loopEnds[block]);
      step.headsLoop = routine.loopEnds[block] != 0;
      steps.push_back(step);
    }
  }
  return steps;
}

/// Runs up to an instruction that needs more, or a jump at which another state may want its turn.
void Interpreter::runQuickly() {
  Routine& routine = *frame_->routine;
  const Step start = &routine.quickSteps[frame_->next];
  Stint stint{engine.pages,
              state.memory,
              routine.reached.data(),
              options.onBlock || options.onJump ? 0 : machine_.scheduler_.horizon(*frame_),
              options.atLoop != nullptr,
              1};
  const Step stop = start->run(start, registers_, stint);
  frame_->next = stop - routine.quickSteps.data();
  const std::int64_t count = stint.count + stop->place - start->place;
  engine.counts.instructions += count;
  engine.watchdog.spend(count / 4 + 2);
}

} // namespace summbv::exec
