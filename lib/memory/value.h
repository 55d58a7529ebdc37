// What a register or a piece of memory holds.
#pragma once

#include "term/term.h"

namespace summbv::memory {

using term::Term;
using term::Word;

/// An object at a fixed address is numbered by that address, over `addressUnit`.
using ObjectId = std::uint32_t;
constexpr Word addressUnit = 16;

constexpr ObjectId noObject = 0;
/// Of a pointer made from null.
constexpr ObjectId nullObject = 1;
/// Of a pointer whose index wrapped around.
constexpr ObjectId wrappedObject = 2;
/// Input buffers lie anywhere, so they are numbered apart. So are the reflection API's lists.
constexpr ObjectId firstInputObject = 3;
constexpr ObjectId firstListObject = 0x80'0000;
constexpr ObjectId firstFixedObject = 0x100'0000;

/// The object that a value was derived from, or `choiceBit` and a choice of them that `Origins` knows.
using Origin = std::uint32_t;
constexpr Origin choiceBit = 1U << 31;

/// A pointer is its address, like any number, and its origin. A concrete word allocates nothing.
struct Value {
  Word word = 0;
  /// Null if it is `word`.
  Term term = nullptr;
  /// A mask of the bits that were never set; null if all were.
  Term unset = nullptr;
  Origin origin = noObject;
  /// 0 for a register that nothing has written.
  std::uint32_t width = 0;

  static Value of(unsigned width, Word word, Origin origin = noObject) {
    return {.word = word & term::maskOf(width), .origin = origin, .width = width};
  }
  static Value of(Term term, Origin origin = noObject) {
    if (term->isWord()) return of(term->width, term->value, origin);
    return {.term = term, .origin = origin, .width = term->width};
  }

  /// A word with every bit set.
  bool isPlain() const { return !term && !unset; }
  std::uint8_t roles() const { return term ? term->roles : 0; }

  friend bool operator==(const Value&, const Value&) = default;
};

} // namespace summbv::memory
