// Merges states that wait at one instruction, where that is sound and likely to pay.
#pragma once

#include "exec/cursors.h"
#include "exec/reach.h"

namespace summbv::exec {

class Merger {
public:
  Merger(Engine& engine, Image& image, const Reach& reach) : engine_(engine), image_(image), reach_(reach) {}

  /// Leaves the states that remain, in the order of their first parts.
  void merge(std::vector<State>& states);
  /// The values that keep it apart from others at its instruction, with 0 for each that is symbolic.
  llvm::SmallVector<std::int64_t, 6> countersOf(const State& state);

  bool isOn() const { return engine_.merges; }
  bool catchesUp() const { return engine_.merges && engine_.catchesUp; }
  Cursors& cursors() { return cursors_; }
  /// These are about what follows the frame's current instruction, which must not end its block.
  bool isHotAfter(const Frame& frame, program::Register index);
  bool mayQueryAfter(const Frame& frame);

private:
  /// States merge only if theirs are equal.
  using Signature = llvm::SmallVector<Word, 16>;

  void lookBeyondReturn(const Frame& frame);
  const Flow::Point& pointAt(const Frame& frame, std::uint32_t instruction);
  void forEachHotValue(const State& state, const Flow::Point& point,
                       llvm::function_ref<void(const Value&)> visit);
  Signature signatureOf(const State& state, const Flow::Point& point, bool queriesAhead);
  static void setAsideClashes(std::vector<State>& group, std::vector<State>& apart);
  State mergeAll(std::vector<State>& states, const Flow::Point& point);
  void absorb(State& first, const State& second, Term isFirst, const Flow::Point& point);

  Engine& engine_;
  Image& image_;
  const Reach& reach_;
  Cursors cursors_;
};

} // namespace summbv::exec
