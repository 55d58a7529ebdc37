// The meaning of each operation on constants.
#pragma once

#include "support/float_format.h"
#include "term/term.h"

namespace summbv::term {

/// An integer operation on two words of `width` bits. Inline, so that a known `op` costs one instruction.
[[gnu::always_inline]] inline Word foldBinary(Op op, unsigned width, Word a, Word b) {
  const Word mask = maskOf(width);
  const auto magnitude = [&](Word x) { return asSigned(x, width) < 0 ? -x & mask : x; };
  const auto withSignOf = [&](Word sign, Word x) { return (asSigned(sign, width) < 0 ? -x : x) & mask; };
  switch (op) {
  case Op::And: return a & b;
  case Op::Or: return a | b;
  case Op::Xor: return a ^ b;
  case Op::Add: return (a + b) & mask;
  case Op::Sub: return (a - b) & mask;
  case Op::Mul: return (a * b) & mask;
  case Op::UDiv: return b == 0 ? mask : a / b;
  case Op::URem: return b == 0 ? a : a % b;
  case Op::SDiv: return withSignOf(a ^ b, b == 0 ? mask : magnitude(a) / magnitude(b));
  case Op::SRem: return b == 0 ? a : withSignOf(a, magnitude(a) % magnitude(b));
  case Op::Shl: return b >= width ? 0 : (a << b) & mask;
  case Op::LShr: return b >= width ? 0 : a >> b;
  case Op::AShr: return static_cast<Word>(asSigned(a, width) >> std::min<Word>(b, width - 1)) & mask;
  case Op::Eq: return a == b;
  case Op::Ult: return a < b;
  case Op::Slt: return asSigned(a, width) < asSigned(b, width);
  default: __builtin_unreachable();
  }
}

/// Whether `foldWords` can do it: no floats, and nothing wide.
inline bool fitsWords(const Shape& shape) {
  return !isFloatOp(shape.op) && !shape.isWide() && !shape.operand[0]->isWide();
}

inline Word foldWords(const Shape& shape, Word a, Word b, Word c) {
  const unsigned from = shape.operand[0]->width;
  switch (shape.op) {
  case Op::Not: return ~a & maskOf(from);
  case Op::Concat: return a << shape.operand[1]->width | b;
  case Op::Extract: return (a >> shape.value) & maskOf(shape.width);
  case Op::ZExt: return a;
  case Op::SExt: return asSigned(a, from) & maskOf(shape.width);
  case Op::Ite: return a != 0 ? b : c;
  case Op::Within: return shape.interval().contains(a, from);
  case Op::ByteIn: return shape.bytes().contains(a);
  default: return foldBinary(shape.op, from, a, b);
  }
}

/// Any operation that `foldWords` cannot do.
llvm::APInt foldWide(const Shape& shape, std::span<const llvm::APInt> operands);

} // namespace summbv::term
