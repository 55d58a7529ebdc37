// One side, run on a set of inputs: its paths, sorted by how they ended.
#pragma once

#include "validate/subject.h"

namespace summbv::validation {

/// A path with an outcome.
struct Behaviour {
  Side* side;
  exec::Path::End end;
  PathCondition condition;
  memory::Memory memory;
  /// In the function's type; or the exit status. With no type if there is none.
  Typed result;
  program::LocationId location;
};

struct FaultingPath {
  PathCondition condition;
  exec::Fault fault;
};

class Run {
public:
  Run(Subject& subject, Side& side, const inputs::Inputs& inputs, const PathCondition& start,
      exec::Options options = {});

  /// True once every path has ended.
  bool advance(std::uint64_t work);
  bool isFinished() const { return isFinished_; }

  /// A path's condition, less what the run started with.
  Term ownCondition(const PathCondition& path) const {
    return path.asTerm(subject_.engine.terms, start_.depth());
  }
  Term anyOf(std::span<const PathCondition> paths) const {
    return solver::PathTree::any(subject_.engine.terms, paths, start_.depth());
  }
  /// The inputs, and values of fresh variables, that have a known behaviour.
  Term ended() const;
  /// The inputs that may have more behaviours than are known.
  Term open() const;
  const exec::Machine& machine() const { return machine_; }

  std::vector<Behaviour> behaviours;
  std::vector<FaultingPath> faults;
  /// Paths that met something that the engine cannot run.
  std::vector<FaultingPath> undecided;
  /// Inputs that samples stood in for.
  std::vector<PathCondition> skipped;

private:
  void sort(exec::Path& path);
  Term leavesUnset(const Behaviour& behaviour) const;

  Subject& subject_;
  Side& side_;
  const inputs::Inputs& inputs_;
  PathCondition start_;
  memory::Memory memory_;
  inputs::Invocation call_;
  exec::Machine machine_;
  std::deque<exec::Path> unsorted_;
  bool isFinished_ = false;
};

} // namespace summbv::validation
