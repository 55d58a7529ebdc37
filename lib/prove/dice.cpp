#include "prove/dice.h"

#include <array>

namespace summbv::proving {

using term::Word;

void Dice::startRun() {
  constexpr std::array spreads{3, 6, 12, 40};
  spread_ = spreads[below(spreads.size())];
  habit_ = below(3) == 0 ? 0 : random_();
}

Word Dice::draw(unsigned width, std::uint64_t site) {
  constexpr std::array zerosInTen{1U, 1U, 5U, 8U};
  const unsigned zeros = habit_ == 0 ? 5 : zerosInTen[(habit_ + site) * 0x9e3779b97f4a7c15 >> 62];
  if (below(10) < zeros) return 0;
  if (width == 1) return 1;
  const Word size = 1 + below(spread_);
  const unsigned kind = below(8);
  const Word value = kind == 0   ? static_cast<Word>(constants_[below(constants_.size())])
                     : kind == 1 ? -size
                                 : size;
  return value & term::maskOf(width);
}

} // namespace summbv::proving
