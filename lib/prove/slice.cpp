// A parameter that is dropped becomes a variable with any value, so slicing leaves out no run.
#include "prove/clauses.h"

namespace summbv::proving {
namespace {

bool hasAll(const std::vector<bool>& predicates, const horn::Clause& clause) {
  return llvm::all_of(clause.body, [&](const horn::Application& each) { return predicates[each.predicate]; });
}

/// Marks until nothing changes. `visit(clause, mark)` calls `mark` with predicates.
std::vector<bool> closure(const horn::System& system, const auto& visit) {
  std::vector<bool> marked(system.predicates.size());
  for (bool hasChanged = true; std::exchange(hasChanged, false);)
    for (const horn::Clause& clause : system.clauses)
      visit(clause, marked, [&](PredicateId id) {
        hasChanged |= !marked[id];
        marked[id] = true;
      });
  return marked;
}

void dropIdleClauses(Clauses& clauses) {
  horn::System& system = clauses.system;
  clauses.isReached = closure(system, [](const horn::Clause& clause, const auto& marked, auto mark) {
    if (clause.head && hasAll(marked, clause)) mark(clause.head->predicate);
  });
  const auto matters = [&](const horn::Clause& clause, const std::vector<bool>& isUsed) {
    return hasAll(clauses.isReached, clause) && (!clause.head || isUsed[clause.head->predicate]);
  };
  clauses.isUsed = closure(system, [&](const horn::Clause& clause, const auto& marked, auto mark) {
    if (!matters(clause, marked)) return;
    for (const horn::Application& application : clause.body) mark(application.predicate);
  });
  const std::vector<horn::Clause> all = std::exchange(system.clauses, {});
  const std::vector<Passage> passages = std::exchange(clauses.passages, {});
  for (const auto& [clause, passage] : llvm::zip(all, passages)) {
    if (!matters(clause, clauses.isUsed)) continue;
    system.clauses.push_back(clause);
    clauses.passages.push_back(passage);
  }
  // A fault may be the very reason why a predicate leads to no error.
  std::erase_if(clauses.stops, [&](const Stop& stop) { return !hasAll(clauses.isReached, stop.query); });
}

/// The variables that guards depend on. That an operation must not overflow does not count.
class Needs {
public:
  explicit Needs(const Clauses& clauses) : clauses_(clauses) {
    for (const horn::Clause& clause : clauses.system.clauses) add(clause.guard);
    while (std::exchange(hasChanged_, false)) {
      for (const horn::Clause& clause : clauses.system.clauses) {
        for (const horn::Application& application : clause.body) spread(application, true);
        if (clause.head) spread(*clause.head, false);
      }
    }
  }

  bool contains(Term variable) const { return seen_.contains(variable); }

private:
  void add(Term term) {
    std::vector<Term> variables = horn::newVariablesIn(term, seen_);
    hasChanged_ |= !variables.empty();
    for (std::size_t index = 0; index < variables.size(); ++index)
      if (const horn::Operation* operation = clauses_.system.operationOf(variables[index]))
        if (operation->result == variables[index])
          for (const Term operand : {operation->a, operation->b})
            llvm::append_range(variables, horn::newVariablesIn(operand, seen_));
  }

  void spread(const horn::Application& application, bool isInBody) {
    const std::vector<const Slot*> slots = clauses_.stepper.points.parametersOf(application.predicate);
    const std::size_t firstOwn = slots.size() - clauses_.stepper.points[application.predicate].slots.size();
    for (const auto& [index, argument] : llvm::enumerate(application.arguments)) {
      if (isInBody && index >= firstOwn && contains(argument)) add(slots[index]->variable);
      if (contains(slots[index]->variable)) add(argument);
    }
  }

  const Clauses& clauses_;
  term::TermMap<bool> seen_;
  bool hasChanged_ = true;
};

template <class Item>
void keepOnly(std::vector<Item>& items, const std::vector<unsigned>& indices) {
  for (const auto& [position, index] : llvm::enumerate(indices)) items[position] = items[index];
  items.resize(indices.size());
}

} // namespace

void slice(Clauses& clauses) {
  dropIdleClauses(clauses);
  const Needs needs(clauses);
  for (auto&& [id, predicate] : llvm::enumerate(clauses.system.predicates)) {
    std::vector<unsigned>& kept = clauses.kept.emplace_back();
    for (const auto& [index, slot] : llvm::enumerate(clauses.stepper.points.parametersOf(id)))
      if (clauses.isUsed[id] && needs.contains(slot->variable)) kept.push_back(index);
    keepOnly(predicate.parameters, kept);
  }
  const auto narrow = [&](horn::Clause& clause) {
    for (horn::Application& application : clause.body)
      keepOnly(application.arguments, clauses.kept[application.predicate]);
    if (clause.head) keepOnly(clause.head->arguments, clauses.kept[clause.head->predicate]);
  };
  std::ranges::for_each(clauses.system.clauses, narrow);
  for (Stop& stop : clauses.stops) narrow(stop.query);
}

} // namespace summbv::proving
