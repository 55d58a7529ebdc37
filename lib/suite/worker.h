// One job, in a process of its own.
#pragma once

#include <summbv/suite.h>

namespace summbv::suite {

/// The record of a job that has none of its own.
Record recordFor(const SuiteJob& job, Standing standing, std::string message);

/// Always gives a record. `scratch` is a folder that no other job uses meanwhile.
SuiteReport runJob(const Suite& suite, const SuiteJob& job, const std::filesystem::path& scratch);

} // namespace summbv::suite
