// Appends instructions to a draft. Each result goes to a new register.
#pragma once

#include "frontend/draft.h"

#include <llvm/ADT/DenseMap.h>

namespace summbv::frontend {

/// The registers or constants of one IR value, one for each scalar in it.
using Operands = llvm::SmallVector<Operand, 2>;

class Builder {
public:
  explicit Builder(Draft& draft) : draft_(draft) {}

  /// Where the next instruction goes, and the place in the source that it gets.
  BlockId block = 0;
  LocationId location = 0;

  unsigned widthOf(Operand operand) const;
  const llvm::APInt* numberOf(Operand operand) const { return draft_.numberOf(operand); }
  Register addRegister(unsigned width, bool isVariable = false);

  Operand constant(const program::Constant& value);
  Operand number(const llvm::APInt& bits) { return constant({bits}); }
  /// `value` is sign-extended or truncated.
  Operand number(unsigned width, std::int64_t value) {
    return number(llvm::APInt(64, value).sextOrTrunc(width));
  }
  /// As wide as `other`.
  Operand like(Operand other, std::int64_t value) { return number(widthOf(other), value); }
  Operand unset(unsigned width) { return constant({.bits = llvm::APInt(width, 0), .unset = true}); }

  void emit(Instruction instruction);
  /// Sets the instruction's `width`, which is also that of the result, but for a comparison.
  Operand compute(unsigned width, Instruction instruction);
  void move(Register target, Operand value);
  void store(Operand address, std::int64_t offset, Operand value);
  Operand load(Operand address, std::int64_t offset, unsigned width);

  /// Also a comparison.
  Operand binary(Opcode opcode, Operand a, Operand b, bool checked = false);
  Operand binaryWith(Opcode opcode, Operand a, std::int64_t b) { return binary(opcode, a, like(a, b)); }
  Operand invert(Operand value) { return binaryWith(Opcode::Xor, value, -1); }
  Operand negate(Operand value) { return binary(Opcode::Sub, like(value, 0), value); }
  Operand select(Operand condition, Operand a, Operand b);
  Operand compareFloats(unsigned relations, Operand a, Operand b);
  Operand index(Operand pointer, Operand count, std::int64_t scale);

  Operand extract(Operand value, unsigned from, unsigned width);
  Operand signBit(Operand value) { return extract(value, widthOf(value) - 1, 1); }
  /// Extends or truncates.
  Operand resize(Operand value, unsigned width, bool isSigned = false);
  /// The first part is the lowest.
  Operand join(llvm::ArrayRef<Operand> parts);
  Operands split(Operand value, unsigned partWidth);

private:
  Draft& draft_;
  /// By bits, and by the symbol or unset flag packed into a number.
  llvm::DenseMap<std::pair<llvm::APInt, std::uint64_t>, Operand> constants_;
};

} // namespace summbv::frontend
