// A config file has one option on each line, with no dashes: `arraysize 3 5  // a comment`.
// Or it is YAML: `arraysize: [3, 5]`.
#pragma once

#include "options.h"

namespace summbv::tool {

/// What becomes of a key that is not in the table.
enum class OtherKeys { Refuse, Skip };

/// Reads either format. Paths in the result are relative to the working folder.
std::vector<Setting> readConfig(const std::filesystem::path& file, const OptionTable& table,
                                OtherKeys others = OtherKeys::Refuse);
std::vector<Setting> readYamlConfig(const std::filesystem::path& path, const OptionTable& table,
                                    OtherKeys others);

/// The two steps that the formats share: from a key to its option, and from its values to a setting.
const Option& requireConfigKey(const OptionTable& table, std::string_view key, const SourceLocation& where);
Setting settingIn(const Option& option, std::vector<std::string> values, const SourceLocation& where);

/// A config file, to lie in `folder`, with those of the settings that define the job.
std::string savedJob(const std::vector<Setting>& settings, const std::filesystem::path& folder);

} // namespace summbv::tool
