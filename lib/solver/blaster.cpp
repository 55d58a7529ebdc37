#include "solver/blaster.h"

namespace summbv::solver {

using namespace term;

namespace {

bool comparesInputs(Term term) {
  return (term->is(Op::Eq) || term->is(Op::Ult) || term->is(Op::Slt)) && term->operand[0]->onlyVariable &&
         term->operand[1]->onlyVariable && !term->onlyVariable;
}

} // namespace

void Blaster::clear() {
  circuit_ = {};
  start_.clear();
  pool_.clear();
}

Blaster::Wires Blaster::wiresOf(Term root) {
  const auto finish = [&](Term term) {
    const std::size_t gatesBefore = circuit_.size();
    Bits bits = blast(term);
    for (unsigned bit = 0; !term->isWide() && bit < term->width; ++bit) {
      if ((term->estimate.zeros >> bit & 1) != 0) bits[bit] = lowWire;
      if ((term->estimate.ones >> bit & 1) != 0) bits[bit] = highWire;
    }
    start_.set(term, pool_.size());
    pool_.insert(pool_.end(), bits.begin(), bits.end());
    watchdog_.spend(5 + 4 * (circuit_.size() - gatesBefore));
  };
  walkUp(root, [&](Term term) { return start_.contains(term); }, finish);
  return stored(root);
}

Blaster::Bits Blaster::blast(Term term) {
  if (detail_ == Detail::Skeleton && comparesInputs(term)) {
    hasOpenComparisons_ = true;
    return {circuit_.input()};
  }
  const Wires a = term->arity > 0 ? stored(term->operand[0]) : Wires();
  const Wires b = term->arity > 1 ? stored(term->operand[1]) : Wires();
  const auto eachBit = [&](auto wireAt) {
    Bits bits(term->width);
    for (unsigned bit = 0; bit < term->width; ++bit) bits[bit] = wireAt(bit);
    return bits;
  };
  Wire carry = term->is(Op::Sub) ? highWire : lowWire;
  switch (term->op) {
  case Op::Constant: return constant(term->bits());
  case Op::Not: return inverted(a);
  case Op::And: return eachBit([&](unsigned bit) { return circuit_.both(a[bit], b[bit]); });
  case Op::Or: return eachBit([&](unsigned bit) { return circuit_.either(a[bit], b[bit]); });
  case Op::Xor: return eachBit([&](unsigned bit) { return circuit_.differ(a[bit], b[bit]); });
  case Op::Add: return add(a, b, carry);
  case Op::Sub: return add(a, inverted(b), carry);
  case Op::Mul: return multiply(a, b);
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem: return divide(term->op, a, b);
  case Op::Shl:
  case Op::LShr:
  case Op::AShr: return shift(term->op, a, b);
  case Op::Concat: return eachBit([&](unsigned bit) { return bit < b.size() ? b[bit] : a[bit - b.size()]; });
  case Op::Extract: return Bits(a.slice(term->value, term->width));
  case Op::ZExt: return eachBit([&](unsigned bit) { return bit < a.size() ? a[bit] : lowWire; });
  case Op::SExt: return eachBit([&](unsigned bit) { return bit < a.size() ? a[bit] : a.back(); });
  case Op::Ite: return choose(a[0], b, stored(term->operand[2]));
  case Op::Eq: return {equal(a, b)};
  case Op::Ult:
  case Op::Slt: return {less(a, b, term->is(Op::Slt))};
  case Op::Within: return {within(a, term->interval())};
  case Op::ByteIn: return {member(a, term->bytes(), 0)};
  default: return eachBit([&](unsigned) { return circuit_.input(); });
  }
}

Blaster::Bits Blaster::constant(const llvm::APInt& value) {
  Bits bits(value.getBitWidth());
  for (unsigned bit = 0; bit < bits.size(); ++bit) bits[bit] = value[bit] ? highWire : lowWire;
  return bits;
}

Blaster::Bits Blaster::inverted(Wires a) {
  Bits bits(a);
  for (Wire& wire : bits) wire ^= 1;
  return bits;
}

Blaster::Bits Blaster::choose(Wire condition, Wires a, Wires b) {
  Bits bits(a.size());
  for (unsigned bit = 0; bit < a.size(); ++bit) bits[bit] = circuit_.choose(condition, a[bit], b[bit]);
  return bits;
}

Blaster::Bits Blaster::add(Wires a, Wires b, Wire& carry) {
  Bits sum(a.size());
  for (unsigned bit = 0; bit < a.size(); ++bit) {
    // In order, so that constants fold and `a + b` is `b + a`.
    std::array<Wire, 3> in{a[bit], b[bit], carry};
    std::ranges::sort(in);
    const Wire half = circuit_.differ(in[0], in[1]);
    sum[bit] = circuit_.differ(half, in[2]);
    carry = circuit_.choose(half, in[2], in[0]);
  }
  return sum;
}

Blaster::Bits Blaster::negateIf(Wire condition, Wires a) {
  return add(choose(condition, inverted(a), a), Bits(a.size(), lowWire), condition);
}

Blaster::Bits Blaster::multiply(Wires a, Wires b) {
  if (llvm::count(a, lowWire) > llvm::count(b, lowWire)) std::swap(a, b);
  Bits product(a.size(), lowWire);
  for (unsigned row = 0; row < a.size(); ++row) {
    if (b[row] == lowWire) continue;
    Bits addend(a.size(), lowWire);
    for (unsigned bit = row; bit < a.size(); ++bit) addend[bit] = circuit_.both(a[bit - row], b[row]);
    Wire carry = lowWire;
    product = add(product, addend, carry);
  }
  return product;
}

Blaster::Bits Blaster::divide(Op op, Wires a, Wires b) {
  if (op == Op::SDiv || op == Op::SRem) {
    const Bits result =
        divide(op == Op::SDiv ? Op::UDiv : Op::URem, negateIf(a.back(), a), negateIf(b.back(), b));
    return negateIf(op == Op::SDiv ? circuit_.differ(a.back(), b.back()) : a.back(), result);
  }
  // A remainder is below a divisor that cannot be zero, so it needs no more bits than that has.
  std::size_t remainderBits = b.size();
  if (llvm::is_contained(b, highWire))
    while (b[remainderBits - 1] == lowWire) --remainderBits;
  Bits divisor = inverted(b.take_front(remainderBits));
  divisor.push_back(highWire);
  Bits quotient(a.size());
  Bits remainder(remainderBits, lowWire);
  for (std::size_t bit = a.size(); bit-- > 0;) {
    remainder.insert(remainder.begin(), a[bit]);
    Wire fits = highWire;
    const Bits reduced = add(remainder, divisor, fits);
    quotient[bit] = fits;
    remainder = choose(fits, reduced, remainder);
    remainder.pop_back();
  }
  remainder.resize(a.size(), lowWire);
  return op == Op::UDiv ? quotient : remainder;
}

Blaster::Bits Blaster::shift(Op op, Wires a, Wires count) {
  const Wire fill = op == Op::AShr ? a.back() : lowWire;
  Bits bits(a);
  Wire tooFar = lowWire;
  for (unsigned stage = 0; stage < count.size(); ++stage) {
    if (stage >= 32 || std::size_t{1} << stage >= a.size()) {
      tooFar = circuit_.either(tooFar, count[stage]);
      continue;
    }
    const unsigned distance = 1U << stage;
    Bits moved(a.size(), fill);
    if (op == Op::Shl)
      std::copy(bits.begin(), bits.end() - distance, moved.begin() + distance);
    else
      std::copy(bits.begin() + distance, bits.end(), moved.begin());
    bits = choose(count[stage], moved, bits);
  }
  return choose(tooFar, Bits(a.size(), fill), bits);
}

Wire Blaster::equal(Wires a, Wires b) {
  Wire all = highWire;
  for (std::size_t bit = a.size(); bit-- > 0;) all = circuit_.both(all, circuit_.differ(a[bit], b[bit]) ^ 1);
  return all;
}

Wire Blaster::less(Wires a, Wires b, bool isSigned) {
  Wire result = lowWire;
  for (unsigned bit = 0; bit < a.size(); ++bit) {
    const Wire flip = isSigned && bit + 1 == a.size() ? 1 : 0;
    const Wire x = a[bit] ^ flip;
    const Wire y = b[bit] ^ flip;
    if (x <= highWire)
      result = x == lowWire ? circuit_.either(y, result) : circuit_.both(y, result);
    else if (y <= highWire)
      result = y == lowWire ? circuit_.both(x ^ 1, result) : circuit_.either(x ^ 1, result);
    else
      result = circuit_.choose(circuit_.differ(x, y), y, result);
  }
  return result;
}

Wire Blaster::within(Wires a, Range range) {
  const unsigned width = a.size();
  const Bits first = constant({width, range.low});
  if (range.span == 0) return equal(a, first);
  const Wire notBelow = less(a, first, false) ^ 1;
  const Wire notAbove = less(constant({width, range.last(width)}), a, false) ^ 1;
  return range.wraps(width) ? circuit_.either(notBelow, notAbove) : circuit_.both(notBelow, notAbove);
}

/// Whether `base` plus these low bits is in the set.
Wire Blaster::member(Wires byte, const ByteSet& set, Word base) {
  const ByteSet reachable = ByteSet::of({base, maskOf(byte.size())});
  if (reachable.isSubsetOf(set)) return highWire;
  if ((reachable & set).empty()) return lowWire;
  const Wire above = member(byte.drop_back(), set, base + signBitOf(byte.size()));
  return circuit_.choose(byte.back(), above, member(byte.drop_back(), set, base));
}

} // namespace summbv::solver
