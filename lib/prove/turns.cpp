#include "prove/turns.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Threading.h>

namespace summbv::proving {
namespace {

using namespace std::chrono_literals;

/// On the shared clock. Shorter turns would cost more in caches than they gain.
constexpr std::uint64_t shortestTurn = 1'000'000;
constexpr unsigned favouredWeight = 32;
/// Z3 and the encodings recurse over deep expressions.
constexpr unsigned stackSize = 512 << 20;
/// Some of Z3's calls do not heed an interruption. The job does not wait for them.
constexpr auto timeToLeave = 500ms;

} // namespace

Turns::Turns(const Limits& limits)
    : freeThreads_(llvm::hardware_concurrency(limits.jobs).compute_thread_count()) {
  // The job's own watchdog holds it to its limits, and then stops these.
  limits_ = {.timeout = std::chrono::duration<double>::max(),
             .maxMemory = ~std::uint64_t{0},
             .jobs = 1,
             .stop = stop_.get_token(),
             .crossCheck = limits.crossCheck};
}

void Turns::add(Share share, Engine engine) {
  const std::lock_guard lock(mutex_);
  share.delay += now_;
  Player& player = players_.emplace_back(Player{share, std::move(engine), Watchdog(limits_), share.delay});
  player.watchdog.onPoll([this, &player] { pause(player); });
  if (llvm::any_of(players_, [](const Player& each) { return each.thread.has_value(); })) dispatch();
}

void Turns::favour(const Watchdog& watchdog) {
  const std::lock_guard lock(mutex_);
  Player& player = *llvm::find_if(players_, [&](const Player& each) { return &each.watchdog == &watchdog; });
  player.share.weight = favouredWeight;
  // It may wrap, as the sum that it goes into then does.
  player.share.delay = player.time - watchdog.work() / favouredWeight;
}

bool Turns::hasWork(const Player& player) const {
  return !player.hasEnded && (!isWindingDown_ || player.work < player.share.grace);
}

void Turns::dispatch() {
  if (llvm::none_of(players_, [&](const Player& each) { return hasWork(each) && !each.share.isHelper; }))
    stop_.request_stop();
  while (freeThreads_ > 0 && !stop_.stop_requested()) {
    Player* next = nullptr;
    for (Player& player : players_)
      if (!player.isRunning && hasWork(player) && (!next || player.time < next->time)) next = &player;
    if (!next) break;
    --freeThreads_;
    next->isRunning = true;
    now_ = next->time;
    if (!next->thread)
      next->thread.emplace(std::optional(stackSize),
                           [self = shared_from_this(), next] { self->play(*next); });
  }
  changed_.notify_all();
}

void Turns::pause(Player& player) {
  const std::uint64_t time = player.share.delay + player.watchdog.work() / player.share.weight;
  if (time < player.time + shortestTurn) return;
  std::unique_lock lock(mutex_);
  player.time = time;
  player.work = player.watchdog.work();
  player.isRunning = false;
  ++freeThreads_;
  dispatch();
  changed_.wait(lock, [&] { return player.isRunning || stop_.stop_requested(); });
}

void Turns::play(Player& player) {
  Then then = Then::GoOn;
  std::exception_ptr failure;
  try {
    then = player.engine(player.watchdog);
  } catch (const Interrupted&) {
    if (!stop_.stop_requested()) failure = std::current_exception();
  } catch (...) {
    failure = std::current_exception();
  }
  const std::lock_guard lock(mutex_);
  if (failure && !stop_.stop_requested()) failure_ = failure;
  player.hasEnded = true;
  isWindingDown_ |= then == Then::WindDown;
  if (then == Then::Stop || failure) stop_.request_stop();
  ++freeThreads_;
  dispatch();
}

void Turns::dismiss(std::unique_lock<std::mutex>& lock) {
  stop_.request_stop();
  changed_.notify_all();
  changed_.wait_for(lock, timeToLeave, [&] {
    return llvm::all_of(players_, [](const Player& player) { return player.hasEnded || !player.thread; });
  });
  for (Player& player : players_)
    if (player.thread) player.hasEnded ? player.thread->join() : player.thread->detach();
}

void Turns::run(Watchdog& watchdog) {
  const auto isOver = [&] { return stop_.stop_requested(); };
  std::unique_lock lock(mutex_);
  dispatch();
  try {
    while (!changed_.wait_for(lock, 10ms, isOver)) watchdog.poll();
  } catch (...) {
    dismiss(lock);
    throw;
  }
  dismiss(lock);
  if (failure_) std::rethrow_exception(failure_);
}

} // namespace summbv::proving
