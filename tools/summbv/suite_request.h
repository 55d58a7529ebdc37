// What `summbv suite` was asked to do.
#pragma once

#include "shared_options.h"

#include <summbv/suite.h>

namespace summbv::tool {

struct SuiteRequest {
  enum class Action { Run, List, Merge };

  Action action = Action::Run;
  CommonRequest common;
  /// Folders and job files, or else the results to merge.
  std::vector<std::filesystem::path> paths;
  /// With its shard, its cache and what it reuses.
  Suite suite;
  /// Patterns for the names of jobs.
  std::vector<std::string> matches;
  std::vector<std::string> exclusions;
  /// The command for tasks of reachability.
  std::string reachability = "prove";
  bool isSharded = false;
  bool isQuiet = false;

  /// An option that every job gets.
  struct Passed {
    std::string name;
    std::string word;
    /// Empty unless its value is one.
    std::filesystem::path path;
  };
  std::vector<Passed> passed;

  /// In the results folder, if one is given.
  std::optional<std::filesystem::path> resultFile() const;
};

OptionTable suiteOptions(SuiteRequest& request);

/// The setting as one word of a command line.
std::string wordOf(const Setting& setting);

/// Reads the words after the command, and the config file that they name.
SuiteRequest parseSuiteRequest(std::span<const std::string> words);

std::string suiteHelp();

/// Throws Error unless every file of the request can be written without harm to one of `inputs`.
void checkOutputs(const SuiteRequest& request, std::vector<std::filesystem::path> inputs);

} // namespace summbv::tool
