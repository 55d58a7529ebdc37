// Merges states that wait at one instruction, where that is sound and likely to pay.
#pragma once

#include "exec/reach.h"

namespace summbv::exec {

class Merger {
public:
  Merger(Engine& engine, Image& image, const Reach& reach) : engine_(engine), image_(image), reach_(reach) {}

  /// Leaves the states that remain, in the order of their first parts.
  void merge(std::vector<State>& states);
  /// The same for states at one instruction that could merge, and have one memory.
  std::uint64_t fingerprint(const State& state);

private:
  /// States merge only if theirs are equal.
  using Signature = llvm::SmallVector<Word, 16>;

  void lookBeyondReturn(const Frame& frame);
  static Signature signatureOf(const State& state, const Flow::Point& point, bool queriesAhead);
  static void setAsideClashes(std::vector<State>& group, std::vector<State>& apart);
  State mergeAll(std::vector<State>& states, const Flow::Point& point);
  void absorb(State& first, const State& second, Term isFirst, const Flow::Point& point);

  Engine& engine_;
  Image& image_;
  const Reach& reach_;
};

} // namespace summbv::exec
