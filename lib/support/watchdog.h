// Holds a job to its limits.
#pragma once

#include <summbv/job.h>

namespace summbv {

/// Work that cannot go on. It ends a path or a job, and becomes the reason for an Unknown.
struct Undecided {
  std::string reason;
  SourceLocation where;
};

/// The job as a whole met a limit.
struct Interrupted {
  std::string reason;
  bool isOutOfMemory = false;
};

/// The work that `Watchdog::limitWork` allowed is spent.
struct OutOfWork {};

class Watchdog {
public:
  using Clock = std::chrono::steady_clock;

  explicit Watchdog(Limits limits);

  /// For another thread of the same job: the same limits and clock, and no reports of progress.
  Watchdog forWorker() const;
  /// Another reason for `poll` to throw Interrupted, which later workers share.
  void stopOn(std::stop_token recall) { recall_ = std::move(recall); }
  /// How many threads may work at once.
  unsigned threads() const;

  /// Accounts for work, in units of about ten nanoseconds, and now and then calls `poll`.
  void spend(std::uint64_t work) {
    work_ += work;
    if (work_ >= nextPoll_) [[unlikely]]
      poll();
  }

  /// Throws Interrupted once a limit is met, and reports progress.
  void poll();
  /// From this reading of `work` on, `poll` throws OutOfWork. It cuts short even a single long instruction.
  void limitWork(std::uint64_t most = ~std::uint64_t{0}) { mostWork_ = most; }

  /// Called first in each `poll`, so that a job's threads can take turns.
  void onPoll(std::function<void()> pause) { pause_ = std::move(pause); }

  /// A clock that gives the same readings in every run, so that what it schedules is repeatable.
  std::uint64_t work() const { return work_; }
  std::chrono::duration<double> elapsed() const { return Clock::now() - start_; }
  const Limits& limits() const { return limits_; }

  void enterPhase(std::string phase);
  /// The seconds in each phase, since `forgetPhases`.
  std::vector<std::pair<std::string, double>> phases();
  void forgetPhases() { phases_.clear(); }
  void countPath() { ++progress_.paths; }

private:
  Limits limits_;
  std::function<void()> pause_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point lastMemoryCheck_ = start_;
  Clock::time_point lastReport_ = start_;
  std::uint64_t baseMemory_;
  std::uint64_t work_ = 0;
  std::uint64_t nextPoll_ = 0;
  std::uint64_t mostWork_ = ~std::uint64_t{0};
  std::stop_token recall_;
  Progress progress_{.phase = "compiling"};
  Clock::time_point phaseStart_ = start_;
  std::vector<std::pair<std::string, double>> phases_;
};

} // namespace summbv
