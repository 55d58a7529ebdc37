// Arithmetic on symbolic, unset and wide values, with its faults.
#include "exec/interpreter.h"

#include "term/floats.h"
#include "term/fold.h"

namespace summbv::exec {

using program::Opcode;
using term::Op;

namespace {

Op floatOp(Opcode opcode) {
  switch (opcode) {
  case Opcode::FAdd: return Op::FAdd;
  case Opcode::FSub: return Op::FSub;
  case Opcode::FMul: return Op::FMul;
  case Opcode::FDiv: return Op::FDiv;
  case Opcode::FRem: return Op::FRem;
  case Opcode::FSqrt: return Op::FSqrt;
  case Opcode::FFma: return Op::FFma;
  case Opcode::FRound: return Op::FRound;
  case Opcode::FConvert: return Op::FConvert;
  case Opcode::FToSigned: return Op::FToSigned;
  case Opcode::FToUnsigned: return Op::FToUnsigned;
  case Opcode::SignedToF: return Op::SignedToF;
  default: return Op::UnsignedToF;
  }
}

/// Whether the signed result fits, said so that ranges can decide it.
Term fitsSigned(term::Terms& terms, Op op, Term a, Term b) {
  const unsigned width = a->width;
  if (a->isConstant() && op != Op::Sub) std::swap(a, b);
  const unsigned exactWidth = op == Op::Mul ? 2 * width : width + 1;
  const auto bound = [&](const llvm::APInt& value) { return terms.constant(value.sext(exactWidth)); };
  const llvm::APInt least = llvm::APInt::getSignedMinValue(width);
  const llvm::APInt most = llvm::APInt::getSignedMaxValue(width);
  if (b->isConstant() && op != Op::Mul) {
    const bool goesDown = b->bits().isNegative() == (op == Op::Add);
    const Term limit =
        terms.binary(op == Op::Add ? Op::Sub : Op::Add, terms.constant(goesDown ? least : most), b);
    return terms.bitNot(goesDown ? terms.slt(a, limit) : terms.slt(limit, a));
  }
  const Term exact = terms.binary(op, terms.sext(a, exactWidth), terms.sext(b, exactWidth));
  return terms.bitNot(terms.bitOr(terms.slt(exact, bound(least)), terms.slt(bound(most), exact)));
}

} // namespace

std::string_view messageFor(FindingKind kind) {
  switch (kind) {
  case FindingKind::DivisionByZero: return "division by zero";
  case FindingKind::SignedOverflow: return "signed overflow";
  case FindingKind::InvalidShift: return "invalid shift";
  case FindingKind::OutOfBounds: return "an index or a length is out of bounds";
  default: return "a trap or unreachable code is reached";
  }
}

Value Interpreter::binary(Op op, const Instruction& instruction) {
  const unsigned width = instruction.width;
  const Value a = values.sized(in(instruction.a), width);
  const Value b = values.sized(in(instruction.b), width);
  const Term x = values.termOf(a);
  const Term y = values.termOf(b);
  const auto demand = [&](Term condition, FindingKind kind) {
    require(terms.bitOr(condition, terms.bitOr(values.hasUnset(a), values.hasUnset(b))), kind,
            messageFor(kind));
  };
  engine.watchdog.spend(5);
  switch (op) {
  case Op::Add:
  case Op::Sub:
  case Op::Mul: {
    if (!instruction.checked || !options.overflowFaults) break;
    const Term fits = fitsSigned(terms, op, x, y);
    const bool areNumbers = !a.unset && !b.unset && (a.origin | b.origin) == memory::noObject;
    if (options.nameSigned && areNumbers && !fits->isConstant() && width <= term::wordWidth) {
      const auto [result, resultFits] = options.nameSigned(op, x, y);
      demand(resultFits, FindingKind::SignedOverflow);
      return Value::of(result);
    }
    demand(fits, FindingKind::SignedOverflow);
    break;
  }
  case Op::UDiv:
  case Op::URem:
  case Op::SDiv:
  case Op::SRem:
    require(terms.isNonZero(requireSet(b, "a divisor")), FindingKind::DivisionByZero,
            messageFor(FindingKind::DivisionByZero));
    // Unlike other overflows, this one traps in a binary too.
    if (op == Op::SDiv || op == Op::SRem)
      demand(terms.bitNot(terms.bitAnd(terms.eq(x, terms.constant(llvm::APInt::getSignedMinValue(width))),
                                       terms.eq(y, terms.allOnes(width)))),
             FindingKind::SignedOverflow);
    break;
  case Op::Shl:
  case Op::LShr:
  case Op::AShr: {
    const Term isValid = width == 1 ? terms.bitNot(y) : terms.ult(y, terms.constant(width, width));
    if (instruction.checked) demand(isValid, FindingKind::InvalidShift);
    if (instruction.checked || lastingPathFor(isValid).facts().decide(isValid) == true) break;
    return values.unsetIf(terms.bitNot(isValid), values.binary(op, a, b));
  }
  default: break;
  }
  return values.binary(op, a, b);
}

Value Interpreter::floating(const Instruction& instruction) {
  const Op op = floatOp(instruction.opcode);
  const unsigned width = instruction.width;
  if (op == Op::FToSigned || op == Op::FToUnsigned)
    return values.floatToInteger(values.sized(in(instruction.a), 64), width, op == Op::FToSigned);
  llvm::SmallVector<Term, 3> operands;
  Term isUnset = terms.boolean(false);
  forEachUse(*code_, instruction, [&](program::Operand operand, unsigned) {
    const Value value = values.sized(in(operand), op >= Op::FConvert ? 64 : width);
    values.noteUseAsNumber(value);
    operands.push_back(values.termOf(value));
    isUnset = terms.bitOr(isUnset, values.hasUnset(value));
  });
  engine.watchdog.spend(20);
  return values.unsetIf(
      isUnset, Value::of(terms.floating(op, width, operands, op == Op::FRound ? instruction.immediate : 0)));
}

Value Interpreter::compareFloats(const Instruction& instruction) {
  const Value a = values.sized(in(instruction.a), instruction.width);
  const Value b = values.sized(in(instruction.b), instruction.width);
  const Term x = values.termOf(a);
  const Term y = values.termOf(b);
  // What holds for a NaN is the opposite of an ordered comparison.
  const bool negates = (instruction.immediate & program::FloatUnordered) != 0;
  const std::int64_t relations = negates ? ~instruction.immediate : instruction.immediate;
  Term holds = terms.boolean(false);
  if ((relations & program::FloatEqual) != 0) holds = term::floatEqual(terms, x, y);
  if ((relations & program::FloatLess) != 0) holds = terms.bitOr(holds, term::floatLess(terms, x, y));
  if ((relations & program::FloatGreater) != 0) holds = terms.bitOr(holds, term::floatLess(terms, y, x));
  engine.watchdog.spend(40);
  return values.unsetIf(terms.bitOr(values.hasUnset(a), values.hasUnset(b)),
                        Value::of(negates ? terms.bitNot(holds) : holds));
}

Value Interpreter::offsetBy(const Value& pointer, std::int64_t bytes) {
  if (bytes == 0 && pointer.width != 0) return pointer;
  const memory::Origin origin = pointer == word(0) ? memory::nullObject : pointer.origin;
  if (pointer.isPlain()) return Value::of(pointer.width, pointer.word + bytes, origin);
  return values.binary(Op::Add, values.sized(pointer, pointerWidth()), word(bytes));
}

Value Interpreter::index(const Instruction& instruction) {
  const unsigned width = pointerWidth();
  const Value& count = in(instruction.b);
  const std::int64_t scale = instruction.immediate;
  if (count.isPlain()) {
    const __int128 bytes = __int128{term::asSigned(count.word, count.width)} * scale;
    Value result = offsetBy(in(instruction.a), static_cast<std::int64_t>(bytes));
    if (bytes != term::asSigned(static_cast<Word>(bytes), width)) result.origin = memory::wrappedObject;
    return wrappedIf(offsetWraps(in(instruction.a), word(static_cast<Word>(bytes))), result);
  }
  const Value base = values.sized(in(instruction.a), width);
  const Value wide = values.resize(count, std::max<unsigned>(count.width, width), true);
  const Value bytes = values.binary(Op::Mul, values.resize(wide, width), word(scale));
  Value result = values.binary(Op::Add, base, bytes);
  result.origin = base == word(0) ? memory::nullObject : base.origin;
  if (scale == 0) return result;
  const auto limit = [&](const llvm::APInt& bytes) {
    return terms.constant(bytes.sdiv(std::abs(scale)).sext(wide.width));
  };
  const Term wraps =
      terms.bitOr(terms.slt(values.termOf(wide), limit(llvm::APInt::getSignedMinValue(width))),
                  terms.slt(limit(llvm::APInt::getSignedMaxValue(width)), values.termOf(wide)));
  engine.watchdog.spend(20);
  return wrappedIf(terms.bitOr(wraps, offsetWraps(base, bytes)), result);
}

/// Steps that each fit can still take a pointer all the way round. One of them then overflows its offset.
Term Interpreter::offsetWraps(const Value& pointer, const Value& step) {
  const auto staysNear = [&](const Value& number) {
    const Word quarter = term::signBitOf(number.width) / 2;
    const auto near = term::Range::between(-quarter, quarter - 1, number.width);
    if (!number.term) return near.contains(number.word, number.width);
    return near.contains(number.term->estimate.range, number.width) ||
           near.contains(lastingPathFor(number.term).facts().estimate(number.term).range, number.width);
  };
  Term any = terms.boolean(false);
  const bool isShort = staysNear(step);
  for (const auto [guard, id] : values.origins().casesOf(pointer.origin)) {
    const memory::Object* object = state.memory.find(id);
    if (!object || (isShort && staysNear(memory::offsetIn(values, *object, pointer)))) continue;
    const Value offset = offsetOf(*object, pointer, guard);
    if (offset == word(0) || (isShort && staysNear(offset))) continue;
    const Term fits = fitsSigned(terms, Op::Add, values.termOf(offset), values.termOf(step));
    any = terms.bitOr(any, terms.bitAnd(guard, terms.bitNot(fits)));
  }
  return any;
}

Value Interpreter::wrappedIf(Term wraps, Value pointer) {
  if (!wraps->isFalse() && lastingPathFor(wraps).facts().decide(wraps) != false)
    pointer.origin = values.origins().choose(wraps, memory::wrappedObject, pointer.origin);
  return pointer;
}

} // namespace summbv::exec
