// What `summbv validate` was asked to do.
#pragma once

#include "exit_status.h"
#include "shared_options.h"

#include <summbv/report.h>

namespace summbv::tool {

/// The values of `--expect`.
inline const std::initializer_list<std::pair<std::string_view, Verdict>> expectedVerdicts{
    {"exact", Verdict::Exact},
    {"under", Verdict::Under},
    {"over", Verdict::Over},
    {"neither", Verdict::Neither},
    {"unknown", Verdict::Unknown}};

struct ValidateRequest {
  CommonRequest common;
  InputRequest inputs;
  Validation job;
  std::optional<Verdict> expected;

  /// From `-o`.
  std::optional<std::string> outputName;
  std::optional<std::filesystem::path> binary;
  std::optional<std::filesystem::path> statisticsFolder;
  std::optional<std::filesystem::path> emitTest;
  std::optional<std::filesystem::path> argspec;
  Spelling spelling = Spelling::Title;
  bool run = false;
  bool ascii = false;
  bool replay = false;
  /// The job as a config file for the results folder, if `-o` or `-debug` asks for it.
  std::string savedJob;

  /// `NAME.test`, which the job's files and keys begin with.
  std::string jobName() const;
  std::optional<std::filesystem::path> resultFile() const;
  std::optional<std::filesystem::path> jobFile() const;
  std::optional<std::filesystem::path> statisticsFile() const;
};

OptionTable validateOptions(ValidateRequest& request);

/// Reads the words after the command, and the config files that they name.
ValidateRequest parseValidateRequest(std::span<const std::string> words);

std::string validateHelp();

/// Throws Error unless every file of the request can be written without harm to an input.
void checkOutputs(const ValidateRequest& request);

/// Whether the report proves that the summary is not what was expected.
bool misses(const Report& report, Verdict expected);
ExitStatus statusOf(const Report& report, std::optional<Verdict> expected);

} // namespace summbv::tool
