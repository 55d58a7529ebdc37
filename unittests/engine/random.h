// Random choices that are the same with every standard library.
#pragma once

#include "term/range.h"

#include <initializer_list>
#include <random>

namespace summbv::test {

using term::Word;

class Random {
public:
  explicit Random(Word seed) : engine_(seed) {}

  Word below(Word limit) { return engine_() % limit; }
  bool oneIn(Word count) { return below(count) == 0; }
  Word bits(unsigned width) { return engine_() & term::maskOf(width); }

  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  template <class T>
  const T& among(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  /// Mostly at or next to 0, a power of two, or the negative of one.
  Word word(unsigned width) {
    if (oneIn(4)) return bits(width);
    const Word power = Word{1} << (oneIn(3) ? width - 1 : below(width));
    const Word base = among({Word{0}, power, power, -power});
    return (base + among({0, 0, 1, -1, 2})) & term::maskOf(width);
  }

private:
  std::mt19937_64 engine_;
};

} // namespace summbv::test
