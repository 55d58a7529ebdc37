#include "witness/guide.h"

namespace summbv::witness {

Guide::Guide(const Subject& subject, checking::Instance& instance, exec::Options& options)
    : subject_(subject) {
  options.supply = std::bind_front(&Guide::supply, this);
  instance.observer.onNondet = [this, inner = instance.observer.onNondet](exec::Execution& execution,
                                                                          const runtime::Nondet& nondet) {
    verify(execution.where());
    inner(execution, nondet);
  };
}

exec::Word Guide::supply(unsigned width) {
  if (!isOnCourse()) throw Unguided();
  for (const NodeId node : llvm::reverse(subject_.monitor.at(subject_.observer.lastMark()).nodes)) {
    for (const EdgeId edge : subject_.automaton.nodes[node].edges) {
      for (const Conjunct& conjunct : subject_.assumptions.of(edge)) {
        if (!conjunct.value) continue;
        pending_ = edge;
        return *conjunct.value & term::maskOf(width);
      }
    }
  }
  throw Unguided();
}

void Guide::verify(const SourceLocation& where) {
  if (isOnCourse() || where.file != subject_.source.name) throw Unguided();
  const unsigned offset = subject_.instrumented.offsetOf(where);
  const auto isHere = [&](const Placement& some) {
    return subject_.outline.sites[some.site].span.contains(offset);
  };
  if (llvm::none_of(subject_.plan.patternOf(pending_).placements, isHere)) throw Unguided();
  pending_ = noEdge;
}

} // namespace summbv::witness
