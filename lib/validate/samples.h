// The mixed context: each argument in turn is concrete, and the others are symbolic.
#pragma once

#include "validate/precondition.h"

namespace summbv::validation {

struct Sample {
  unsigned argument;
  inputs::Pins pins;
};

/// Scalars take 0, 1 and their bound; buffers are all NULs, or all '1'. `defined` is where the function is.
std::vector<Sample> samplesOf(Subject& subject, const inputs::Inputs& inputs, const PathCondition& defined);

} // namespace summbv::validation
