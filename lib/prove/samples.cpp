#include "prove/samples.h"

namespace summbv::proving {

SampleId Samples::intern(PredicateId predicate, Point point) {
  const auto [entry, isNew] = ids_.try_emplace({predicate, point}, samples_.size());
  if (isNew) {
    samples_.push_back({predicate, std::move(point)});
    byPredicate_[predicate].push_back(entry->second);
  }
  return entry->second;
}

void Samples::add(Inference inference) {
  if (inference.head && samples_[*inference.head].reason) return;
  std::vector<std::size_t> pending{inferences_.size()};
  for (const SampleId id : inference.body) samples_[id].inferences.push_back(inferences_.size());
  if (inference.head) samples_[*inference.head].inferences.push_back(inferences_.size());
  inferences_.push_back(std::move(inference));
  while (!pending.empty()) {
    const std::size_t index = pending.back();
    pending.pop_back();
    const auto& [body, head] = std::tie(inferences_[index].body, inferences_[index].head);
    if (!llvm::all_of(body, [&](SampleId id) { return samples_[id].reason.has_value(); })) continue;
    if (!head && !refutation_) refutation_ = index;
    if (!head || samples_[*head].reason) continue;
    samples_[*head].reason = index;
    positives_.push_back(*head);
    llvm::append_range(pending, samples_[*head].inferences);
  }
}

std::optional<SampleId> Samples::add(std::size_t clause, horn::Step step) {
  const horn::Clause& meaning = clauses_.system.clauses[clause];
  Inference inference{
      .hasSource = clauses_.passages[clause].hasSource, .clause = clause, .model = std::move(step.model)};
  for (const auto& [application, point] : llvm::zip(meaning.body, step.body))
    inference.body.push_back(intern(application.predicate, std::move(point)));
  if (meaning.head) inference.head = intern(meaning.head->predicate, std::move(step.head));
  const std::optional<SampleId> head = inference.head;
  add(std::move(inference));
  return head;
}

void Samples::addRefutationOf(const Samples& other) {
  std::set<std::size_t> seen;
  for (std::vector<std::size_t> pending{*other.refutation_}; !pending.empty();) {
    const std::size_t index = pending.back();
    pending.pop_back();
    // The first is what the other took as given.
    if (index == 0 || !seen.insert(index).second) continue;
    Inference copy = other.inferences_[index];
    for (SampleId& id : copy.body) {
      pending.push_back(*other[id].reason);
      id = intern(other[id].predicate, other[id].point);
    }
    if (copy.head) copy.head = intern(other[*copy.head].predicate, other[*copy.head].point);
    add(std::move(copy));
  }
}

/// Without `fromStart`, from the call of the recursive function that the inference is in.
void Samples::appendDraws(const Inference& last, bool fromStart, std::vector<Word>& draws,
                          Watchdog& watchdog) const {
  std::vector<const Inference*> chain{&last};
  while (chain.back()->hasSource) {
    const Sample& source = samples_[chain.back()->body[0]];
    if (!fromStart && clauses_.isEntry(source.predicate)) break;
    chain.push_back(&inferences_[*source.reason]);
  }
  for (const Inference* inference : llvm::reverse(chain)) {
    watchdog.spend(20);
    std::size_t call = inference->hasSource;
    for (const std::optional<Word> drawn :
         inference->clause ? clauses_.trailOf(*inference->clause, inference->model, watchdog)
                           : inference->trail) {
      if (drawn)
        draws.push_back(*drawn);
      else if (call < inference->body.size())
        appendDraws(inferences_[*samples_[inference->body[call++]].reason], false, draws, watchdog);
    }
  }
}

checking::Seed Samples::seedOf(const Inference& last, Watchdog& watchdog) const {
  checking::Seed seed;
  appendDraws(last, true, seed.draws, watchdog);
  return seed;
}

} // namespace summbv::proving
