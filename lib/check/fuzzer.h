// Concrete runs on random and mutated inputs, guided by the edges that they take. They find, and never prove.
#pragma once

#include "check/findings.h"

#include <random>

namespace summbv::checking {

class Fuzzer {
public:
  Fuzzer(const Target& target, Watchdog& watchdog, Findings& findings);

  /// Spends about this much work, or less if there is nothing to vary.
  void advance(std::uint64_t work);
  std::uint64_t runs() const { return runs_; }

private:
  void learnConstants(Instance& instance);
  Word randomValue(unsigned width);
  void mutate(std::vector<Word>& values);
  Seed nextSeed(std::span<const inputs::Variable> variables);
  void tryOne(Runner& runner, std::uint64_t work);
  bool hasNewEdges();
  std::size_t below(std::size_t count) { return random_() % count; }

  static constexpr std::size_t slotCount = 1 << 12;

  const Target& target_;
  Watchdog& watchdog_;
  Findings& findings_;
  std::mt19937_64 random_;
  /// What the program compares with.
  std::vector<Word> constants_;
  std::vector<Seed> corpus_;
  /// For the edges that hash to each slot: how often this run took them, and the sizes of such counts so far.
  std::array<std::uint8_t, slotCount> counts_{};
  std::array<std::uint8_t, slotCount> magnitudes_{};
  std::vector<std::size_t> touched_;
  /// One value in this many is 0, which ends most loops on an input.
  unsigned zeroOdds_ = 2;
  std::uint64_t runs_ = 0;
  bool isUseless_ = false;
};

} // namespace summbv::checking
