#include "validate/assistants.h"

#include "support/statistics.h"
#include "term/copier.h"

namespace summbv::validation {
namespace {

/// A leader that waits still watches the limits.
constexpr std::chrono::milliseconds pause{10};

/// A term never changes, so it may be read while its own thread goes on.
Sample copyOf(const Sample& sample, term::Copier copy) {
  Sample own{sample.argument, inputs::Pins()};
  for (const auto& [variable, value] : sample.pins) own.pins[copy(variable)] = value;
  return own;
}

void addCoverage(exec::Image& total, const exec::Image& part) {
  for (const exec::Routine& theirs : part.routines()) {
    if (!theirs.wasCalled) continue;
    exec::Routine& ours = total.routine(theirs.id);
    ours.wasCalled = true;
    if (!theirs.code) continue;
    for (const auto& [sum, reached] : llvm::zip(total.decoded(ours).reached, theirs.reached)) sum |= reached;
  }
}

} // namespace

Assistants::Assistants(Subject& leader, std::vector<Sample> samples, std::uint64_t workBeforeThreads,
                       Work work)
    : leader_(leader), work_(std::move(work)), samples_(samples.begin(), samples.end()) {
  Watchdog& watchdog = leader.engine.watchdog;
  watchdog.onPoll([this, &watchdog, due = watchdog.work() + workBeforeThreads]() mutable {
    if (watchdog.work() < due) return;
    due = ~std::uint64_t{0};
    start();
  });
}

void Assistants::start() {
  const Watchdog& watchdog = leader_.engine.watchdog;
  const std::lock_guard lock(mutex_);
  for (; busy_ < std::min<std::size_t>(watchdog.threads() - 1, samples_.size()); ++busy_) {
    Assistant& assistant = assistants_.emplace_back(watchdog);
    assistant.watchdog.onPoll(nullptr);
    assistant.watchdog.stopOn(recall_.get_token());
    assistant.thread = std::thread(&Assistants::serve, this, std::ref(assistant));
  }
}

void Assistants::serve(Assistant& assistant) {
  std::exception_ptr failure;
  try {
    Subject& subject = assistant.subject.emplace(assistant.engine, leader_);
    while (const std::optional<Sample> sample = take())
      work_(subject, copyOf(*sample, {leader_.engine.terms, assistant.engine.terms}), [&](Interim interim) {
        const std::lock_guard lock(mutex_);
        posted_.push_back(std::move(interim));
        changed_.notify_one();
      });
  } catch (...) {
    failure = std::current_exception();
  }
  assistant.watchdog.enterPhase("waiting for work");
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = failure;
  --busy_;
  changed_.notify_one();
}

std::optional<Sample> Assistants::take() {
  const std::lock_guard lock(mutex_);
  if (samples_.empty()) return std::nullopt;
  Sample sample = std::move(samples_.front());
  samples_.pop_front();
  return sample;
}

std::vector<Interim> Assistants::collect() {
  const std::lock_guard lock(mutex_);
  if (posted_.empty() && failure_) std::rethrow_exception(failure_);
  return std::exchange(posted_, {});
}

bool Assistants::wait() {
  for (;; leader_.engine.watchdog.poll()) {
    std::unique_lock lock(mutex_);
    const auto hasNews = [&] { return !posted_.empty() || failure_; };
    if (changed_.wait_for(lock, pause, [&] { return hasNews() || busy_ == 0; })) return hasNews();
  }
}

void Assistants::stop() {
  leader_.engine.watchdog.onPoll(nullptr);
  recall_.request_stop();
  for (Assistant& assistant : assistants_)
    if (assistant.thread.joinable()) assistant.thread.join();
}

void Assistants::dismiss(Statistics& statistics) {
  stop();
  statistics.threads += assistants_.size();
  for (const Assistant& assistant : assistants_) {
    addStatistics(statistics, assistant.engine.statistics());
    if (!assistant.subject) continue;
    addCoverage(leader_.function.image, assistant.subject->function.image);
    addCoverage(leader_.summary.image, assistant.subject->summary.image);
  }
}

} // namespace summbv::validation
