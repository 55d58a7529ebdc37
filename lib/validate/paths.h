// The lines that each side runs for a counterexample. They are for display, and no verdict depends on them.
#pragma once

#include "validate/precondition.h"

namespace summbv::validation {

/// `start` is the condition that the summary ran under.
void addPaths(Counterexample& example, Subject& subject, const Reference& reference,
              const PathCondition& start, const Model& model);

} // namespace summbv::validation
