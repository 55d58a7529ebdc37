#include "frontend/expansions.h"
#include "support/float_format.h"

namespace summbv::frontend {
namespace {

using llvm::APFloat;
using llvm::RoundingMode;
using enum Opcode;
using enum program::FloatRelation;

Operand signMask(Builder& builder, Operand value) {
  return builder.number(llvm::APInt::getSignMask(builder.widthOf(value)));
}

Operand magnitude(Builder& builder, Operand value) {
  return builder.binary(And, value, builder.invert(signMask(builder, value)));
}

Operand copySign(Builder& builder, Operand value, Operand from) {
  Operand sign = builder.binary(And, from, signMask(builder, from));
  return builder.binary(Or, magnitude(builder, value), sign);
}

Operand isNan(Builder& builder, Operand value) { return builder.compareFloats(FloatUnordered, value, value); }

Operand round(Builder& builder, Operand value, RoundingMode mode) {
  return builder.compute(builder.widthOf(value),
                         {.opcode = FRound, .a = value, .immediate = static_cast<int>(mode)});
}

Operand roundToInteger(Builder& builder, Operand value, RoundingMode mode, unsigned width) {
  return builder.compute(width, {.opcode = FToSigned, .a = round(builder, value, mode)});
}

/// As `fmin` and `fmax`: a NaN loses.
Operand chooseNumber(Builder& builder, program::FloatRelation better, Operand a, Operand b) {
  Operand chosen = builder.select(builder.compareFloats(better, b, a), b, a);
  return builder.select(isNan(builder, a), b, chosen);
}

/// A NaN wins, and -0 is less than +0.
Operand chooseStrictly(Builder& builder, program::FloatRelation better, Operand a, Operand b) {
  Operand ifEqual = builder.binary(better == FloatLess ? Or : And, a, b);
  Operand chosen = builder.select(builder.compareFloats(better, a, b), a, b);
  chosen = builder.select(builder.compareFloats(FloatEqual, a, b), ifEqual, chosen);
  return builder.select(isNan(builder, a), a, chosen);
}

/// Without their sign, the bits of floats are ordered by class: zero, subnormal, normal, infinite, signalling
/// NaN, quiet NaN. So each class is a range.
Operand isInClass(Builder& builder, Operand value, unsigned classes) {
  const llvm::fltSemantics& format = floatFormat(builder.widthOf(value));
  llvm::APInt infinity = APFloat::getInf(format).bitcastToAPInt();
  struct Range {
    unsigned positive;
    unsigned negative;
    llvm::APInt start;
  };
  const Range ranges[] = {
      {llvm::fcPosZero, llvm::fcNegZero, APFloat::getZero(format).bitcastToAPInt()},
      {llvm::fcPosSubnormal, llvm::fcNegSubnormal, APFloat::getSmallest(format).bitcastToAPInt()},
      {llvm::fcPosNormal, llvm::fcNegNormal, APFloat::getSmallestNormalized(format).bitcastToAPInt()},
      {llvm::fcPosInf, llvm::fcNegInf, infinity},
      {llvm::fcSNan, llvm::fcSNan, infinity + 1},
      {llvm::fcQNan, llvm::fcQNan, APFloat::getQNaN(format).bitcastToAPInt()}};

  Operand bits = magnitude(builder, value);
  Operand isNegative = builder.signBit(value);
  std::optional<Operand> result;
  Operand previous = 0;
  for (const Range& range : ranges) {
    Operand ifPositive = builder.number(1, (classes & range.positive) != 0);
    Operand ifNegative = builder.number(1, (classes & range.negative) != 0);
    Operand answer =
        ifPositive == ifNegative ? ifPositive : builder.select(isNegative, ifNegative, ifPositive);
    if (!result)
      result = answer;
    else if (answer != previous)
      result = builder.select(builder.binary(Ult, bits, builder.number(range.start)), *result, answer);
    previous = answer;
  }
  return *result;
}

} // namespace

Operand negateFloat(Builder& builder, Operand value) {
  return builder.binary(Xor, value, signMask(builder, value));
}

std::optional<Operand> expandFloatIntrinsic(Builder& builder, llvm::Intrinsic::ID id,
                                            llvm::ArrayRef<Operand> arguments, unsigned resultWidth) {
  namespace Id = llvm::Intrinsic;
  Operand a = arguments.front();
  Operand b = arguments.size() > 1 ? arguments[1] : a;
  switch (id) {
  case Id::fabs: return magnitude(builder, a);
  case Id::copysign: return copySign(builder, a, b);
  case Id::floor: return round(builder, a, RoundingMode::TowardNegative);
  case Id::ceil: return round(builder, a, RoundingMode::TowardPositive);
  case Id::trunc: return round(builder, a, RoundingMode::TowardZero);
  case Id::round: return round(builder, a, RoundingMode::NearestTiesToAway);
  case Id::rint:
  case Id::nearbyint:
  case Id::roundeven: return round(builder, a, RoundingMode::NearestTiesToEven);
  case Id::lround:
  case Id::llround: return roundToInteger(builder, a, RoundingMode::NearestTiesToAway, resultWidth);
  case Id::lrint:
  case Id::llrint: return roundToInteger(builder, a, RoundingMode::NearestTiesToEven, resultWidth);
  case Id::minnum: return chooseNumber(builder, FloatLess, a, b);
  case Id::maxnum: return chooseNumber(builder, FloatGreater, a, b);
  case Id::minimum: return chooseStrictly(builder, FloatLess, a, b);
  case Id::maximum: return chooseStrictly(builder, FloatGreater, a, b);
  case Id::sqrt: return builder.compute(resultWidth, {.opcode = FSqrt, .a = a});
  case Id::fma: return builder.compute(resultWidth, {.opcode = FFma, .a = a, .b = b, .c = arguments[2]});
  case Id::fmuladd: return builder.binary(FAdd, builder.binary(FMul, a, b), arguments[2]);
  case Id::is_fpclass: return isInClass(builder, a, builder.numberOf(b)->getZExtValue());
  default: return std::nullopt;
  }
}

} // namespace summbv::frontend
