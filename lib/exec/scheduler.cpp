#include "exec/scheduler.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/Sequence.h>

namespace summbv::exec {
namespace {

/// States that do not merge go on in teams of this size, one team after another, which bounds memory.
constexpr std::size_t largestTeam = 2048;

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

/// Ends a team's turn. Those that waited all through it may wait for a loop that never ends, so they leave.
void Scheduler::rotate() {
  Team starved;
  for (auto entry = running_.begin(); entry != running_.end();) {
    const bool leaves =
        entry != running_.begin() && entry->second.since <= (turnStart_ + watchdog_.work()) / 2;
    if (leaves)
      starved.insert(running_.extract(entry++));
    else
      ++entry;
  }
  if (!starved.empty()) teams_.push_back(std::move(starved));
  if (!running_.empty()) teams_.push_back(std::exchange(running_, {}));
  turnStart_ = watchdog_.work();
}

/// States that entered a loop with different counters never meet if all take turns together. So one that
/// another has been following waits for it, and one that waits joins the first that reaches it.
void Scheduler::catchUp(std::vector<State>& states, Position position) {
  position.stage = Position::held;
  if (states.size() < 2 && !running_.contains(position)) return;
  Queue& waiting = running_[position];
  if (waiting.held.empty()) waiting.since = watchdog_.work();
  std::vector<std::uint64_t> prints;
  prints.reserve(states.size());
  for (const State& state : states) prints.push_back(merger_.fingerprint(state));
  const llvm::DenseSet<std::uint64_t> present(prints.begin(), prints.end());
  const auto isFollowed = [&](std::size_t index) {
    return states[index].lastTurn != prints[index] && present.contains(states[index].lastTurn);
  };
  const bool someoneGoes = !llvm::all_of(llvm::seq(states.size()), isFollowed);

  std::vector<State> going;
  for (std::size_t index = 0; index < states.size(); ++index) {
    if (someoneGoes && isFollowed(index)) {
      waiting.held.emplace(prints[index], std::pair{heldSoFar_++, std::move(states[index])});
      continue;
    }
    states[index].lastTurn = prints[index];
    going.push_back(std::move(states[index]));
    if (auto reached = waiting.held.extract(prints[index])) {
      going.push_back(std::move(reached.mapped().second));
      going.back().lastTurn = prints[index];
    }
  }
  states = std::move(going);
  if (waiting.held.empty()) running_.erase(position);
}

/// Merges the states at the earliest position, and makes them ready.
void Scheduler::release() {
  auto entry = running_.extract(running_.begin());
  std::vector<State>& states = entry.mapped().states;
  if (entry.key().stage == Position::held) {
    std::map<std::size_t, State*> byRank;
    for (auto& [print, held] : entry.mapped().held) byRank[held.first] = &held.second;
    for (const auto& [rank, state] : byRank) states.push_back(std::move(*state));
    entry.mapped().held.clear();
  } else if (entry.key().stage != Position::waiting) {
    catchUp(states, entry.key());
  }
  merger_.merge(states);
  entry.key() = Position::readyAt(*states.front().frame);
  entry.mapped().since = watchdog_.work();
  while (states.size() > largestTeam) {
    const auto rest = states.end() - largestTeam;
    teams_.emplace_front()[entry.key()].states.assign(std::move_iterator(rest),
                                                      std::move_iterator(states.end()));
    states.erase(rest, states.end());
  }
  std::ranges::reverse(states);
  auto [place, isNew, rejected] = running_.insert(std::move(entry));
  if (!isNew) std::ranges::move(rejected.mapped().states, std::back_inserter(place->second.states));
}

std::optional<State> Scheduler::next(std::uint64_t until) {
  const auto turnLength = [&] { return std::max(shortestTurn_, (turnStart_ - started_) / 8); };
  if (watchdog_.work() >= turnStart_ + turnLength()) rotate();
  if (watchdog_.work() >= until || isDone()) return std::nullopt;
  turnEnd_ = std::min(until, turnStart_ + turnLength());
  if (running_.empty()) {
    running_ = std::move(teams_.front());
    teams_.pop_front();
    for (auto& [position, queue] : running_) queue.since = watchdog_.work();
  }
  if (running_.begin()->first.stage != Position::ready) release();
  std::vector<State>& ready = running_.begin()->second.states;
  State state = std::move(ready.back());
  ready.pop_back();
  if (ready.empty()) running_.erase(running_.begin());
  findEarliest();
  return state;
}

void Scheduler::forEach(llvm::function_ref<void(const State&)> visit) const {
  const auto visitTeam = [&](const Team& team) {
    for (const auto& [position, queue] : team) {
      std::ranges::for_each(queue.states, visit);
      for (const auto& [print, held] : queue.held) visit(held.second);
    }
  };
  visitTeam(running_);
  std::ranges::for_each(teams_, visitTeam);
}

} // namespace summbv::exec
