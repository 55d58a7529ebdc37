// C++ that stands in for a function.
#pragma once

#include "exec/state.h"
#include "program/program.h"

#include <functional>

namespace summbv::exec {

class Execution;

struct Call {
  Execution& execution;
  std::string_view name;
  std::span<const Value> arguments;
  const program::CallSite& site;
  /// Converted to what the caller expects. A hook that leaves it alone returns unset bits.
  Value result;
  bool resultIsSigned = false;

  /// Extended as the caller's declaration says, or cut. Throws Error if the call has too few.
  Value argument(std::size_t index, unsigned width) const;
};

struct Hook {
  /// After a solver call throws Postponed it is run again, so it asks all its questions before it writes.
  std::function<void(Call&)> run;
  /// It can tell a merged path from its parts.
  bool isQuery = false;
};

/// The hook for a function, if it has one. It is asked once for each function that the code mentions.
using HookSource = std::function<std::optional<Hook>(const program::Function&)>;

} // namespace summbv::exec
