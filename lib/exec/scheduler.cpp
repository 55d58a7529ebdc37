#include "exec/scheduler.h"

namespace summbv::exec {
namespace {

/// States that do not merge go on in teams of this size, one team after another, which bounds memory.
constexpr std::ptrdiff_t largestTeam = 2048;
constexpr std::ptrdiff_t teamWithoutMerging = 8;

/// To copy more for another thread would keep both waiting.
constexpr std::size_t largestParcel = 256;
/// States that wait this many calls above the running ones lose few merges by leaving.
constexpr std::uint32_t callsApart = 3;

} // namespace

void Scheduler::start(State state) {
  const Position position = Position::readyAt(*state.frame);
  teams_.emplace_back()[position].states.push_back(std::move(state));
}

void Scheduler::park(State state, Position position) {
  Queue& queue = running_[position];
  if (queue.states.empty()) queue.since = watchdog_.work();
  queue.states.push_back(std::move(state));
  earliest_ = std::min(earliest_, position);
}

/// Ends a team's turn. Those that have waited for half of the run may wait for a loop that never ends, so
/// they leave.
void Scheduler::rotate() {
  Team starved;
  for (auto entry = running_.begin(); entry != running_.end();) {
    const bool leaves = entry != running_.begin() && entry->second.since <= (started_ + watchdog_.work()) / 2;
    if (leaves)
      starved.insert(running_.extract(entry++)).position->second.since = watchdog_.work();
    else
      ++entry;
  }
  if (!starved.empty()) teams_.push_back(std::move(starved));
  if (!running_.empty()) teams_.push_back(std::exchange(running_, {}));
  turnStart_ = watchdog_.work();
}

void Scheduler::catchUp(std::vector<State>& states, Position position) {
  position = position.convoy();
  if (!merger_.catchesUp() || (states.size() < 2 && !running_.contains(position))) return;
  Queue& waiting = running_[position];
  const std::size_t arrivals = states.size();
  if (waiting.held.empty()) waiting.since = watchdog_.work();
  watchdog_.spend(20 * arrivals);
  waiting.held.exchange(states, merger_);
  // As long as some that have waited get their turns, none is starved.
  if (states.size() > arrivals) waiting.since = watchdog_.work();
  if (waiting.held.empty()) running_.erase(position);
}

/// Merges the states at the earliest position, and makes them ready.
void Scheduler::release() {
  const Position position = running_.begin()->first;
  std::vector<State> states;
  if (!position.isConvoy()) states = std::move(running_.extract(running_.begin()).mapped().states);
  if (position.stage != Position::waiting) catchUp(states, position);
  merger_.merge(states);
  const Position ready = Position::readyAt(*states.front().frame);
  const std::ptrdiff_t teamSize = merger_.isOn() ? largestTeam : teamWithoutMerging;
  while (std::ssize(states) > teamSize) {
    const auto rest = states.end() - teamSize;
    teams_.emplace_front()[ready].states.assign(std::move_iterator(rest), std::move_iterator(states.end()));
    states.erase(rest, states.end());
  }
  std::ranges::reverse(states);
  Queue& queue = running_[ready];
  queue.since = watchdog_.work();
  if (queue.states.empty())
    queue.states = std::move(states);
  else
    std::ranges::move(states, std::back_inserter(queue.states));
}

std::optional<State> Scheduler::next(std::uint64_t until) {
  const auto turnLength = [&] { return std::max(shortestTurn_, (turnStart_ - started_) / 8); };
  if (watchdog_.work() >= turnStart_ + turnLength()) rotate();
  if (watchdog_.work() >= until || isDone()) return std::nullopt;
  turnEnd_ = std::min(until, turnStart_ + turnLength());
  if (running_.empty()) {
    running_ = std::move(teams_.front());
    teams_.pop_front();
  }
  if (running_.begin()->first.stage != Position::ready) release();
  std::vector<State>& ready = running_.begin()->second.states;
  State state = std::move(ready.back());
  ready.pop_back();
  if (ready.empty()) running_.erase(running_.begin());
  findEarliest();
  return state;
}

bool Scheduler::canSpare(bool mergesRarely) const {
  if (teams_.size() > (running_.empty() ? 1 : 0)) return true;
  if (running_.empty()) return false;
  if (mergesRarely) return running_.size() > 1 || running_.begin()->second.states.size() > 1;
  return running_.rbegin()->first.height - running_.begin()->first.height >= callsApart;
}

Scheduler::Parcel Scheduler::spare(bool mergesRarely) {
  Parcel parcel;
  const auto take = [&](Team& team, Team::iterator entry, std::size_t count) {
    std::vector<State>& states = entry->second.states;
    for (; count > 0 && !states.empty() && parcel.size() < largestParcel; --count, states.pop_back())
      parcel.emplace_back(entry->first, std::move(states.back()));
    return states.empty() && entry->second.held.empty() ? team.erase(entry) : std::next(entry);
  };
  if (teams_.size() > (running_.empty() ? 1 : 0)) {
    Team& team = teams_.back();
    for (auto entry = team.begin(); entry != team.end();) entry = take(team, entry, largestParcel);
    if (team.empty()) teams_.pop_back();
  } else if (mergesRarely) {
    bool roundsUp = false;
    for (auto entry = running_.begin(); entry != running_.end(); roundsUp = !roundsUp)
      entry = take(running_, entry, (entry->second.states.size() + roundsUp) / 2);
  } else {
    // Those in the outermost call would wait longest.
    for (auto entry = running_.lower_bound({running_.rbegin()->first.height, 0, 0}); entry != running_.end();)
      entry = take(running_, entry, largestParcel);
  }
  findEarliest();
  return parcel;
}

void Scheduler::adopt(Parcel parcel) {
  if (parcel.empty()) return;
  Team& team = teams_.emplace_back();
  for (auto& [position, state] : llvm::reverse(parcel)) {
    team[position].states.push_back(std::move(state));
    team[position].since = watchdog_.work();
  }
}

void Scheduler::forEach(llvm::function_ref<void(const State&)> visit) const {
  const auto visitTeam = [&](const Team& team) {
    for (const auto& [position, queue] : team) {
      std::ranges::for_each(queue.states, visit);
      queue.held.forEach(visit);
    }
  };
  visitTeam(running_);
  std::ranges::for_each(teams_, visitTeam);
}

} // namespace summbv::exec
