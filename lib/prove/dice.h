// Random draws for concrete runs: mostly small, and with a habit that a whole run keeps to.
#pragma once

#include "horn/formula.h"
#include "term/range.h"

#include <random>

namespace summbv::proving {

class Dice {
public:
  /// Some draws are one of the constants, of which there must be some.
  Dice(std::span<const horn::Integer> constants, std::uint64_t seed) : constants_(constants), random_(seed) {}

  void startRun();
  /// The habit decides which sites mostly give zero and which seldom, so that a run may keep to one branch.
  void changeHabit() { habit_ = random_(); }
  term::Word draw(unsigned width, std::uint64_t site);
  std::uint64_t below(std::uint64_t count) { return random_() % count; }

private:
  std::span<const horn::Integer> constants_;
  std::mt19937_64 random_;
  std::uint64_t spread_ = 1;
  std::uint64_t habit_ = 0;
};

} // namespace summbv::proving
