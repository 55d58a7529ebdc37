#include <summbv/suite.h>

#include "suite/name_order.h"
#include "suite/worker.h"

#include <llvm/ADT/STLExtras.h>

namespace summbv {

SuiteReport merge(std::vector<SuiteReport> parts) {
  const auto nameOf = [](unsigned index, unsigned count) {
    return "shard " + std::to_string(index) + "/" + std::to_string(count);
  };
  SuiteReport whole;
  std::map<std::pair<std::string, unsigned>, std::set<unsigned>> suites;
  for (SuiteReport& part : parts) {
    const auto [index, count] = part.shard;
    if (count > 1 && !suites[{part.plan, count}].insert(index).second)
      throw Error(nameOf(index, count) + " is given twice");
    whole.seconds += part.seconds;
    std::ranges::move(part.records, std::back_inserter(whole.records));
  }
  const std::string why = suites.size() == 1
                              ? "its results are missing"
                              : "its results are missing, or are of other jobs or another version";
  for (const auto& [suite, indices] : suites)
    for (unsigned index = 1; index <= suite.second; ++index)
      if (!indices.contains(index))
        whole.records.push_back(suite::recordFor({nameOf(index, suite.second)}, Standing::Error, why));
  std::multimap<std::string, Record, suite::NameOrder> byName;
  for (Record& record : std::exchange(whole.records, {})) {
    std::string name = record.name;
    byName.emplace(std::move(name), std::move(record));
  }
  for (auto& entry : byName) whole.records.push_back(std::move(entry.second));
  return whole;
}

} // namespace summbv
