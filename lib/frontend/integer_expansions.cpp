#include "frontend/expansions.h"

namespace summbv::frontend {
namespace {

using llvm::APInt;
using enum Opcode;

unsigned powerOfTwoWidth(const Builder& builder, Operand value) {
  return llvm::PowerOf2Ceil(builder.widthOf(value));
}

/// Sums neighbouring fields of 1, 2, 4... bits.
Operand countOnes(Builder& builder, Operand value) {
  unsigned width = powerOfTwoWidth(builder, value);
  Operand sums = builder.resize(value, width);
  for (unsigned field = 1; field < width; field *= 2) {
    Operand mask = builder.number(APInt::getSplat(width, APInt::getLowBitsSet(2 * field, field)));
    Operand even = builder.binary(And, sums, mask);
    Operand odd = builder.binary(And, builder.binaryWith(LShr, sums, field), mask);
    sums = builder.binary(Add, even, odd);
  }
  return builder.resize(sums, builder.widthOf(value));
}

/// A binary search, so that the count does not depend on the bits beyond the first 1, which may be unset.
Operand countZeros(Builder& builder, Operand value, bool leading, bool zeroIsPoison) {
  unsigned width = builder.widthOf(value);
  Operand rest = value;
  if (unsigned padding = powerOfTwoWidth(builder, value) - width; padding != 0) {
    Operand zeros = builder.number(padding, 0);
    rest = leading ? builder.join({zeros, value}) : builder.join({value, zeros});
  }
  Operands countBits;
  while (builder.widthOf(rest) > 1) {
    Operands halves = builder.split(rest, builder.widthOf(rest) / 2);
    if (leading) std::swap(halves[0], halves[1]);
    Operand skips = builder.binaryWith(Eq, halves[0], 0);
    countBits.insert(countBits.begin(), skips);
    rest = builder.select(skips, halves[1], halves[0]);
  }
  Operand count =
      countBits.empty() ? builder.number(width, 0) : builder.resize(builder.join(countBits), width);
  return builder.select(rest, count, zeroIsPoison ? builder.unset(width) : builder.number(width, width));
}

Operand reverseParts(Builder& builder, Operand value, unsigned partWidth) {
  Operands parts = builder.split(value, partWidth);
  std::ranges::reverse(parts);
  return builder.join(parts);
}

Operand funnelShift(Builder& builder, bool left, Operand high, Operand low, Operand amount) {
  unsigned width = builder.widthOf(high);
  if (width == 1) return left ? high : low;
  Operand count = llvm::isPowerOf2_32(width) ? builder.binaryWith(And, amount, width - 1)
                                             : builder.binaryWith(URem, amount, width);
  // The other side moves by `width - count`, in two steps, because that may be the whole width.
  Operand rest = builder.binary(Sub, builder.like(count, width - 1), count);
  Opcode towards = left ? Shl : LShr;
  Opcode away = left ? LShr : Shl;
  Operand kept = builder.binary(towards, left ? high : low, count);
  Operand entering = builder.binary(away, builder.binaryWith(away, left ? low : high, 1), rest);
  return builder.binary(Or, kept, entering);
}

Operand saturate(Builder& builder, Opcode opcode, bool isSigned, Operand a, Operand b) {
  auto [value, overflows] = expandOverflowing(builder, opcode, isSigned, a, b);
  if (!isSigned) return builder.select(overflows, builder.like(a, opcode == Add ? -1 : 0), value);
  Operand least = builder.number(APInt::getSignedMinValue(builder.widthOf(a)));
  return builder.select(overflows, builder.select(builder.signBit(a), least, builder.invert(least)), value);
}

Operand threeWayCompare(Builder& builder, Opcode less, Operand a, Operand b, unsigned width) {
  Operand isGreater = builder.resize(builder.binary(less, b, a), width);
  return builder.select(builder.binary(less, a, b), builder.number(width, -1), isGreater);
}

Operand absolute(Builder& builder, Operand value) {
  Operand isNegative = builder.signBit(value);
  return builder.select(isNegative, builder.negate(value), value);
}

} // namespace

Overflowing expandOverflowing(Builder& builder, Opcode opcode, bool isSigned, Operand a, Operand b) {
  Operand value = builder.binary(opcode, a, b);
  if (opcode == Mul) {
    unsigned wide = 2 * builder.widthOf(a);
    Operand wideA = builder.resize(a, wide, isSigned);
    Operand exact = builder.binary(Mul, wideA, builder.resize(b, wide, isSigned));
    return {value, builder.binary(Ne, exact, builder.resize(value, wide, isSigned))};
  }
  if (!isSigned) return {value, opcode == Add ? builder.binary(Ult, value, a) : builder.binary(Ult, a, b)};
  // The result moves away from `a` in the direction that the sign of `b` gives, unless it wraps.
  Operand moved = opcode == Add ? builder.binary(Slt, value, a) : builder.binary(Slt, a, value);
  return {value, builder.binary(Xor, moved, builder.signBit(b))};
}

std::optional<Operand> expandIntegerIntrinsic(Builder& builder, llvm::Intrinsic::ID id,
                                              llvm::ArrayRef<Operand> arguments, unsigned resultWidth) {
  namespace Id = llvm::Intrinsic;
  Operand a = arguments.front();
  Operand b = arguments.size() > 1 ? arguments[1] : a;
  switch (id) {
  case Id::ctpop: return countOnes(builder, a);
  case Id::ctlz:
  case Id::cttz: return countZeros(builder, a, id == Id::ctlz, builder.numberOf(b)->isOne());
  case Id::bswap: return reverseParts(builder, a, 8);
  case Id::bitreverse: return reverseParts(builder, a, 1);
  case Id::fshl:
  case Id::fshr: return funnelShift(builder, id == Id::fshl, a, b, arguments[2]);
  case Id::smin: return builder.select(builder.binary(Slt, a, b), a, b);
  case Id::smax: return builder.select(builder.binary(Slt, a, b), b, a);
  case Id::umin: return builder.select(builder.binary(Ult, a, b), a, b);
  case Id::umax: return builder.select(builder.binary(Ult, a, b), b, a);
  case Id::abs: return absolute(builder, a);
  case Id::scmp: return threeWayCompare(builder, Slt, a, b, resultWidth);
  case Id::ucmp: return threeWayCompare(builder, Ult, a, b, resultWidth);
  case Id::sadd_sat:
  case Id::uadd_sat: return saturate(builder, Add, id == Id::sadd_sat, a, b);
  case Id::ssub_sat:
  case Id::usub_sat: return saturate(builder, Sub, id == Id::ssub_sat, a, b);
  case Id::ptrmask: return builder.binary(And, a, builder.resize(b, resultWidth, true));
  default: return std::nullopt;
  }
}

} // namespace summbv::frontend
