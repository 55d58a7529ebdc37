// A config file has one option on each line, with no dashes: `arraysize 3 5  // a comment`.
#pragma once

#include "options.h"

namespace summbv::tool {

/// Paths in the result are relative to the working folder.
std::vector<Setting> readConfig(const std::filesystem::path& file, const OptionTable& table);

/// A config file, to lie in `folder`, with those of the settings that define the job.
std::string savedJob(const std::vector<Setting>& settings, const std::filesystem::path& folder);

} // namespace summbv::tool
