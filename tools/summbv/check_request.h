// What `summbv check` was asked to do.
#pragma once

#include "command_line.h"
#include "shared_options.h"

#include <summbv/check.h>

namespace summbv::tool {

struct CheckRequest {
  CommonRequest common;
  InputRequest inputs;
  /// It has no property yet.
  Check job;
  std::vector<std::filesystem::path> propertyFiles;
  std::vector<std::string> propertyNames;

  bool isForMap2Check = false;
  bool replay = false;
  std::optional<std::filesystem::path> testFolder;
  std::optional<std::filesystem::path> coverageFile;
  std::optional<std::filesystem::path> emitTest;
  std::optional<std::filesystem::path> witnessFile;

  /// From `--property`, or else the task. With neither, there are no kinds.
  Property property() const;
  /// `NAME.check_result.json` in the results folder, if one is given.
  std::optional<std::filesystem::path> resultFile() const;
  /// Counted from 1.
  std::filesystem::path testFile(std::size_t number, std::string_view extension = "ktest") const;
};

OptionTable checkOptions(CheckRequest& request);

/// Once the settings are applied, checks them together and hands them on to the job.
void completeJob(CheckRequest& request, const CommandLine& line);

/// Reads the words after the command, and the config file that they name.
CheckRequest parseCheckRequest(std::span<const std::string> words);

std::string checkHelp();

/// Throws Error unless every file of the request can be written without harm to an input.
void checkOutputs(const CheckRequest& request);

} // namespace summbv::tool
