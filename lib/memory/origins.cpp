#include "memory/origins.h"

namespace summbv::memory {

Origins::Cases Origins::casesOf(Origin origin) const {
  if ((origin & choiceBit) != 0) return choices_[origin & ~choiceBit];
  return {{terms_.boolean(true), origin}};
}

Origin Origins::choose(Term condition, Origin a, Origin b) {
  if (a == b || condition->isConstant()) return condition->isTrue() ? a : b;
  const Cases first = casesOf(a);
  const Cases second = casesOf(b);
  const auto* x = first.begin();
  const auto* y = second.begin();
  Cases both;
  while (x != first.end() || y != second.end()) {
    const ObjectId object = std::min(x != first.end() ? x->object : ~0U, y != second.end() ? y->object : ~0U);
    const Term ifTrue = x != first.end() && x->object == object ? x++->guard : terms_.boolean(false);
    const Term ifFalse = y != second.end() && y->object == object ? y++->guard : terms_.boolean(false);
    const Term guard = terms_.ite(condition, ifTrue, ifFalse);
    if (guard->isTrue()) return object;
    if (!guard->isFalse()) both.push_back({guard, object});
  }
  if (both.size() == 1) return both[0].object;
  // The bytes of one pointer are often chosen one by one, and must come out with one origin.
  const auto same = [](const Case& p, const Case& q) { return p.guard == q.guard && p.object == q.object; };
  if (choices_.empty() || !std::ranges::equal(choices_.back(), both, same))
    choices_.push_back(std::move(both));
  return choiceBit | (choices_.size() - 1);
}

} // namespace summbv::memory
