// What every job takes and how it fails.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#define SUMMBV_API __attribute__((visibility("default")))

namespace summbv {

/// The target: 32-bit x86 or x86-64 Linux.
enum class DataModel { ILP32, LP64 };

/// A place in a file. A line or column of 0 is not known; an empty file is no place at all.
struct SourceLocation {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;

  friend auto operator<=>(const SourceLocation&, const SourceLocation&) = default;
};

/// Bad input: the only exception that summbv throws of its own. A verdict is never an exception.
class SUMMBV_API Error : public std::runtime_error {
public:
  explicit Error(const std::string& message, SourceLocation where = {})
      : std::runtime_error(message), where_(std::move(where)) {}

  const SourceLocation& where() const { return where_; }

private:
  SourceLocation where_;
};

/// `-I`, `-iquote`, `-isystem`, `-idirafter`, `-D`, `-U` or `-include` with its value, or `-fwrapv`.
struct CompilerFlag {
  std::string name;
  std::string value;

  friend bool operator==(const CompilerFlag&, const CompilerFlag&) = default;
};

/// By a source's path, as the job spells it.
using FlagsOfFiles = std::map<std::filesystem::path, std::vector<CompilerFlag>>;

struct CompileOptions {
  std::vector<std::filesystem::path> includeDirectories;
  /// `NAME` or `NAME=VALUE`.
  std::vector<std::string> defines;
  /// Unset: the data model of the bitcode among the sources, or else the job's default.
  std::optional<DataModel> dataModel;
  /// Sees each path before the compiler reads it or looks for it, perhaps from several threads at once.
  std::function<void(const std::filesystem::path&)> onFile;
  /// `includeDirectories` and `defines` take precedence over these.
  FlagsOfFiles flags;
};

struct Progress {
  std::string phase;
  std::uint64_t paths = 0;
  std::chrono::duration<double> elapsed{};
};

/// A job that meets a limit returns Unknown, with whatever it had found.
struct Limits {
  std::chrono::duration<double> timeout{1800};
  /// How many bytes the process may grow by during the job.
  std::uint64_t maxMemory = std::uint64_t{4} << 30;
  /// The most threads that work at once; 0 is one for each core.
  unsigned jobs = 0;
  std::stop_token stop;
  /// Called about ten times a second, from one thread at a time.
  std::function<void(const Progress&)> progress;
  /// Asks Z3 to confirm every answer of the faster solver stages. A disagreement gives Unknown.
  bool crossCheck = false;
  /// Fills in `Statistics::profile`, which makes the job a little slower.
  bool profile = false;
};

/// Where a job's time went. Seconds are summed over its threads.
struct Profile {
  /// In the order in which they first began.
  std::vector<std::pair<std::string, double>> phases;
  /// For each stage of the solver, the seconds of the queries that it answered. They are part of the phases.
  std::vector<std::pair<std::string, double>> stages;
  /// Each source line at which paths forked, and how often, with the most first.
  std::vector<std::pair<SourceLocation, std::uint64_t>> forks;
};

struct Statistics {
  double seconds = 0;
  std::uint64_t instructions = 0;
  std::uint64_t paths = 0;
  std::uint64_t forks = 0;
  std::uint64_t merges = 0;
  std::uint64_t terms = 0;
  /// For each stage of the solver, in the order asked, its name and the queries that it answered.
  std::vector<std::pair<std::string, std::uint64_t>> queries;
  /// How many threads took part.
  unsigned threads = 1;
  std::optional<Profile> profile;
};

} // namespace summbv
