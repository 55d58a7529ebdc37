// Threads that share the mixed context with the validator. Each sample has its own run of the function, so
// nothing is done twice, and only its pinned variables are copied between engines.
#pragma once

#include "validate/samples.h"

#include <condition_variable>
#include <list>
#include <thread>

namespace summbv::validation {

/// What the work on one sample has shown so far.
struct Interim {
  Report report;
  std::optional<Undecided> undecided;
  bool coversSomething = false;
};

class Assistants {
public:
  /// Works on a sample to its end, with the subject of the thread that calls it.
  using Work = std::function<void(Subject&, Sample, llvm::function_ref<void(Interim)> post)>;

  /// The threads start once the leader has done this much more work, if any sample is left by then.
  Assistants(Subject& leader, std::vector<Sample> samples, std::uint64_t workBeforeThreads, Work work);
  Assistants(const Assistants&) = delete;
  ~Assistants() { stop(); }

  /// For the leader: one that no thread has taken.
  std::optional<Sample> take();
  /// What has been posted since the last call. Throws what a thread has thrown.
  std::vector<Interim> collect();
  /// Until there is something to collect, which gives true, or all that the threads took is done.
  bool wait();
  /// Stops the threads, and gives the leader the code that they reached and their statistics.
  void dismiss(Statistics& statistics);

private:
  struct Assistant {
    explicit Assistant(const Watchdog& leader) : watchdog(leader.forWorker()) {}

    Watchdog watchdog;
    exec::Engine engine{watchdog};
    std::optional<Subject> subject;
    std::thread thread;
  };

  void start();
  void serve(Assistant& assistant);
  void stop();

  Subject& leader_;
  Work work_;
  std::stop_source recall_;
  std::list<Assistant> assistants_;

  /// Guards what follows.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Sample> samples_;
  std::vector<Interim> posted_;
  std::exception_ptr failure_;
  std::size_t busy_ = 0;
};

} // namespace summbv::validation
