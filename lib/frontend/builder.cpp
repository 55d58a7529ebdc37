#include "frontend/builder.h"

namespace summbv::frontend {
namespace {

bool isComparison(Opcode opcode) {
  return (opcode >= Opcode::Eq && opcode <= Opcode::Sle) || opcode == Opcode::FCompare;
}

/// Only what the expansions of intrinsics apply to their constant operands. None of it can fault.
std::optional<llvm::APInt> fold(Opcode opcode, const llvm::APInt& a, const llvm::APInt& b) {
  switch (opcode) {
  case Opcode::Sub: return a - b;
  case Opcode::And: return a & b;
  case Opcode::Xor: return a ^ b;
  case Opcode::Eq: return llvm::APInt(1, a == b);
  default: return std::nullopt;
  }
}

} // namespace

unsigned Builder::widthOf(Operand operand) const {
  return program::isConstant(operand) ? draft_.constant(operand).bits.getBitWidth()
                                      : draft_.registers[operand].width;
}

Register Builder::addRegister(unsigned width, bool isVariable) {
  draft_.registers.push_back({static_cast<std::uint16_t>(width), isVariable});
  return draft_.registers.size() - 1;
}

Operand Builder::constant(const program::Constant& value) {
  std::uint64_t tag =
      std::uint64_t{value.symbol.id} << 3 | static_cast<unsigned>(value.symbol.kind) << 1 | value.unset;
  auto [entry, isNew] =
      constants_.try_emplace({value.bits, tag}, program::constantBit | draft_.code.constants.size());
  if (isNew) draft_.code.constants.push_back(value);
  return entry->second;
}

void Builder::emit(Instruction instruction) {
  instruction.location = location;
  draft_.blocks[block].instructions.push_back(instruction);
}

Operand Builder::compute(unsigned width, Instruction instruction) {
  instruction.width = width;
  instruction.result = addRegister(isComparison(instruction.opcode) ? 1 : width);
  emit(instruction);
  return instruction.result;
}

void Builder::move(Register target, Operand value) {
  emit({.opcode = Opcode::Move, .width = draft_.registers[target].width, .result = target, .a = value});
}

void Builder::store(Operand address, std::int64_t offset, Operand value) {
  emit({.opcode = Opcode::Store,
        .width = static_cast<std::uint16_t>(widthOf(value)),
        .a = address,
        .b = value,
        .immediate = offset});
}

Operand Builder::load(Operand address, std::int64_t offset, unsigned width) {
  return compute(width, {.opcode = Opcode::Load, .a = address, .immediate = offset});
}

Operand Builder::binary(Opcode opcode, Operand a, Operand b, bool checked) {
  if (numberOf(a) && numberOf(b) && !checked)
    if (std::optional<llvm::APInt> folded = fold(opcode, *numberOf(a), *numberOf(b))) return number(*folded);
  return compute(widthOf(a), {.opcode = opcode, .checked = checked, .a = a, .b = b});
}

Operand Builder::select(Operand condition, Operand a, Operand b) {
  if (const llvm::APInt* known = numberOf(condition)) return known->isOne() ? a : b;
  return compute(widthOf(a), {.opcode = Opcode::Select, .a = condition, .b = a, .c = b});
}

Operand Builder::compareFloats(unsigned relations, Operand a, Operand b) {
  return compute(widthOf(a), {.opcode = Opcode::FCompare, .a = a, .b = b, .immediate = relations});
}

Operand Builder::index(Operand pointer, Operand count, std::int64_t scale) {
  if (numberOf(count) && numberOf(count)->isZero()) return pointer;
  return compute(widthOf(pointer), {.opcode = Opcode::Index, .a = pointer, .b = count, .immediate = scale});
}

Operand Builder::extract(Operand value, unsigned from, unsigned width) {
  if (width == widthOf(value)) return value;
  if (const llvm::APInt* bits = numberOf(value)) return number(bits->extractBits(width, from));
  return compute(width, {.opcode = Opcode::Extract, .a = value, .immediate = from});
}

Operand Builder::resize(Operand value, unsigned width, bool isSigned) {
  if (width <= widthOf(value)) return extract(value, 0, width);
  if (const llvm::APInt* bits = numberOf(value))
    return number(isSigned ? bits->sext(width) : bits->zext(width));
  return compute(width, {.opcode = isSigned ? Opcode::SExt : Opcode::ZExt, .a = value});
}

Operand Builder::join(llvm::ArrayRef<Operand> parts) {
  if (parts.size() == 1) return parts.front();
  Operand low = join(parts.take_front(parts.size() / 2));
  Operand high = join(parts.drop_front(parts.size() / 2));
  if (numberOf(low) && numberOf(high)) return number(numberOf(high)->concat(*numberOf(low)));
  return compute(widthOf(low) + widthOf(high), {.opcode = Opcode::Concat, .a = high, .b = low});
}

Operands Builder::split(Operand value, unsigned partWidth) {
  Operands parts;
  for (unsigned from = 0; from < widthOf(value); from += partWidth)
    parts.push_back(extract(value, from, partWidth));
  return parts;
}

} // namespace summbv::frontend
