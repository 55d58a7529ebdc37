// One run of a target from its start, symbolic or concrete, in which a leak is a fault like any other.
#pragma once

#include "check/instance.h"

namespace summbv::checking {

/// A block may be lost where a run stops, but a variable that is no longer needed may point to it. Only a
/// target with `pointersInMemory` can tell.
struct NeedsVariables {};

class Run {
public:
  using Sink = std::function<void(const exec::Path&)>;

  /// The sink's queries are never postponed. The inputs must have a domain, and outlive the run.
  Run(Instance& instance, const inputs::Inputs& inputs, exec::Options options, Sink sink);
  /// One that has no state until another machine shares some.
  Run(Instance& instance, exec::Options options, Sink sink);
  Run(const Run&) = delete;

  /// Its `run` may throw NeedsVariables.
  exec::Machine& machine() { return machine_; }

private:
  exec::Options endingIdleLoops(exec::Options options);
  [[noreturn]] void endIdly(exec::State state);
  void finish(exec::Path& path);
  void reportLeaks(const exec::Path& path);
  std::vector<Value> rootsOf(const exec::Path& path);

  Instance& instance_;
  Sink sink_;
  /// The conditions of the paths that have been round an idle loop once.
  std::map<const PathCondition::Step*, PathCondition> idling_;
  bool isIdle_ = false;
  exec::Machine machine_;
};

} // namespace summbv::checking
