// Runs a program with no shell. LLVM's own runner would install a signal handler for its time limit.
#pragma once

#include <summbv/job.h>

namespace summbv::report {

struct ProcessResult {
  /// The exit status, or 128 plus the signal.
  int status = 0;
  /// Standard error.
  std::string errors;
};

/// Runs `command` in `folder`, with no input and no standard output. Throws Error if it cannot start, or is
/// ended by the time limit or by `stop`.
ProcessResult runProcess(std::vector<std::string> command, const std::filesystem::path& folder,
                         std::chrono::duration<double> timeout, const std::stop_token& stop);

} // namespace summbv::report
