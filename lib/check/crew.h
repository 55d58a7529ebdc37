// One search on several threads. Each has an engine of its own, and a busy one copies states for an idle one.
#pragma once

#include "check/search.h"

#include <condition_variable>
#include <list>
#include <thread>

namespace summbv::checking {

class Crew {
public:
  /// The calling thread leads. Throws Error if no input meets the bounds.
  Crew(const Target& target, Watchdog& watchdog, Findings& findings, CoverageLog& coverage,
       const Strategy& strategy);
  Crew(const Crew&) = delete;
  ~Crew() { dismiss(); }

  /// The leader's turn, of about this much work; the others go on between turns. True once every path has
  /// ended. If another thread fails, the leader's watchdog throws Interrupted.
  bool advance(std::uint64_t work);
  /// Stops the other threads, and gives what the first one to fail has thrown, if any.
  std::exception_ptr dismiss();

  const exec::Engine& engine() const { return leader_.engine(); }

  // These are for after `dismiss`.
  SourceLocation whereRunning() { return leader_.whereRunning(); }
  void conclude(CheckReport& report, Watchdog& watchdog);

private:
  struct Worker {
    explicit Worker(Search& like) : watchdog(like.watchdog().forWorker()), search(like, watchdog) {}

    Watchdog watchdog;
    Search search;
    std::thread thread;
  };

  void offer(Search& busy);
  void serve(Search& search);
  bool isIdle(const Search& search) const { return llvm::is_contained(idle_, &search); }
  void rest(Search& search);

  Watchdog& watchdog_;
  Search leader_;
  std::stop_source recall_;
  /// Threads that are idle, or not started yet.
  std::atomic<unsigned> vacancies_;

  /// Guards what follows, and the searches that are idle, with their watchdogs.
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Worker> workers_;
  std::vector<Search*> idle_;
  std::exception_ptr failure_;
};

} // namespace summbv::checking
