// The complete symbolic search, which alone can give TRUE. It keeps nothing of a path that has ended.
#pragma once

#include "check/coverage.h"
#include "check/findings.h"
#include "check/summaries.h"

namespace summbv::checking {

class Search {
public:
  /// Throws Error if no input meets the bounds.
  Search(const Target& target, Watchdog& watchdog, Findings& findings, CoverageLog& coverage);

  /// Spends about this much work. True once every path has ended.
  bool advance(std::uint64_t work);
  SourceLocation whereRunning() { return run_.machine().whereRunning(); }
  /// Hands over what it has reached and relied on. The watchdog is for the tests that are still to be made.
  void conclude(CheckReport& report, Watchdog& watchdog);

private:
  exec::Options options();
  void take(const exec::Path& path);
  void giveUp(const exec::Path& path);
  Seed smallSeedOf(const exec::Path& path);

  Findings& findings_;
  CoverageLog& coverage_;
  Instance instance_;
  inputs::Inputs inputs_;
  Summaries summaries_;
  TestFinder tests_;
  Run run_;
  std::set<SourceLocation> stuckAt_;
};

} // namespace summbv::checking
