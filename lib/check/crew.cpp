#include "check/crew.h"

#include <llvm/ADT/ScopeExit.h>

namespace summbv::checking {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t firstPatience = 4'000'000;
constexpr std::uint64_t mostPatience = std::uint64_t{1} << 56;
/// An idle leader still watches the limits, and the time that it waits counts as work.
constexpr auto pause = 10ms;
constexpr std::uint64_t workInPause = 1'000'000;

} // namespace

Crew::Crew(const Target& target, Watchdog& watchdog, Findings& findings, CoverageLog& coverage,
           const Strategy& strategy)
    : watchdog_(watchdog),
      leader_(target, watchdog, findings, coverage, strategy, std::bind_front(&Crew::offer, this)),
      vacancies_(watchdog.threads() - 1) {
  watchdog.stopOn(recall_.get_token());
}

void Crew::offer(Search& busy) {
  if (vacancies_.load(std::memory_order_relaxed) == 0 || !busy.canShare()) return;
  const std::lock_guard lock(mutex_);
  if (vacancies_ == 0 || recall_.stop_requested()) return;
  --vacancies_;
  if (idle_.empty()) {
    Worker& worker = workers_.emplace_back(busy);
    busy.share(worker.search);
    worker.thread = std::thread(&Crew::serve, this, std::ref(worker.search));
    return;
  }
  busy.share(*idle_.back());
  idle_.pop_back();
  changed_.notify_all();
}

/// The mutex is held.
void Crew::rest(Search& search) {
  search.watchdog().enterPhase("waiting for work");
  idle_.push_back(&search);
  ++vacancies_;
  changed_.notify_all();
}

void Crew::serve(Search& search) try {
  while (!recall_.stop_requested()) {
    for (std::uint64_t work = firstPatience; !search.advance(work);) work = std::min(2 * work, mostPatience);
    std::unique_lock lock(mutex_);
    rest(search);
    changed_.wait(lock, recall_.get_token(), [&] { return !isIdle(search); });
  }
} catch (...) {
  const std::lock_guard lock(mutex_);
  if (recall_.request_stop()) failure_ = std::current_exception();
}

bool Crew::advance(std::uint64_t work) {
  const std::uint64_t until = watchdog_.work() + work;
  while (watchdog_.work() < until && leader_.advance(work)) {
    std::unique_lock lock(mutex_);
    rest(leader_);
    const auto wake = llvm::make_scope_exit([&] { vacancies_ -= std::erase(idle_, &leader_); });
    const auto areAllIdle = [&] { return idle_.size() > workers_.size(); };
    while (!changed_.wait_for(lock, pause, [&] { return !isIdle(leader_) || areAllIdle(); })) {
      watchdog_.spend(workInPause);
      if (watchdog_.work() >= until) return false;
    }
    if (areAllIdle()) return true;
  }
  return false;
}

std::exception_ptr Crew::dismiss() {
  {
    // No thread starts after this.
    const std::lock_guard lock(mutex_);
    recall_.request_stop();
  }
  for (Worker& worker : workers_)
    if (worker.thread.joinable()) worker.thread.join();
  watchdog_.stopOn({});
  return failure_;
}

void Crew::conclude(CheckReport& report, Watchdog& watchdog) {
  report.statistics.threads += workers_.size();
  leader_.conclude(report, watchdog);
  for (Worker& worker : workers_) worker.search.conclude(report, watchdog);
}

} // namespace summbv::checking
