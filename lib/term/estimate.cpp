#include "term/estimate.h"

#include "term/fold.h"

#include <algorithm>

namespace summbv::term {
namespace {

Estimate truth(bool always, bool never) {
  return always || never ? Estimate::exactly(always, 1) : Estimate::anything(1);
}

/// Lets the bits and the range each learn from the other.
Estimate settle(Estimate e, unsigned width) {
  const Word mask = maskOf(width);
  if (const auto both = intersect(e.range, Range::between(e.ones, ~e.zeros, width), width))
    e.range = both->range;
  if (e.range.isFull(width)) e.range.low = 0;
  if (!e.range.wraps(width)) {
    const Word common = mask & ~maskOf(std::bit_width(e.range.low ^ e.range.last(width)));
    e.ones |= e.range.low & common & ~e.zeros;
    e.zeros |= ~e.range.low & common & ~e.ones;
  }
  return e;
}

unsigned knownLowBits(const Estimate& e) { return std::countr_one(e.zeros | e.ones); }

/// The low bits of a sum or product depend on the operands' low bits alone.
Estimate withLowBits(Range range, Op op, unsigned width, const Estimate& a, const Estimate& b) {
  const Word known = maskOf(std::min(knownLowBits(a), knownLowBits(b)));
  const Word low = foldBinary(op, width, a.ones, b.ones);
  Estimate result{~low & known, low & known, range};
  if (op == Op::Mul)
    result.zeros |= maskOf(std::min<unsigned>(width, std::countr_one(a.zeros) + std::countr_one(b.zeros)));
  return result;
}

Range sum(Word low, Word aSpan, Word bSpan, unsigned width) {
  return aSpan > maskOf(width) - bSpan ? Range::full(width) : Range{low & maskOf(width), aSpan + bSpan};
}

Range product(Range a, Range b, unsigned width) {
  const std::array<__int128, 4> corners{__int128{a.signedMinimum(width)} * b.signedMinimum(width),
                                        __int128{a.signedMinimum(width)} * b.signedMaximum(width),
                                        __int128{a.signedMaximum(width)} * b.signedMinimum(width),
                                        __int128{a.signedMaximum(width)} * b.signedMaximum(width)};
  const auto [least, most] = std::ranges::minmax(corners);
  if (most - least > __int128{maskOf(width)}) return Range::full(width);
  return Range::between(static_cast<Word>(least), static_cast<Word>(most), width);
}

Range quotient(Op op, Range a, Range b, unsigned width) {
  if (b.contains(0, width)) return Range::full(width);
  const Word most = a.maximum(width);
  if (op == Op::UDiv)
    return Range::between(a.minimum(width) / b.maximum(width), most / b.minimum(width), width);
  if (op == Op::URem) return {0, std::min(most, b.maximum(width) - 1)};
  if (b.signedMinimum(width) <= 0) return Range::full(width);
  const std::int64_t first = std::min<std::int64_t>(a.signedMinimum(width), 0);
  const std::int64_t last = std::max<std::int64_t>(a.signedMaximum(width), 0);
  if (op == Op::SDiv)
    return Range::between(first / b.signedMinimum(width), last / b.signedMinimum(width), width);
  const std::int64_t limit = b.signedMaximum(width) - 1;
  return Range::between(std::max(first, -limit), std::min(last, limit), width);
}

Estimate extracted(const Estimate& a, unsigned from, unsigned lowBit, unsigned width) {
  const Word mask = maskOf(width);
  const Range moved =
      lowBit == 0 ? a.range
                  : Range::between(a.range.minimum(from) >> lowBit, a.range.maximum(from) >> lowBit, from);
  return {(a.zeros >> lowBit) & mask, (a.ones >> lowBit) & mask,
          moved.span < mask ? Range{moved.low & mask, moved.span} : Range::full(width)};
}

Estimate unsettled(const Shape& shape, const Estimate& a, const Estimate& b, const Estimate& c) {
  const unsigned width = shape.width;
  const unsigned from = shape.operand[0]->width;
  const Word mask = maskOf(width);
  const Range any = Range::full(width);
  const Range x = a.range;
  const Range y = b.range;
  switch (shape.op) {
  case Op::Not: return {a.ones, a.zeros, {~x.last(width) & mask, x.span}};
  case Op::And:
    return {a.zeros | b.zeros, a.ones & b.ones, {0, std::min(x.maximum(width), y.maximum(width))}};
  case Op::Or: return {a.zeros & b.zeros, a.ones | b.ones, any};
  case Op::Xor:
    return {(a.zeros & b.zeros) | (a.ones & b.ones), (a.zeros & b.ones) | (a.ones & b.zeros), any};
  case Op::Add: return withLowBits(sum(x.low + y.low, x.span, y.span, width), Op::Add, width, a, b);
  case Op::Sub: return withLowBits(sum(x.low - y.last(width), x.span, y.span, width), Op::Sub, width, a, b);
  case Op::Mul: return withLowBits(product(x, y, width), Op::Mul, width, a, b);
  case Op::UDiv:
  case Op::URem:
  case Op::SDiv:
  case Op::SRem: return {0, 0, quotient(shape.op, x, y, width)};
  case Op::Shl: return {maskOf(std::countr_one(a.zeros)), 0, any};
  case Op::LShr: return {0, 0, {0, x.maximum(width)}};
  case Op::Concat: {
    const unsigned low = shape.operand[1]->width;
    return {a.zeros << low | b.zeros, a.ones << low | b.ones,
            Range::between(x.minimum(from) << low | y.minimum(low), x.maximum(from) << low | y.maximum(low),
                           width)};
  }
  case Op::Extract: return extracted(a, from, shape.value, width);
  case Op::ZExt:
    return {a.zeros | (mask & ~maskOf(from)), a.ones,
            Range::between(x.minimum(from), x.maximum(from), width)};
  case Op::SExt:
    return {asSigned(a.zeros, from) & mask, asSigned(a.ones, from) & mask,
            Range::between(x.signedMinimum(from), x.signedMaximum(from), width)};
  case Op::Ite:
    if (a.isExact()) return x.low != 0 ? b : c;
    return {b.zeros & c.zeros, b.ones & c.ones, hull(y, c.range, width)};
  case Op::Eq: return truth(false, !x.meets(y, from) || ((a.zeros & b.ones) | (a.ones & b.zeros)) != 0);
  case Op::Ult: return truth(x.maximum(from) < y.minimum(from), x.minimum(from) >= y.maximum(from));
  case Op::Slt:
    return truth(x.signedMaximum(from) < y.signedMinimum(from),
                 x.signedMinimum(from) >= y.signedMaximum(from));
  case Op::Within: {
    const Range wanted = shape.interval();
    const bool clashes = wanted.span == 0 && ((wanted.low & a.zeros) | (~wanted.low & a.ones)) != 0;
    return truth(wanted.contains(x, from), clashes || !wanted.meets(x, from));
  }
  default: return Estimate::anything(width);
  }
}

} // namespace

Estimate estimate(const Shape& shape, const Estimate& a, const Estimate& b, const Estimate& c) {
  if (!fitsWords(shape)) return Estimate::anything(shape.width);
  if (a.isExact() && (shape.arity < 2 || b.isExact()) && (shape.arity < 3 || c.isExact()))
    return Estimate::exactly(foldWords(shape, a.range.low, b.range.low, c.range.low), shape.width);
  return settle(unsettled(shape, a, b, c), shape.width);
}

Estimate narrowed(Estimate estimate, Range range, unsigned width) {
  if (const auto both = intersect(estimate.range, range, width)) estimate.range = both->range;
  return settle(estimate, width);
}

} // namespace summbv::term
