// Runs concrete code. The meaning of each operation is the one that terms have, in term/fold.h.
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

/// The instructions whose operands are concrete words, and that cannot fault. Each gives false for others.
struct QuickWay {
  Value* registers;
  /// Moved back by `constantBit`, so that an operand indexes it as it is.
  std::uintptr_t constants;
  memory::PageCache& pages;
  memory::Memory& memory;
  const program::Instruction* at;

  const Value& in(program::Operand operand) const {
    const std::uintptr_t base =
        program::isConstant(operand) ? constants : std::bit_cast<std::uintptr_t>(registers);
    return *std::bit_cast<const Value*>(base + operand * sizeof(Value));
  }
  bool set(Word word, unsigned width, memory::Origin origin = memory::noObject) const {
    registers[at->result] = {.word = word, .origin = origin, .width = width};
    return true;
  }

  template <Op op>
  [[gnu::always_inline]] bool compute() const {
    const Value& a = in(at->a);
    const Value& b = in(at->b);
    return a.isPlain() && b.isPlain() && isOrdinary<op>(*at, a.word, b.word) &&
           set(term::foldBinary(op, at->width, a.word, b.word), at->width, memory::originOf(op, a, b));
  }

  template <Op op>
  [[gnu::always_inline]] bool compare(program::Operand first, program::Operand second, bool negates) const {
    const Value& a = in(first);
    const Value& b = in(second);
    return a.isPlain() && b.isPlain() && set(term::foldBinary(op, at->width, a.word, b.word) ^ negates, 1);
  }

  [[gnu::always_inline]] bool convert(bool isSigned, unsigned lowBit) const {
    const Value& a = in(at->a);
    if (!a.isPlain() || a.origin != memory::noObject || at->width > term::wordWidth) return false;
    return set((isSigned ? term::asSigned(a.word, a.width) : a.word >> lowBit) & term::maskOf(at->width),
               at->width);
  }

  [[gnu::always_inline]] bool move() const {
    const Value& a = in(at->a);
    return a.isPlain() && set(a.word, a.width, a.origin);
  }

  /// Such a step from such a pointer cannot overflow its offset, in either data model.
  static bool staysNear(const Value& pointer, Word bytes) {
    constexpr Word near = Word{1} << 29;
    return ((pointer.word - pointer.origin * memory::addressUnit + near) | (bytes + near)) < 2 * near;
  }

  [[gnu::always_inline]] bool index() const {
    const Value& a = in(at->a);
    const Value& b = in(at->b);
    std::int64_t bytes = 0;
    return a.isPlain() && b.isPlain() && a.origin != memory::noObject &&
           !__builtin_mul_overflow(term::asSigned(b.word, b.width), at->immediate, &bytes) &&
           staysNear(a, bytes) && set((a.word + bytes) & term::maskOf(a.width), a.width, a.origin);
  }

  [[gnu::always_inline]] bool load() const {
    const Value& a = in(at->a);
    return a.isPlain() && at->width % 8 == 0 && at->width <= term::wordWidth &&
           pages.load(memory, a.word + at->immediate, a.origin, at->width / 8, registers[at->result]);
  }

  [[gnu::always_inline]] bool store() const {
    const Value& a = in(at->a);
    const Value& b = in(at->b);
    return a.isPlain() && b.isPlain() && b.origin == memory::noObject && b.width == at->width &&
           at->width % 8 == 0 && pages.store(memory, a.word + at->immediate, a.origin, at->width / 8, b.word);
  }

  [[gnu::always_inline]] bool run() const {
    switch (at->opcode) {
    case Opcode::Move: return move();
    case Opcode::Add: return compute<Op::Add>();
    case Opcode::Sub: return compute<Op::Sub>();
    case Opcode::Mul: return compute<Op::Mul>();
    case Opcode::UDiv: return compute<Op::UDiv>();
    case Opcode::SDiv: return compute<Op::SDiv>();
    case Opcode::URem: return compute<Op::URem>();
    case Opcode::SRem: return compute<Op::SRem>();
    case Opcode::And: return compute<Op::And>();
    case Opcode::Or: return compute<Op::Or>();
    case Opcode::Xor: return compute<Op::Xor>();
    case Opcode::Shl: return compute<Op::Shl>();
    case Opcode::LShr: return compute<Op::LShr>();
    case Opcode::AShr: return compute<Op::AShr>();
    case Opcode::Eq: return compare<Op::Eq>(at->a, at->b, false);
    case Opcode::Ne: return compare<Op::Eq>(at->a, at->b, true);
    case Opcode::Ult: return compare<Op::Ult>(at->a, at->b, false);
    case Opcode::Ule: return compare<Op::Ult>(at->b, at->a, true);
    case Opcode::Slt: return compare<Op::Slt>(at->a, at->b, false);
    case Opcode::Sle: return compare<Op::Slt>(at->b, at->a, true);
    case Opcode::ZExt: return convert(false, 0);
    case Opcode::SExt: return convert(true, 0);
    case Opcode::Extract: return convert(false, at->immediate);
    case Opcode::Index: return index();
    case Opcode::Load: return load();
    case Opcode::Store: return store();
    case Opcode::Check: return in(at->a).isPlain() && in(at->a).word != 0;
    default: return false;
    }
  }
};

} // namespace

/// Runs up to an instruction that needs more, or a jump at which another state may want its turn.
void Interpreter::runQuickly() {
  constexpr std::int64_t longestStint = 20'000;
  const Instruction* first = code_->instructions.data();
  QuickWay quick{registers_, std::bit_cast<std::uintptr_t>(constants_) - program::constantBit * sizeof(Value),
                 engine.pages, state.memory, first + frame_->next};
  Routine& routine = *frame_->routine;
  // Jumps to instructions before this one, and in loops that end before it, meet no other state.
  const std::uint32_t horizon = options.onBlock || options.onJump ? 0 : machine_.scheduler_.horizon(*frame_);
  const bool stopsAtLoops = options.atLoop != nullptr;
  std::int64_t count = 1;
  for (;; ++count) {
    if (quick.run()) {
      ++quick.at;
      continue;
    }
    const Instruction& instruction = *quick.at;
    program::BlockId target = instruction.b;
    if (instruction.opcode == Opcode::Branch && quick.in(instruction.a).isPlain()) {
      if (quick.in(instruction.a).word == 0) target = instruction.c;
    } else if (instruction.opcode != Opcode::Jump) {
      break;
    }
    const std::uint32_t start = code_->blocks[target].start;
    if (std::max(start, routine.loopEnds[target]) >= horizon || count > longestStint) break;
    if (stopsAtLoops && routine.loopEnds[target] != 0) break;
    routine.reached[target] = 1;
    quick.at = first + start;
  }
  frame_->next = quick.at - first;
  engine.counts.instructions += count;
  engine.watchdog.spend(count / 4 + 2);
}

} // namespace summbv::exec
