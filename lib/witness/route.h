// What a witness says of a finding, in either format.
#pragma once

#include "frontend/outline.h"

#include <summbv/witness.h>

namespace summbv::witness {

struct Route {
  struct Stop {
    frontend::Span span;
    unsigned line = 0;
    unsigned endLine = 0;
    /// Of the site's anchor.
    SourceLocation anchor;
    /// For a call: the callee, and an assumption on its result.
    std::string callee;
    std::string assumption;
  };

  std::string file;
  std::string hash;
  std::string specification;
  DataModel dataModel = DataModel::LP64;
  /// The calls that gave the run its inputs.
  std::vector<Stop> inputs;
  /// The statement that violates the property; for a leak, the allocation.
  Stop target;
};

/// Throws Error unless the finding is in one of the job's C files.
Route routeOf(const Check& job, const CheckReport& report, const Violation& finding);

} // namespace summbv::witness
