// Sets of words: ranges that may wrap around, and sets of bytes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace summbv::term {

using Word = std::uint64_t;
constexpr unsigned wordWidth = 64;

constexpr Word maskOf(unsigned width) { return width >= wordWidth ? ~Word{0} : (Word{1} << width) - 1; }
constexpr Word signBitOf(unsigned width) { return Word{1} << (width - 1); }
constexpr std::int64_t asSigned(Word value, unsigned width) {
  return static_cast<std::int64_t>(value << (wordWidth - width)) >> (wordWidth - width);
}

/// `low`, and the `span` values after it, modulo 2^width. It is never empty. Wrapping lets one range stand
/// for signed and unsigned bounds alike.
struct Range {
  Word low = 0;
  Word span = ~Word{0};

  static Range full(unsigned width) { return {0, maskOf(width)}; }
  static Range between(Word first, Word last, unsigned width) {
    return {first & maskOf(width), (last - first) & maskOf(width)};
  }

  bool isFull(unsigned width) const { return span == maskOf(width); }
  Word last(unsigned width) const { return (low + span) & maskOf(width); }
  bool wraps(unsigned width) const { return span > maskOf(width) - low; }
  Word minimum(unsigned width) const { return wraps(width) ? 0 : low; }
  Word maximum(unsigned width) const { return wraps(width) ? maskOf(width) : low + span; }
  Range shifted(Word by, unsigned width) const { return {(low + by) & maskOf(width), span}; }
  std::int64_t signedMinimum(unsigned width) const {
    return asSigned(shifted(signBitOf(width), width).minimum(width) ^ signBitOf(width), width);
  }
  std::int64_t signedMaximum(unsigned width) const {
    return asSigned(shifted(signBitOf(width), width).maximum(width) ^ signBitOf(width), width);
  }

  bool contains(Word value, unsigned width) const { return ((value - low) & maskOf(width)) <= span; }
  bool contains(Range other, unsigned width) const {
    const Word start = (other.low - low) & maskOf(width);
    return isFull(width) || (start <= span && other.span <= span - start);
  }
  bool meets(Range other, unsigned width) const {
    return contains(other.low, width) || other.contains(low, width);
  }
  /// The range must not be full.
  Range complement(unsigned width) const { return between(low + span + 1, low - 1, width); }

  friend bool operator==(Range, Range) = default;
};

/// The smallest range that holds both.
Range hull(Range a, Range b, unsigned width);

struct Intersection {
  Range range;
  /// False where the two share two pieces, and `range` is only a bound.
  bool exact = true;
};
/// Nothing if they are disjoint.
std::optional<Intersection> intersect(Range a, Range b, unsigned width);

class ByteSet {
public:
  static constexpr ByteSet all() { return {{~Word{0}, ~Word{0}, ~Word{0}, ~Word{0}}}; }
  static ByteSet of(Range range);

  bool contains(Word value) const { return ((words_[value / 64] >> (value % 64)) & 1) != 0; }
  void insert(Word value) { words_[value / 64] |= Word{1} << (value % 64); }
  bool empty() const { return (words_[0] | words_[1] | words_[2] | words_[3]) == 0; }
  unsigned size() const {
    return std::popcount(words_[0]) + std::popcount(words_[1]) + std::popcount(words_[2]) +
           std::popcount(words_[3]);
  }
  bool meets(const ByteSet& other) const {
    const auto& more = other.words_;
    return ((words_[0] & more[0]) | (words_[1] & more[1]) | (words_[2] & more[2]) | (words_[3] & more[3])) !=
           0;
  }
  bool isSubsetOf(const ByteSet& other) const { return (*this & ~other).empty(); }
  /// The first member from `start` on, going round from 255 to 0. The set must not be empty.
  Word firstFrom(Word start) const;
  /// The set must not be empty.
  Range bounds() const;
  /// The set as ranges, in order.
  std::vector<Range> runs() const;

  ByteSet operator~() const { return {{~words_[0], ~words_[1], ~words_[2], ~words_[3]}}; }
  ByteSet operator&(const ByteSet& other) const {
    const auto& more = other.words_;
    return {{words_[0] & more[0], words_[1] & more[1], words_[2] & more[2], words_[3] & more[3]}};
  }
  ByteSet operator|(const ByteSet& other) const { return ~(~*this & ~other); }
  friend auto operator<=>(const ByteSet&, const ByteSet&) = default;

  ByteSet() = default;

private:
  constexpr ByteSet(std::array<Word, 4> words) : words_(words) {}

  std::array<Word, 4> words_{};
};

} // namespace summbv::term
