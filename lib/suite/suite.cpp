// Takes what it can from the cache, and shares the other jobs out to workers.
#include <summbv/suite.h>

#include "report/process.h"
#include "suite/cache.h"
#include "suite/digest.h"
#include "suite/name_order.h"
#include "suite/worker.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Threading.h>

#include <future>

namespace summbv {
namespace suite {
namespace {

using Clock = std::chrono::steady_clock;

std::string planOf(const Suite& suite) {
  std::vector<std::string> words{SUMMBV_VERSION};
  for (const SuiteJob& job : suite.jobs) words.push_back(job.name + digestOf(job.arguments));
  std::ranges::sort(words);
  return digestOf(words);
}

class Runner {
public:
  explicit Runner(const Suite& suite) : suite_(suite), cache_(suite.cache, suite.program) {}

  SuiteReport run() {
    SuiteReport report{.shard = suite_.shard, .plan = planOf(suite_)};
    for (const SuiteJob* job : jobsOfShard(suite_)) slots_.push_back({job});
    progress_.jobs = slots_.size();
    for (Slot& slot : slots_) settleOrQueue(slot);
    // A long job that starts last would keep the suite waiting on one core.
    std::ranges::sort(queue_, {}, [](const Slot* slot) { return std::pair(-slot->lastSeconds, slot); });
    runQueue();
    for (Slot& slot : slots_) {
      if (slot.records.empty())
        slot.records = {recordFor(*slot.job, Standing::Pending, "the suite was interrupted first")};
      std::ranges::move(slot.records, std::back_inserter(report.records));
    }
    report.files = std::move(files_);
    report.seconds = std::chrono::duration<double>(Clock::now() - start_).count();
    return report;
  }

private:
  struct Slot {
    const SuiteJob* job = nullptr;
    std::vector<Record> records;
    double lastSeconds = 0;
  };

  void settleOrQueue(Slot& slot) {
    const SuiteJob& job = *slot.job;
    if (job.isSkipped)
      return settle(slot, {recordFor(job, Standing::Skipped, job.refusal ? job.refusal->what() : "")});
    if (job.refusal)
      return settle(slot,
                    {recordFor(job, Standing::Error, llvm::StringRef(toText(*job.refusal)).rtrim().str())});
    Cache::Entry kept = cache_.find(job);
    for (Record& record : kept.result.records) {
      record.isCached = true;
      slot.lastSeconds += record.seconds;
    }
    const auto isReused = [&](const Record& record) { return suite_.reuses.contains(record.standing); };
    if (kept.isCurrent && llvm::all_of(kept.result.records, isReused))
      return settle(slot, std::move(kept.result.records), std::move(kept.result.files));
    queue_.push_back(&slot);
  }

  void settle(Slot& slot, std::vector<Record> records, FileStates files = {}) {
    const std::lock_guard lock(mutex_);
    files_.merge(files);
    std::erase(running_, &slot);
    ++progress_.done;
    progress_.troubled += standingOf(records) != Standing::Passed ? 1 : 0;
    slot.records = std::move(records);
  }

  void runQueue() {
    const unsigned most = llvm::hardware_concurrency(suite_.workers).compute_thread_count();
    std::vector<std::future<void>> workers(std::min<std::size_t>(most, queue_.size()));
    for (std::future<void>& worker : workers) worker = std::async(std::launch::async, [this] { work(); });
    for (std::future<void>& worker : workers) {
      while (worker.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) showProgress();
      worker.get();
    }
  }

  void work() {
    const report::TemporaryFolder scratch("summbv-suite");
    while (Slot* slot = take()) {
      SuiteReport result = runJob(suite_, *slot->job, scratch.path());
      // An interrupt may have reached the job too, which then names no files.
      if (suite_.stop.stop_requested() && result.files.empty()) return;
      cache_.keep(*slot->job, result);
      settle(*slot, std::move(result.records), std::move(result.files));
    }
  }

  /// Null when there is no more to do.
  Slot* take() {
    const std::lock_guard lock(mutex_);
    if (taken_ == queue_.size() || suite_.stop.stop_requested()) return nullptr;
    return running_.emplace_back(queue_[taken_++]);
  }

  void showProgress() {
    if (!suite_.progress) return;
    std::unique_lock lock(mutex_);
    SuiteProgress now = progress_;
    if (!running_.empty()) now.running = running_.front()->job->name;
    lock.unlock();
    now.elapsed = Clock::now() - start_;
    suite_.progress(now);
  }

  const Suite& suite_;
  Clock::time_point start_ = Clock::now();
  Cache cache_;
  std::vector<Slot> slots_;
  std::vector<Slot*> queue_;

  std::mutex mutex_;
  std::size_t taken_ = 0;
  std::vector<Slot*> running_;
  SuiteProgress progress_;
  FileStates files_;
};

} // namespace
} // namespace suite

std::vector<const SuiteJob*> jobsOfShard(const Suite& suite) {
  const auto [index, count] = suite.shard;
  if (index == 0 || index > count)
    throw Error("there is no shard " + std::to_string(index) + " of " + std::to_string(count));
  std::multimap<std::string_view, const SuiteJob*, suite::NameOrder> byName;
  for (const SuiteJob& job : suite.jobs) byName.emplace(job.name, &job);
  std::vector<const SuiteJob*> taken;
  for (const auto& [at, job] : llvm::enumerate(llvm::make_second_range(byName)))
    if (at % count == index - 1) taken.push_back(job);
  return taken;
}

SuiteReport runSuite(const Suite& suite) {
  if (!llvm::sys::fs::can_execute(suite.program.native()))
    throw Error("this is no program that can be run", {suite.program.string()});
  return suite::Runner(suite).run();
}

Standing standingOf(std::span<const Record> records) {
  Standing worst = Standing::Passed;
  for (const Record& record : records)
    if (record.standing != Standing::Skipped) worst = std::min(worst, record.standing);
  return worst;
}

} // namespace summbv
