// Sets of byte values, each under one number. A program tests its input against few of them.
#pragma once

#include "term/range.h"

#include <llvm/ADT/DenseMap.h>

#include <map>

namespace summbv::solver {

class SetTable {
public:
  using Id = std::uint32_t;
  static constexpr Id empty = 0;

  SetTable() { idOf({}); }

  Id idOf(const term::ByteSet& values) {
    const auto [entry, isNew] = ids_.try_emplace(values, sets_.size());
    if (isNew) sets_.push_back(values);
    return entry->second;
  }
  const term::ByteSet& operator[](Id id) const { return sets_[id]; }

  Id intersect(Id a, Id b) {
    return a == b ? a : sets_[a].meets(sets_[b]) ? combine(intersections_, a, b, std::bit_and()) : empty;
  }
  Id unite(Id a, Id b) { return combine(unions_, a, b, std::bit_or()); }
  /// Counts the results that it remembers too.
  std::size_t size() const { return sets_.size() + intersections_.size() + unions_.size(); }

private:
  using Results = llvm::DenseMap<std::pair<Id, Id>, Id>;

  Id combine(Results& results, Id a, Id b, auto operation) {
    const auto [entry, isNew] = results.try_emplace(std::minmax(a, b));
    if (isNew) entry->second = idOf(operation(sets_[a], sets_[b]));
    return entry->second;
  }

  std::vector<term::ByteSet> sets_;
  std::map<term::ByteSet, Id> ids_;
  Results intersections_;
  Results unions_;
};

} // namespace summbv::solver
