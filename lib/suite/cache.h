// A file for each job, with its records and the state of all that they depend on.
#pragma once

#include <summbv/suite.h>

namespace summbv::suite {

class Cache {
public:
  struct Entry {
    SuiteReport result;
    /// The job, its files and summbv are as they were.
    bool isCurrent = false;
  };

  /// With no folder, it keeps nothing. Throws Error.
  Cache(std::filesystem::path folder, std::filesystem::path program);

  /// It notes the state of the job's inputs, so it comes before the job runs.
  Entry find(const SuiteJob& job);
  /// `result` has the files that the job has read. Several threads may call it at once.
  void keep(const SuiteJob& job, SuiteReport result);

private:
  std::filesystem::path fileOf(const SuiteJob& job) const;

  std::filesystem::path folder_;
  std::filesystem::path program_;
  std::filesystem::file_time_type programTime_;
  std::string programDigest_;
  /// As they were when the suite started.
  FileLog files_;
};

} // namespace summbv::suite
