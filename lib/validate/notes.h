// What a verdict rests on, and where it is thin.
#pragma once

#include "validate/precondition.h"

namespace summbv::validation {

/// Known before anything runs.
void noteBounds(Report& report, const Subject& subject, const inputs::Inputs& inputs);
/// The models that were used. If every path has been run, also the lines that were not reached.
void noteCoverage(Report& report, Subject& subject, bool isComplete);
/// The variables that this run writes, and that are no inputs.
void noteState(Report& report, const Subject& subject, const Run& run);
/// Runs the summary on strings in one-byte buffers, which larger buffers do not include.
void noteEmptyStrings(Report& report, Subject& subject, const inputs::Inputs& inputs);
/// Says what else a finding of uninitialised memory may mean.
void noteConversions(Report& report, Subject& subject);

} // namespace summbv::validation
