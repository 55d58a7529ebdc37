// The options that are not particular to one command. Each table writes to the value that it was made for.
#pragma once

#include "options.h"
#include "path_log.h"

#include <summbv/property.h>

namespace summbv::tool {

struct ReportRequest {
  std::optional<std::filesystem::path> junit;
  std::optional<std::filesystem::path> sarif;
  std::optional<std::filesystem::path> html;
  std::optional<std::filesystem::path> record;

  /// Those that are asked for.
  std::vector<std::filesystem::path> files() const;
};

/// What every command takes.
struct CommonRequest {
  CompileOptions compile;
  Limits limits;
  std::optional<std::filesystem::path> config;
  /// `-` is standard output.
  std::optional<std::filesystem::path> json;
  std::optional<std::filesystem::path> results;
  ReportRequest reports;
  /// From `expectOption`, in lower case.
  std::string expected;
  bool debug = false;
  std::optional<std::filesystem::path> compileCommands;
  /// From `takeTask`.
  std::optional<std::filesystem::path> taskFile;
  Task task;
  /// From the options of `compileOptionsFor`. Headers are known only after the run, so outputs are checked
  /// again.
  std::shared_ptr<PathLog> compilersFiles = std::make_shared<PathLog>();

  /// If the files are one SV-COMP task, puts its sources in their place, and takes its data model unless the
  /// options give one. Throws Error if there is a task among other files.
  void takeTask(std::vector<std::filesystem::path>& files);
  bool printsStatistics() const { return debug || limits.profile; }
  bool jsonOnStandardOutput() const { return json == "-"; }
  /// The files that these options name or have led to, followed by those of the command's `own` that are set.
  using Files = std::initializer_list<std::optional<std::filesystem::path>>;
  std::vector<std::filesystem::path> inputs(Files own) const;
  std::vector<std::filesystem::path> outputs(const std::optional<std::filesystem::path>& resultFile,
                                             Files own) const;
  /// The result file goes last, so that a failure leaves none.
  void writeJson(const std::string& text, const std::optional<std::filesystem::path>& resultFile) const;
  /// `compile`, with the flags that the compilation database has for the job's sources.
  CompileOptions compileOptionsFor(std::vector<std::filesystem::path> files) const;
};

OptionTable commonOptions(CommonRequest& request);
/// `--expect`, for the commands on whole programs.
Option expectOption(CommonRequest& request, std::string_view verdicts, std::string_view help);

/// The inputs of a function. An option with several values makes several tests.
struct InputRequest {
  Bounds shared;
  std::vector<PerArgument> arraySizes;
  std::vector<PerArgument> nullBytes;
  std::vector<std::uint64_t> maxValues;
  std::vector<std::map<unsigned, std::string>> defaultValues;
  std::vector<std::map<unsigned, ConcreteElements>> concreteElements;
  std::vector<std::uint64_t> depths;

  /// Test i takes each option's i-th value, or its last.
  std::vector<Bounds> tests() const;
};

OptionTable inputOptions(InputRequest& request);

/// `--lib`, which adds to `files`.
Option libraryOption(std::string_view help, std::vector<std::filesystem::path>& files);

/// An option with no value that sets `target`.
Option flag(std::string_view spelling, std::string_view help, Group group, bool& target);

template <typename Item, typename Items>
void append(std::vector<Item>& to, const Items& items) {
  to.insert(to.end(), items.begin(), items.end());
}

} // namespace summbv::tool
