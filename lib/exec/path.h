// A path that has ended, and why.
#pragma once

#include "exec/fault.h"
#include "exec/state.h"

namespace summbv::exec {

struct Path {
  enum class End : std::uint8_t {
    Returned,
    Exited,
    Aborted,
    Faulted,
    Undecided,
    /// Samples stand in for its inputs.
    Skipped,
  };

  End end;
  PathCondition condition;
  memory::Memory memory;
  /// The registers returned, or the exit status.
  std::vector<Value> results;
  /// Where it returned or ended the program.
  program::LocationId location = 0;
  /// For Undecided too, whose reason is the message.
  Fault fault;
  DrawLog draws = 0;
  std::uint64_t mark = 0;
  /// Where it faulted or ended the program. It is valid only until the sink returns.
  const Frame* frame = nullptr;
};

} // namespace summbv::exec
