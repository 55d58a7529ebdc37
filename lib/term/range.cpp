#include "term/range.h"

#include <algorithm>

namespace summbv::term {

Range hull(Range a, Range b, unsigned width) {
  if (a.contains(b, width)) return a;
  if (b.contains(a, width)) return b;
  Range best = Range::full(width);
  for (const Range candidate :
       {Range::between(a.low, b.last(width), width), Range::between(b.low, a.last(width), width)})
    if (candidate.span < best.span && candidate.contains(a, width) && candidate.contains(b, width))
      best = candidate;
  return best;
}

std::optional<Intersection> intersect(Range a, Range b, unsigned width) {
  if (a.contains(b, width)) return Intersection{b};
  if (b.contains(a, width)) return Intersection{a};
  const bool bStartsInA = a.contains(b.low, width);
  const bool aStartsInB = b.contains(a.low, width);
  if (bStartsInA && aStartsInB) return Intersection{b.span < a.span ? b : a, false};
  if (bStartsInA) return Intersection{Range::between(b.low, a.last(width), width)};
  if (aStartsInB) return Intersection{Range::between(a.low, b.last(width), width)};
  return std::nullopt;
}

ByteSet ByteSet::of(Range range) {
  if (range.wraps(8)) return range.isFull(8) ? all() : ~of(range.complement(8));
  const auto below = [](Word limit, Word base) { return limit <= base ? 0 : maskOf(limit - base); };
  ByteSet set;
  for (Word index = 0; index < set.words_.size(); ++index)
    set.words_[index] = below(range.low + range.span + 1, index * 64) & ~below(range.low, index * 64);
  return set;
}

Word ByteSet::firstFrom(Word start) const {
  Word index = start / 64;
  Word bits = words_[index] & ~maskOf(start % 64);
  while (bits == 0) {
    index = (index + 1) % words_.size();
    bits = words_[index];
  }
  return index * 64 + std::countr_zero(bits);
}

std::vector<Range> ByteSet::runs() const {
  std::vector<Range> runs;
  for (Word value = 0; value < 256; ++value) {
    if (!contains(value)) continue;
    if (value > 0 && contains(value - 1))
      ++runs.back().span;
    else
      runs.push_back({value, 0});
  }
  return runs;
}

Range ByteSet::bounds() const {
  Word index = words_.size() - 1;
  while (words_[index] == 0) --index;
  return Range::between(firstFrom(0), index * 64 + 63 - std::countl_zero(words_[index]), 8);
}

} // namespace summbv::term
