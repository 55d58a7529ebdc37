// A config file for any command: its `command` line says which, and the default is `validate`.
#pragma once

#include "prove_request.h"
#include "validate_request.h"
#include "witness_request.h"

namespace summbv::tool {

class JobFileReader {
public:
  struct Job {
    std::string command;
    /// Their options are the reader's, and none has been applied.
    std::vector<Setting> settings;
  };

  JobFileReader();
  JobFileReader(const JobFileReader&) = delete;

  /// Throws Error.
  Job read(const std::filesystem::path& file) const;

private:
  /// For a file that names no command, and that `validate` cannot read.
  std::string adviceFor(const std::filesystem::path& file) const;

  ValidateRequest validate_;
  CheckRequest check_;
  ProveRequest prove_;
  WitnessRequest witness_;
  std::map<std::string, OptionTable> tables_;
};

/// The command of the config file that the words name, or nothing if they name none. Throws Error.
std::string commandOfConfig(std::span<const std::string> words);

} // namespace summbv::tool
