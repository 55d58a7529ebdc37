// Runs a program with no shell. LLVM's own runner would install a signal handler for its time limit.
#pragma once

#include <summbv/job.h>

namespace summbv::report {

struct Process {
  std::vector<std::string> command;
  /// Where it runs. Empty: our own working folder.
  std::filesystem::path folder;
  /// Takes its standard error.
  std::filesystem::path errorFile;
  std::chrono::duration<double> timeout{};
  /// Resident bytes.
  std::uint64_t maxMemory = UINT64_MAX;
  std::stop_token stop;
};

struct ProcessResult {
  /// The exit status, or 128 plus the signal.
  int status = 0;
  /// Standard error.
  std::string errors;
};

/// It has no input and no standard output, and does not outlive this process. Throws Error if it cannot
/// start, or is ended by a limit or by `stop`.
ProcessResult runProcess(const Process& process);

/// A new folder, which goes with all that is in it.
class TemporaryFolder {
public:
  /// Throws Error.
  explicit TemporaryFolder(const char* prefix);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

private:
  std::filesystem::path path_;
};

} // namespace summbv::report
