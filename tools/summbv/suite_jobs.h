// From the config files and tasks of a suite to command lines.
#pragma once

#include "suite_request.h"

namespace summbv::tool {

/// A file that cannot be read is a job that says so. Throws Error if there is no job at all.
std::vector<SuiteJob> findJobs(const SuiteRequest& request);

} // namespace summbv::tool
