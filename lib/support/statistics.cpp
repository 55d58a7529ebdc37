#include "support/statistics.h"

namespace summbv {

void addStatistics(Statistics& total, const Statistics& part) {
  const auto addAll = [](auto& counts, const auto& more) {
    for (const auto& [key, count] : more) tally(counts, key) += count;
  };
  total.instructions += part.instructions;
  total.paths += part.paths;
  total.forks += part.forks;
  total.merges += part.merges;
  total.terms += part.terms;
  addAll(total.queries, part.queries);
  if (!part.profile) return;
  Profile& profile = total.profile ? *total.profile : total.profile.emplace();
  addAll(profile.phases, part.profile->phases);
  addAll(profile.stages, part.profile->stages);
  addAll(profile.forks, part.profile->forks);
  std::ranges::sort(profile.forks, [](const auto& a, const auto& b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
}

} // namespace summbv
