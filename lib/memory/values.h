// Operations on values: on their bits, on which of those are set, and on their origins.
#pragma once

#include "memory/origins.h"

namespace summbv::memory {

class Values {
public:
  explicit Values(term::Terms& terms) : terms_(terms), origins_(terms) {}

  term::Terms& terms() { return terms_; }
  Origins& origins() { return origins_; }

  Value constant(const llvm::APInt& bits) { return Value::of(terms_.constant(bits)); }
  Value unsetValue(unsigned width);
  /// What a register holds until it is written.
  Value neverWritten() const { return {.unset = terms_.boolean(true)}; }
  /// Gives a width to a register that was never written.
  Value sized(const Value& value, unsigned width) { return value.width == 0 ? unsetValue(width) : value; }
  /// Also unset wherever the condition holds.
  Value unsetIf(Term condition, Value value);

  Term termOf(const Value& value) {
    return value.term ? value.term : terms_.constant(value.width, value.word);
  }
  Term unsetOf(const Value& value) { return value.unset ? value.unset : terms_.constant(value.width, 0); }
  Term hasUnset(const Value& value) {
    return value.unset ? terms_.isNonZero(value.unset) : terms_.boolean(false);
  }

  /// Any integer operation on two values of one width.
  Value binary(term::Op op, const Value& a, const Value& b);
  Value bitNot(const Value& a) { return with(terms_.bitNot(termOf(a)), a.unset); }
  Value isNonZero(const Value& a) {
    return bitNot(binary(term::Op::Eq, a, Value::of(terms_.constant(a.width, 0))));
  }
  Value choose(Term condition, const Value& a, const Value& b);
  Value select(const Value& condition, const Value& a, const Value& b);
  Value resize(const Value& a, unsigned width, bool isSigned = false);
  Value extract(const Value& a, unsigned lowBit, unsigned width);
  Value concat(const Value& high, const Value& low);

  /// Towards zero; unset where it does not fit.
  Value floatToInteger(const Value& a, unsigned width, bool isSigned);

  /// Whether some result has told where an object lies, and not only where a pointer is within it.
  bool hasShownAddress() const { return hasShownAddress_; }
  /// For a use of all its bits that is none of the operations above.
  void noteUseAsNumber(const Value& value) { hasShownAddress_ |= value.origin >= firstInputObject; }

private:
  static Value with(Term bits, Term unset, Origin origin = noObject);
  Term unsetOfBinary(term::Op op, const Value& a, const Value& b);
  Term unsetOfOrder(bool isSigned, const Value& a, const Value& b);

  term::Terms& terms_;
  Origins origins_;
  bool hasShownAddress_ = false;
};

/// The origin of the result of an integer operation. A pointer that has lost it is found by its address.
inline Origin originOf(term::Op op, const Value& a, const Value& b) {
  if ((a.origin == noObject) == (b.origin == noObject)) return noObject;
  const Value& other = a.origin == noObject ? a : b;
  constexpr Word tagBits = 0xfff;
  switch (op) {
  case term::Op::Add: return a.origin | b.origin;
  case term::Op::Sub: return a.origin;
  case term::Op::And: return !other.term && other.word > 0xffffff ? a.origin | b.origin : noObject;
  case term::Op::Or:
  case term::Op::Xor: {
    const Word most = other.term ? other.term->estimate.range.maximum(other.width) : other.word;
    return other.width <= term::wordWidth && most <= tagBits ? a.origin | b.origin : noObject;
  }
  default: return noObject;
  }
}

} // namespace summbv::memory
