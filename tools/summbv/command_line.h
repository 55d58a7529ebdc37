#pragma once

#include "options.h"

namespace summbv::tool {

/// What may be asked in place of a job.
enum class Question { Help, Version };

struct CommandLine {
  std::vector<Setting> settings;
  /// Words that belong to no option.
  std::vector<std::string> operands;

  /// The last use of an option, or null.
  const Setting* find(std::string_view name) const;

  /// Throws the Question, if one is asked.
  void stopAtQuestion() const;

  /// Adds the settings of the file that the option `name` names, if it is given. They go first, and not at
  /// all for an option that is already set.
  void addFile(std::string_view name, const OptionTable& table);
};

CommandLine parseCommandLine(std::span<const std::string> words, const OptionTable& table);

} // namespace summbv::tool
