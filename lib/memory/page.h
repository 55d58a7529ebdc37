// A few bytes of an object: the unit that forks share.
#pragma once

#include "memory/value.h"

#include <cstring>
#include <vector>

namespace summbv::memory {

struct Page {
  static constexpr unsigned size = 64;

  enum Mark : std::uint8_t { Plain, Unset, InCell };

  /// Byte `index` of a stored value. The value stays whole, so reading it back builds no term.
  struct Cell {
    Term term = nullptr;
    Term unset = nullptr;
    Origin origin = noObject;
    std::uint32_t index = 0;

    friend bool operator==(const Cell&, const Cell&) = default;
  };

  /// Reads a number or a pointer of up to a word. False if it is not wholly concrete.
  bool readConcrete(unsigned start, unsigned count, Value& value) const {
    const Word marked = get(marks, start, count);
    Origin origin = noObject;
    if (marked != 0) {
      if (marked != (term::maskOf(8 * count) & 0x0101'0101'0101'0101 * InCell)) return false;
      origin = cells[start].origin;
      for (unsigned at = start; at < start + count; ++at)
        if (cells[at].term || cells[at].unset || cells[at].origin != origin) return false;
    }
    value = {.word = get(bytes, start, count), .origin = origin, .width = 8 * count};
    return true;
  }

  void writePlain(unsigned start, unsigned count, Word word) {
    put(bytes, start, count, word);
    put(marks, start, count, 0);
    put(sizes, start, count, count);
  }

  using Bytes = std::array<std::uint8_t, size>;
  Bytes bytes{};
  Bytes marks{};
  /// The size of the value last stored from each byte on, so that merges keep values whole.
  Bytes sizes{};
  /// Up to the last byte that needs one.
  std::vector<Cell> cells;

private:
  // A copy of a fixed size is one instruction.
  static Word get(const Bytes& from, unsigned start, unsigned count) {
    const auto read = [&](auto number) {
      std::memcpy(&number, &from[start], sizeof number);
      return Word{number};
    };
    if (count == 4) return read(std::uint32_t());
    if (count == 1) return from[start];
    if (count == 8) return read(Word());
    Word word = 0;
    while (count-- > 0) word = word << 8 | from[start + count];
    return word;
  }

  static void put(Bytes& to, unsigned start, unsigned count, Word word) {
    if (count == 4)
      std::memcpy(&to[start], &word, 4);
    else if (count == 8)
      std::memcpy(&to[start], &word, 8);
    else
      for (unsigned at = start; at < start + count; ++at, word >>= 8) to[at] = word;
  }
};

} // namespace summbv::memory
