#include "solver/speculation.h"

namespace summbv::solver {
namespace {

/// Audits that find nothing amiss get one part in this many of the work.
constexpr std::uint64_t auditShare = 10;
/// Misses may take one part in this many.
constexpr std::uint64_t missShare = 2;
constexpr std::uint64_t leastWorkOnMisses = 50'000;

} // namespace

void Speculation::begin(unsigned deepest) {
  deepest_ = deepest;
  begunAt_ = deepenedAt_ = watchdog_.work();
}

bool Speculation::mayAudit() const { return workOnHits_ <= (watchdog_.work() - begunAt_) / auditShare; }

void Speculation::account(std::uint64_t work, bool isMiss) {
  (isMiss ? workOnMisses_ : workOnHits_) += work;
  if (workOnMisses_ < leastWorkOnMisses + (watchdog_.work() - deepenedAt_) / missShare) return;
  deepest_ = std::min<unsigned>(deepest_ + deepest_ / 2 + 1, std::numeric_limits<std::uint16_t>::max());
  deepenedAt_ = watchdog_.work();
  workOnMisses_ = 0;
}

} // namespace summbv::solver
