// Watches a concrete run, and writes down what it did.
#pragma once

#include "check/instance.h"
#include "exec/trail.h"

namespace summbv::checking {

class Tracer {
public:
  /// Watches the instance for as long as it lives.
  explicit Tracer(Instance& instance);
  Tracer(const Tracer&) = delete;
  ~Tracer() { instance_.observer = {}; }

  /// Also watches the blocks of a run with these options.
  void watchBlocks(exec::Options& options);
  /// And its lines, if the job wants paths. It comes after `watchBlocks`.
  void watchLines(exec::Options& options);

  const std::vector<NondetValue>& values() const { return trace_.values; }
  /// The entry's arguments, or else the values drawn so far.
  Input describeInput(const inputs::Inputs& inputs, const Seed& seed) const;
  /// Of a path that has just faulted.
  Violation describe(const exec::Path& path, const inputs::Inputs& inputs, const Seed& seed) const;

private:
  Event eventAt(const exec::State& state, SourceLocation where);
  bool hasRoomIn(std::size_t size);
  void noteValue(exec::Execution& execution, const runtime::Nondet& nondet);
  void noteAllocation(exec::Execution& execution, const Value& block, const Value& size);
  void noteBranch(const exec::State& state, std::uint32_t from, program::BlockId target);
  SourceLocation placeOf(const exec::Routine& routine, program::BlockId block) const;
  ObjectFacts factsOf(const memory::Object& object, Term offset) const;

  Instance& instance_;
  program::Program& program_;
  Trace trace_;
  std::optional<exec::Trail> trail_;
  std::uint64_t steps_ = 0;
  /// The first call stack that allocated at each place, which a leak shows.
  std::map<SourceLocation, std::vector<StackFrame>> firstStacks_;
  /// The same for each block among `trace_.allocations`.
  std::map<ObjectId, std::vector<StackFrame>> stacks_;
};

} // namespace summbv::checking
