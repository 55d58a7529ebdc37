// Terms: bit-vector expressions in a shared DAG. A condition is a term of one bit, and a float is its bits.
#pragma once

#include "term/range.h"

#include <llvm/ADT/APInt.h>

#include <span>

namespace summbv::term {

/// The operations are total, and mean what they do in SMT-LIB. A float operation that has no number as its
/// result gives the positive quiet NaN.
enum class Op : std::uint8_t {
  Constant,
  Variable,
  Not,
  And,
  Or,
  Xor,
  Add,
  Sub,
  Mul,
  UDiv,
  SDiv,
  URem,
  SRem,
  Shl,
  LShr,
  AShr,
  Concat,
  Extract,
  ZExt,
  SExt,
  Ite,
  Eq,
  Ult,
  Slt,
  /// The operand lies in a range: every comparison with a constant.
  Within,
  /// A variable of 8 bits is in a set: every condition on that variable alone.
  ByteIn,
  FAdd,
  FSub,
  FMul,
  FDiv,
  FRem,
  FSqrt,
  FFma,
  FRound,
  FConvert,
  /// The value of these two out of range is not specified; their users guard them.
  FToSigned,
  FToUnsigned,
  SignedToF,
  UnsignedToF,
};

constexpr bool isFloatOp(Op op) { return op >= Op::FAdd; }

/// What a variable stands for. These are bits, so that a term can tell which roles it mentions.
enum Role : std::uint8_t {
  InputRole = 1,
  /// Where an input buffer lies.
  AddressRole = 2,
  /// A value that the program makes up.
  FreshRole = 4,
  /// What a read past an object found.
  GarbageRole = 8,
  /// A choice of the environment's, such as whether an allocation fails.
  ChoiceRole = 16,
};

constexpr std::uint8_t inputRoles = InputRole | AddressRole;
constexpr std::uint8_t anyRole = 0xff;

/// What holds for every value of a term. Nothing is known of one wider than a word.
struct Estimate {
  Word zeros = 0;
  Word ones = 0;
  Range range;

  static Estimate exactly(Word value, unsigned width) { return {~value & maskOf(width), value, {value, 0}}; }
  static Estimate anything(unsigned width) { return {0, 0, Range::full(width)}; }
  bool isExact() const { return range.span == 0; }
};

struct Node;
using Term = const Node*;

/// What tells a term from all others.
struct Shape {
  Op op = Op::Constant;
  std::uint8_t arity = 0;
  std::uint16_t width = 0;
  std::array<Term, 3> operand{};
  /// A constant's value, a variable's number, the lowest bit of an Extract, the low end of a Within, or
  /// the rounding mode of an FRound.
  Word value = 0;
  /// The span of a Within, a variable's role, or the interned set of a ByteIn or value of a wide constant.
  Word detail = 0;

  std::span<const Term> operands() const { return {operand.data(), arity}; }
  Range interval() const { return {value, detail}; }
  const ByteSet& bytes() const { return *std::bit_cast<const ByteSet*>(detail); }
  bool isWide() const { return width > wordWidth; }

  friend bool operator==(const Shape& a, const Shape& b) {
    return a.op == b.op && a.width == b.width && a.operand[0] == b.operand[0] &&
           a.operand[1] == b.operand[1] && a.operand[2] == b.operand[2] && a.value == b.value &&
           a.detail == b.detail;
  }
};

struct Node : Shape {
  /// Dense, and larger than the operands'.
  std::uint32_t id = 0;
  /// Saturates.
  std::uint16_t depth = 0;
  std::uint8_t roles = 0;
  /// Neither it nor any part of it is wide or a float operation.
  bool isPlain = true;
  /// Null if it mentions none, or several.
  Term onlyVariable = nullptr;
  Estimate estimate;

  bool is(Op other) const { return op == other; }
  bool isConstant() const { return op == Op::Constant; }
  /// A constant that fits a word.
  bool isWord() const { return op == Op::Constant && !isWide(); }
  bool isWord(Word expected) const { return isWord() && value == expected; }
  bool isTrue() const { return isWord(1); }
  bool isFalse() const { return isWord(0); }
  bool isZero() const { return isConstant() && (isWide() ? bits().isZero() : value == 0); }
  bool isAllOnes() const { return isConstant() && (isWide() ? bits().isAllOnes() : value == maskOf(width)); }
  bool isByteVariable() const { return op == Op::Variable && width == 8; }
  /// The symbolic part of an input buffer's address. Sums keep it outermost, so that it cancels.
  bool isAnchor() const { return op == Op::ZExt && roles == AddressRole && operand[0]->is(Op::Variable); }
  /// Of a constant.
  llvm::APInt bits() const {
    return isWide() ? *std::bit_cast<const llvm::APInt*>(detail) : llvm::APInt(width, value);
  }
};

} // namespace summbv::term
