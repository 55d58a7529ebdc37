// Decides which state runs next, so that states meet wherever their paths join.
#pragma once

#include "exec/convoy.h"

#include <deque>

namespace summbv::exec {

/// The order in which waiting states go on: the deepest call first, and there the earliest instruction.
/// A state that goes round a loop waits at the loop's end, for all others in the same turn.
struct Position {
  static Position at(const Frame& frame) { return {~frame.depth, frame.next, waiting}; }
  static Position readyAt(const Frame& frame) { return {~frame.depth, frame.next, ready}; }
  /// Of loops that end together, the inner one goes first.
  static Position afterLoop(const Frame& frame, program::BlockId header) {
    return {~frame.depth, frame.routine->loopEnds[header], ~(2 * header + 1)};
  }

  static constexpr std::uint32_t waiting = 0;
  /// Already merged with all that it can be.
  static constexpr std::uint32_t ready = 1;

  /// A loop's convoy follows the states that have just come round it.
  Position convoy() const { return {height, instruction, stage | 1}; }
  bool isConvoy() const { return stage > ready && stage % 2 != 0; }
  /// For a convoy, where states come to join it.
  Position entrance() const { return {height, instruction, stage - isConvoy()}; }

  std::uint32_t height = ~0U;
  std::uint32_t instruction = ~0U;
  std::uint32_t stage = ~0U;

  friend auto operator<=>(const Position&, const Position&) = default;
};

class Scheduler {
public:
  Scheduler(Watchdog& watchdog, Merger& merger, std::uint64_t shortestTurn)
      : watchdog_(watchdog), merger_(merger), shortestTurn_(shortestTurn) {}

  /// A state that waits for no other.
  void start(State state);
  /// A state of the running one's team, which may merge with others at this position.
  void park(State state, Position position);
  /// Whether the running state should make way before it goes on from this position.
  bool mustWait(Position position) const { return earliest_ <= position || watchdog_.work() >= turnEnd_; }

  /// The first instruction of this frame's function at which it may have to.
  std::uint32_t horizon(const Frame& frame) const {
    return earliest_.height == ~frame.depth  ? earliest_.instruction
           : earliest_.height < ~frame.depth ? 0
                                             : ~0U;
  }

  /// Nothing once all have ended, or the watchdog's work has reached `until`.
  std::optional<State> next(std::uint64_t until);
  bool isDone() const { return running_.empty() && teams_.empty(); }

  using Parcel = std::vector<std::pair<Position, State>>;
  /// Whether `spare` would give any.
  bool canSpare(bool mergesRarely) const;
  /// Gives up states that are unlikely to merge with those that stay.
  Parcel spare(bool mergesRarely);
  /// The states make a new team.
  void adopt(Parcel parcel);

  /// Calls `visit(state)` for each state that has not ended.
  void forEach(llvm::function_ref<void(const State&)> visit) const;

private:
  struct Queue {
    std::vector<State> states;
    /// The watchdog's work when the first of them came.
    std::uint64_t since = 0;
    Convoy held;
  };
  /// States that wait for each other. Teams take turns, and never merge.
  using Team = std::map<Position, Queue>;

  void rotate();
  void release();
  void catchUp(std::vector<State>& states, Position position);
  void findEarliest() { earliest_ = running_.empty() ? Position() : running_.begin()->first.entrance(); }

  Watchdog& watchdog_;
  Merger& merger_;
  std::uint64_t shortestTurn_;
  Team running_;
  std::deque<Team> teams_;
  Position earliest_;
  std::uint64_t started_ = watchdog_.work();
  std::uint64_t turnStart_ = started_;
  std::uint64_t turnEnd_ = 0;
};

} // namespace summbv::exec
