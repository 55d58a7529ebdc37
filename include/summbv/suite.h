// Many jobs, each in a process of its own, with a cache of their results.
//
//   summbv::SuiteReport report = summbv::runSuite(
//       {.program = "/usr/bin/summbv", .jobs = {{.name = "a", .arguments = {"check", "a.c"}}}});
#pragma once

#include <summbv/record.h>

#include <mutex>

namespace summbv {

/// The job files in and below these folders, in order and each once: `config.txt`, `config.yaml`,
/// `NAME.config.txt` and SV-COMP's tasks. Hidden folders and links to folders are not entered. A path that is
/// no folder is taken as it is. Throws Error.
SUMMBV_API std::vector<std::filesystem::path> findJobFiles(std::span<const std::filesystem::path> paths);

struct SuiteJob {
  std::string name;
  /// The file that defines it, if any.
  std::filesystem::path file;
  /// For the tool, the command first.
  std::vector<std::string> arguments;
  /// What the result depends on, besides the files that the compiler reads.
  std::vector<std::filesystem::path> inputs;
  /// What the arguments allow. A process that goes well beyond either is killed.
  std::chrono::duration<double> timeout = Limits().timeout;
  std::uint64_t maxMemory = Limits().maxMemory;
  /// Why it is not run: it is wrong, or else it is skipped.
  std::optional<Error> refusal;
  bool isSkipped = false;
};

/// A shell command that runs it.
SUMMBV_API std::string invocationOf(const SuiteJob& job);

/// Every `count`-th job by name, from the `index`-th on.
struct Shard {
  static constexpr unsigned mostCount = 100'000;

  unsigned index = 1;
  unsigned count = 1;
};

struct SuiteProgress {
  std::size_t jobs = 0;
  std::size_t done = 0;
  /// Of those, the ones that neither passed nor were skipped.
  std::size_t troubled = 0;
  /// The job that has been running longest.
  std::string running;
  std::chrono::duration<double> elapsed{};
};

struct Suite {
  /// The `summbv` tool.
  std::filesystem::path program;
  std::vector<SuiteJob> jobs;
  Shard shard;
  /// The folder that keeps results between runs. Empty: none.
  std::filesystem::path cache;
  /// The results in the cache that are used. A job with any other runs again.
  std::set<Standing> reuses{Standing::Failed, Standing::Unknown, Standing::Passed};
  /// How many jobs run at once; 0 is one for each core.
  unsigned workers = 0;
  /// Ends the running jobs, and leaves them and the rest pending.
  std::stop_token stop;
  /// Called about ten times a second, on the calling thread.
  std::function<void(const SuiteProgress&)> progress;
};

/// Those that its shard takes, in the order of their names. Throws Error if there is no such shard.
SUMMBV_API std::vector<const SuiteJob*> jobsOfShard(const Suite& suite);

/// A digest for each path: of a file's contents, or else a word for what is there.
using FileStates = std::map<std::string, std::string>;

/// Notes what is at each path when it first hears of it, as from `CompileOptions::onFile`.
class SUMMBV_API FileLog {
public:
  std::string note(const std::filesystem::path& path);
  FileStates states() const;

private:
  mutable std::mutex mutex_;
  FileStates states_;
};

struct SuiteReport {
  /// A validation has one for each test.
  std::vector<Record> records;
  Shard shard;
  /// A digest of what was asked, which all shards of a suite share.
  std::string plan;
  double seconds = 0;
  /// What the jobs have read. A single job with none is not cached.
  FileStates files;
};

/// Throws Error if the shard does not exist, or the program or the cache cannot be used.
SUMMBV_API SuiteReport runSuite(const Suite& suite);

/// A shard that is missing becomes a record of an error. Throws Error if one is given twice.
SUMMBV_API SuiteReport merge(std::vector<SuiteReport> parts);

/// The worst standing, but Passed for Skipped.
SUMMBV_API Standing standingOf(std::span<const Record> records);

/// A table, what went wrong, and the tally. `isBrief` leaves the rows that passed out.
SUMMBV_API std::string toText(const SuiteReport& report, TextStyle style = {}, bool isBrief = false);
SUMMBV_API std::string toJson(const SuiteReport& report);
/// Reads that JSON. Throws Error.
SUMMBV_API SuiteReport readSuiteReport(const std::filesystem::path& file);

} // namespace summbv
