// The complete symbolic search, or one thread's part of it. It keeps nothing of a path that has ended.
#pragma once

#include "check/coverage.h"
#include "check/findings.h"
#include "check/strategy.h"
#include "check/summaries.h"

namespace summbv::checking {

class Search {
public:
  /// Called between states, where `share` may be.
  using OnPause = std::function<void(Search&)>;

  /// Throws Error if no input meets the bounds.
  Search(const Target& target, Watchdog& watchdog, Findings& findings, CoverageLog& coverage,
         const Strategy& strategy = {}, OnPause onPause = nullptr);
  /// For another thread. It has nothing to do until a search shares with it.
  Search(const Search& like, Watchdog& watchdog);

  /// Spends about this much work, or as much on one query. True once every path has ended.
  bool advance(std::uint64_t work);
  Watchdog& watchdog() { return instance_.engine.watchdog; }
  SourceLocation whereRunning() { return run_.machine().whereRunning(); }

  const exec::Engine& engine() const { return instance_.engine; }

  bool canShare();
  /// Moves some of its states to a search that is at rest.
  void share(Search& other);

  /// Adds what it has counted, reached and relied on. The watchdog is for the tests still to be made.
  void conclude(CheckReport& report, Watchdog& watchdog);

private:
  exec::Options options();
  void prepare();
  void take(const exec::Path& path);
  void takeIfPossible(exec::Path path);
  void giveUp(const exec::Path& path);
  Seed smallSeedOf(const exec::Path& path);

  Findings& findings_;
  CoverageLog& coverage_;
  Strategy strategy_;
  OnPause onPause_;
  Instance instance_;
  inputs::Inputs inputs_;
  Summaries summaries_;
  TestFinder tests_;
  Run run_;
  std::set<SourceLocation> stuckAt_;
  /// The program can see its path, through the reflection API or the like.
  bool isReflective_ = false;
  /// The watchdog's work before which it does not share again.
  std::uint64_t nextShare_ = 0;
};

} // namespace summbv::checking
