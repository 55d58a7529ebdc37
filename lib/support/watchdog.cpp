#include "support/watchdog.h"

#include "support/resident_memory.h"
#include "support/statistics.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Threading.h>

#include <sstream>

namespace summbv {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t workBetweenPolls = 20'000;

} // namespace

Watchdog::Watchdog(Limits limits) : limits_(std::move(limits)), baseMemory_(residentBytes()) {}

Watchdog Watchdog::forWorker() const {
  Watchdog worker = *this;
  worker.limits_.progress = nullptr;
  worker.phases_.clear();
  worker.phaseStart_ = Clock::now();
  return worker;
}

unsigned Watchdog::threads() const { return llvm::hardware_concurrency(limits_.jobs).compute_thread_count(); }

void Watchdog::enterPhase(std::string phase) {
  if (limits_.profile) {
    const Clock::time_point now = Clock::now();
    tally(phases_, progress_.phase) +=
        std::chrono::duration<double>(now - std::exchange(phaseStart_, now)).count();
  }
  progress_.phase = std::move(phase);
}

std::vector<std::pair<std::string, double>> Watchdog::phases() {
  enterPhase(progress_.phase);
  return phases_;
}

void Watchdog::poll() {
  if (pause_) pause_();
  nextPoll_ = work_ + workBetweenPolls;
  const Clock::time_point now = Clock::now();
  if (limits_.stop.stop_requested() || recall_.stop_requested()) throw Interrupted{"interrupted"};
  if (now - start_ >= limits_.timeout) {
    std::ostringstream reason;
    reason << "time-out after " << limits_.timeout.count() << " s";
    throw Interrupted{reason.str()};
  }
  if (now - lastMemoryCheck_ >= 5ms) {
    const std::uint64_t resident = residentBytes();
    if (resident > baseMemory_ && resident - baseMemory_ > limits_.maxMemory)
      throw Interrupted{llvm::formatv("the memory cap of {0} MB was reached", limits_.maxMemory >> 20),
                        /*isOutOfMemory=*/true};
    lastMemoryCheck_ = now;
  }
  if (limits_.progress && now - lastReport_ >= 100ms) {
    lastReport_ = now;
    progress_.elapsed = now - start_;
    limits_.progress(progress_);
  }
  if (work_ >= mostWork_) throw OutOfWork();
}

} // namespace summbv
