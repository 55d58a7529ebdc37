#include "exec/convoy.h"

namespace summbv::exec {
namespace {

/// With more than this many waiting, it is time to see whether they merge at all.
constexpr std::size_t longestConvoy = 2048;

} // namespace

/// True if the order of the states has changed.
bool Convoy::learnTrends(const Counters& counters) {
  trends_.resize(counters.size());
  if (lastGone_.size() != counters.size()) return false;
  bool hasChanged = false;
  for (const auto& [trend, before, after] : llvm::zip(trends_, lastGone_, counters)) {
    const int weight = trend.weight();
    trend = {trend.rises || after > before, trend.falls || after < before};
    hasChanged |= trend.weight() != weight;
  }
  return hasChanged;
}

void Convoy::add(State state, const Counters& counters) {
  double progress = 0;
  for (const auto& [trend, counter] : llvm::zip(trends_, counters))
    progress += trend.weight() * static_cast<double>(counter);
  waiting_.emplace(progress, std::move(state));
}

std::vector<State> Convoy::takeAll() {
  std::vector<State> states;
  for (auto& [progress, state] : std::exchange(waiting_, {})) states.push_back(std::move(state));
  return states;
}

void Convoy::exchange(std::vector<State>& states, Merger& merger) {
  bool isOutOfOrder = false;
  for (State& state : std::exchange(states, {})) {
    const Counters counters = merger.countersOf(state);
    isOutOfOrder |= learnTrends(counters);
    add(std::move(state), counters);
  }
  lastGone_.clear();
  if (const bool isTooLong = waiting_.size() > longestConvoy; isTooLong || isOutOfOrder) {
    states = takeAll();
    merger.merge(states);
    if (isTooLong && states.size() > longestConvoy / 2) return;
    for (State& state : std::exchange(states, {})) {
      const Counters counters = merger.countersOf(state);
      add(std::move(state), counters);
    }
  }
  const auto end = waiting_.upper_bound(waiting_.begin()->first);
  for (auto entry = waiting_.begin(); entry != end; entry = waiting_.erase(entry))
    states.push_back(std::move(entry->second));
  lastGone_ = merger.countersOf(states.front());
  if (llvm::any_of(llvm::drop_begin(states),
                   [&](const State& state) { return merger.countersOf(state) != lastGone_; }))
    lastGone_.clear();
}

} // namespace summbv::exec
