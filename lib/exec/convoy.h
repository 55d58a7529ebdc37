// States at the end of one loop. Those with different counters never meet if all take their turns together,
// so the hindmost go first, and the others wait to be caught up with.
#pragma once

#include "exec/merger.h"

namespace summbv::exec {

class Convoy {
public:
  bool empty() const { return waiting_.empty(); }
  /// The states have come round the loop. Leaves those that go next; there must be some, here or waiting.
  void exchange(std::vector<State>& states, Merger& merger);

  template <class Visit>
  void forEach(Visit&& visit) const {
    for (const auto& [progress, state] : waiting_) visit(state);
  }

private:
  using Counters = llvm::SmallVector<std::int64_t, 6>;

  /// How a counter has been seen to change in a turn. One that has gone both ways tells nothing.
  struct Trend {
    bool rises = false;
    bool falls = false;

    int weight() const { return !falls ? 1 : rises ? 0 : -1; }
  };

  bool learnTrends(const Counters& counters);
  void add(State state, const Counters& counters);
  std::vector<State> takeAll();

  std::multimap<double, State> waiting_;
  llvm::SmallVector<Trend, 6> trends_;
  /// Of the states that went last, if they all had the same.
  Counters lastGone_;
};

} // namespace summbv::exec
