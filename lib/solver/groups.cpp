#include "solver/groups.h"

#include <algorithm>

namespace summbv::solver {

std::vector<Term> Groups::leadersOf(std::span<const Term> variables) const {
  std::vector<Term> leaders;
  for (Term variable : variables) {
    for (const Member* member = members_.find(variable->id); member && member->leader;
         member = members_.find(variable->id))
      variable = member->leader;
    if (leaders.empty() || leaders.back() != variable) leaders.push_back(variable);
  }
  std::ranges::sort(leaders, {}, &term::Node::id);
  leaders.erase(std::unique(leaders.begin(), leaders.end()), leaders.end());
  return leaders;
}

void Groups::add(Term constraint, std::span<const Term> variables) {
  const std::vector<Term> leaders = leadersOf(variables);
  const Term largest = std::ranges::max(leaders, {}, [&](Term leader) {
    const Member* member = members_.find(leader->id);
    return member ? member->size : 0;
  });
  Member joined = members_.edit(largest->id);
  for (const Term leader : leaders) {
    if (leader == largest) continue;
    Member absorbed = std::exchange(members_.edit(leader->id), {.leader = largest});
    joined.size += absorbed.size;
    if (absorbed.bag) joined.bag = Ref<Bag>::make(nullptr, joined.bag, absorbed.bag);
  }
  ++joined.size;
  joined.bag = Ref<Bag>::make(constraint, joined.bag, Ref<Bag>());
  members_.edit(largest->id) = std::move(joined);
}

void Groups::defer(Term constraint) {
  deferred_ = Ref<Bag>::make(constraint, deferred_, Ref<Bag>());
  shallowestDeferred_ = std::min<unsigned>(shallowestDeferred_, constraint->depth);
}

std::vector<Term> Groups::takeDeferred(unsigned deepest) {
  std::vector<Term> taken;
  if (shallowestDeferred_ > deepest) return taken;
  const Ref<Bag> all = std::exchange(deferred_, {});
  shallowestDeferred_ = ~0U;
  for (const Bag* bag = all.get(); bag; bag = bag->larger.get())
    if (bag->constraint->depth <= deepest)
      taken.push_back(bag->constraint);
    else
      defer(bag->constraint);
  return taken;
}

void Groups::collect(std::span<const Term> variables, std::vector<Term>& constraints) const {
  std::vector<const Bag*> pending;
  for (const Term leader : leadersOf(variables))
    if (const Member* member = members_.find(leader->id)) pending.push_back(member->bag.get());
  while (!pending.empty()) {
    const Bag* bag = pending.back();
    pending.pop_back();
    for (; bag; bag = bag->larger.get()) {
      if (bag->constraint) constraints.push_back(bag->constraint);
      if (bag->smaller) pending.push_back(bag->smaller.get());
    }
  }
}

} // namespace summbv::solver
