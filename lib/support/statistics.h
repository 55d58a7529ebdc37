// Adds up what the engines of one job have counted.
#pragma once

#include <summbv/job.h>

#include <algorithm>

namespace summbv {

/// The count under a key, which goes last if it is new.
template <class Key, class Count>
Count& tally(std::vector<std::pair<Key, Count>>& counts, const Key& key) {
  const auto found = std::ranges::find(counts, key, &std::pair<Key, Count>::first);
  return found != counts.end() ? found->second : counts.emplace_back(key, Count()).second;
}

/// All but the seconds by the clock, and the threads.
void addStatistics(Statistics& total, const Statistics& part);

} // namespace summbv
