#include "term/fold.h"

#include <llvm/ADT/APSInt.h>

namespace summbv::term {
namespace {

using llvm::APFloat;
using llvm::APInt;

constexpr auto nearest = APFloat::rmNearestTiesToEven;

APFloat asFloat(const APInt& bits) { return {floatFormat(bits.getBitWidth()), bits}; }

/// APFloat has no square root. An integer one, with two guard bits and a sticky bit, rounds correctly.
APFloat squareRoot(const APFloat& x) {
  const llvm::fltSemantics& format = x.getSemantics();
  if (x.isZero() || x.isNaN() || x.isPosInfinity()) return x;
  if (x.isNegative()) return APFloat::getQNaN(format);
  const int precision = static_cast<int>(APFloat::semanticsPrecision(format));
  int exponent = ilogb(x) - precision + 1;
  llvm::APSInt significand(4 * precision + 16);
  bool exact = false;
  scalbn(x, -exponent, nearest).convertToInteger(significand, nearest, &exact);
  const int shift = precision + 6 + ((exponent - precision) & 1);
  const APInt scaled = significand.shl(shift);
  exponent -= shift;
  APInt root = scaled.sqrt();
  if ((root * root).ugt(scaled)) --root;
  if (root * root != scaled) root.setBit(0);
  APFloat result(format);
  result.convertFromAPInt(root, false, nearest);
  return scalbn(result, exponent / 2, nearest);
}

APFloat foldToFloat(const Shape& shape, std::span<const APInt> operands) {
  if (shape.op == Op::SignedToF || shape.op == Op::UnsignedToF) {
    APFloat result(floatFormat(shape.width));
    result.convertFromAPInt(operands[0], shape.op == Op::SignedToF, nearest);
    return result;
  }
  APFloat x = asFloat(operands[0]);
  bool lossy = false;
  switch (shape.op) {
  case Op::FAdd: return x + asFloat(operands[1]);
  case Op::FSub: return x - asFloat(operands[1]);
  case Op::FMul: return x * asFloat(operands[1]);
  case Op::FDiv: return x / asFloat(operands[1]);
  case Op::FSqrt: return squareRoot(x);
  case Op::FRem: x.mod(asFloat(operands[1])); break;
  case Op::FFma: x.fusedMultiplyAdd(asFloat(operands[1]), asFloat(operands[2]), nearest); break;
  case Op::FRound: x.roundToIntegral(static_cast<llvm::RoundingMode>(shape.value)); break;
  default: x.convert(floatFormat(shape.width), nearest, &lossy); break;
  }
  return x;
}

APInt foldFloat(const Shape& shape, std::span<const APInt> operands) {
  if (shape.op == Op::FToSigned || shape.op == Op::FToUnsigned) {
    llvm::APSInt result(shape.width, shape.op == Op::FToUnsigned);
    bool exact = false;
    asFloat(operands[0]).convertToInteger(result, APFloat::rmTowardZero, &exact);
    return result;
  }
  const APFloat result = foldToFloat(shape, operands);
  return (result.isNaN() ? APFloat::getQNaN(result.getSemantics()) : result).bitcastToAPInt();
}

} // namespace

APInt foldWide(const Shape& shape, std::span<const APInt> operands) {
  if (isFloatOp(shape.op)) return foldFloat(shape, operands);
  const APInt& a = operands.front();
  const APInt& b = operands.back();
  const unsigned width = shape.width;
  switch (shape.op) {
  case Op::Not: return ~a;
  case Op::And: return a & b;
  case Op::Or: return a | b;
  case Op::Xor: return a ^ b;
  case Op::Add: return a + b;
  case Op::Sub: return a - b;
  case Op::Mul: return a * b;
  case Op::UDiv: return b.isZero() ? APInt::getAllOnes(width) : a.udiv(b);
  case Op::URem: return b.isZero() ? a : a.urem(b);
  case Op::SDiv:
    if (b.isZero()) return a.isNegative() ? APInt(width, 1) : APInt::getAllOnes(width);
    return a.sdiv(b);
  case Op::SRem: return b.isZero() ? a : a.srem(b);
  case Op::Shl: return a.shl(b);
  case Op::LShr: return a.lshr(b);
  case Op::AShr: return a.ashr(b);
  case Op::Concat: return a.concat(b);
  case Op::Extract: return a.extractBits(width, shape.value);
  case Op::ZExt: return a.zext(width);
  case Op::SExt: return a.sext(width);
  case Op::Ite: return a.isOne() ? operands[1] : b;
  case Op::Eq: return {1, a == b};
  case Op::Ult: return {1, a.ult(b)};
  case Op::Slt: return {1, a.slt(b)};
  default: __builtin_unreachable();
  }
}

} // namespace summbv::term
