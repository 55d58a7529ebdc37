// Runs engines on threads of their own, no more at once than a job allows.
//
// An engine makes way when it has done more than its share of the work. Work is counted and not timed, so
// with one engine at a time every run takes the same turns.
#pragma once

#include "support/watchdog.h"

#include <llvm/Support/thread.h>

#include <condition_variable>
#include <list>
#include <memory>

namespace summbv::proving {

class Turns : public std::enable_shared_from_this<Turns> {
public:
  struct Share {
    /// Of the work, in proportion to the others'.
    unsigned weight = 1;
    /// The work that an engine of weight 1 does before this one starts.
    std::uint64_t delay = 0;
    /// It never gives up, so the job does not wait for it.
    bool isHelper = false;
    /// It may go on until it has done this much work in all, after another has ended with `WindDown`.
    std::uint64_t grace = 0;
  };
  enum class Then : std::uint8_t { GoOn, WindDown, Stop };
  /// An exception other than Interrupted stops the job.
  using Engine = std::function<Then(Watchdog&)>;

  explicit Turns(const Limits& limits);

  /// Engines may add others. One may outlive `run`, so it must own all that it uses.
  void add(Share share, Engine engine);
  /// The engine with this watchdog has only to check its answer, and gets most of the work from now on.
  void favour(const Watchdog& watchdog);
  /// Until the job or every engine has ended. Throws what an engine threw, or what the watchdog does.
  void run(Watchdog& watchdog);

private:
  struct Player {
    Share share;
    Engine engine;
    Watchdog watchdog;
    /// How far it is on the clock that all share.
    std::uint64_t time = 0;
    /// As of its last pause.
    std::uint64_t work = 0;
    bool isRunning = false;
    bool hasEnded = false;
    std::optional<llvm::thread> thread;
  };

  bool hasWork(const Player& player) const;
  void play(Player& player);
  void pause(Player& player);
  void dispatch();
  void dismiss(std::unique_lock<std::mutex>& lock);

  Limits limits_;
  unsigned freeThreads_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Player> players_;
  /// The time of the last player to have been given a turn.
  std::uint64_t now_ = 0;
  bool isWindingDown_ = false;
  std::exception_ptr failure_;
};

} // namespace summbv::proving
