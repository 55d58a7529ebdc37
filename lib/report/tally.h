// The results of the programs in a folder, counted.
#pragma once

#include <summbv/prove.h>

namespace summbv::report {

struct ResultCounts {
  explicit ResultCounts(std::span<const ProvedFile> files) {
    for (const ProvedFile& each : files) ++(each.error ? errors : counts[each.report.result]);
  }

  /// True only if every file is.
  CheckResult result() const {
    if (counts.at(CheckResult::False) != 0) return CheckResult::False;
    return errors + counts.at(CheckResult::Unknown) != 0 ? CheckResult::Unknown : CheckResult::True;
  }

  std::map<CheckResult, std::size_t> counts{
      {CheckResult::True, 0}, {CheckResult::False, 0}, {CheckResult::Unknown, 0}};
  std::size_t errors = 0;
};

} // namespace summbv::report
