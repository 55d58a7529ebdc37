// What every command does for `--junit`, `--sarif`, `--html`, `--record` and `--expect`.
#pragma once

#include "exit_status.h"
#include "shared_options.h"

#include <summbv/suite.h>

namespace summbv::tool {

ExitStatus statusOf(Standing standing);
ExitStatus statusOf(CheckResult result);

void writeReports(const ReportRequest& request, const SuiteReport& results);

/// Throws Error unless `--expect` is absent, one of `verdicts`, or the name of a finding.
void checkExpectation(const CommonRequest& request, std::initializer_list<std::string_view> verdicts);

/// For one job, which it must outlive.
class Reporter {
public:
  explicit Reporter(const CommonRequest& request) : request_(request) {}

  /// These have the job keep what the reports show.
  void prepare(Validation& job);
  void prepare(Check& job);
  void prepare(Prove& job);

  bool isWanted() const { return !request_.reports.files().empty(); }
  void write(std::vector<Record> records) const;
  /// Makes the record if it is needed, and writes the reports. With `--expect`, gives the standing by it.
  std::optional<Standing> conclude(const std::function<Record()>& makeRecord) const;

private:
  void watch(CompileOptions& compile, const Limits& limits);

  const CommonRequest& request_;
  FileLog files_;
  std::stop_token stop_;
};

} // namespace summbv::tool
