#include "report/standings.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace summbv::report {

std::map<Standing, std::size_t> tallyOf(std::span<const Record> records) {
  std::map<Standing, std::size_t> tally;
  for (const Record& record : records) ++tally[record.standing];
  return tally;
}

std::string tallyText(std::span<const Record> records) {
  std::vector<std::string> parts;
  for (const auto& [standing, count] : tallyOf(records))
    parts.push_back(std::to_string(count) + " " + std::string(name(standing)) +
                    (standing == Standing::Error && count > 1 ? "s" : ""));
  return parts.empty() ? "no jobs" : llvm::join(parts, ", ");
}

std::string outcomeText(const Record& record) {
  if (record.verdict.empty()) return record.message;
  const bool misses = record.standing != Standing::Passed && !record.expected.empty();
  return record.verdict + (misses ? " (expected " + record.expected + "): " : ": ") + record.message;
}

std::string secondsText(double seconds) {
  const auto milliseconds = std::llround(std::clamp(seconds, 0.0, 1e15) * 1000);
  return std::to_string(milliseconds / 1000) + "." + std::to_string(1000 + milliseconds % 1000).substr(1);
}

} // namespace summbv::report
