#include "prove/refinement.h"

#include "support/add_once.h"

#include <llvm/ADT/Sequence.h>

namespace summbv::proving {
namespace {

constexpr unsigned stepsToLookAhead = 16;
constexpr std::size_t mostLemmasTried = 200;

class Refiner {
public:
  Refiner(Lesson& lesson, TreeLearner::Taste taste)
      : lesson_(lesson), samples_(lesson.samples), guess_(lesson.known.size()),
        holds_(lesson.system.clauses.size()), relevant_(guess_.size()) {
    result_.tried.resize(guess_.size());
    for (PredicateId id = 0; id < guess_.size(); ++id)
      learners_.emplace_back(samples_, id, lesson.hints, lesson.directionsOf(id), lesson.board.settings,
                             taste, lesson.watchdog);
  }

  Refinement run(std::uint64_t work) {
    const std::uint64_t until = lesson_.watchdog.work() + work;
    while (lesson_.watchdog.work() < until) {
      guess();
      if (!findCounterexamples()) break;
      lesson_.countRound();
    }
    if (llvm::all_of(holds_, std::identity())) result_.proof = std::move(guess_);
    return std::move(result_);
  }

private:
  void guess() {
    // What is known already shuts out some samples from earlier rounds.
    for (; sorted_ < samples_.size(); ++sorted_) {
      const Samples::Sample& sample = samples_[sorted_];
      (horn::holdsAt(lesson_.known[sample.predicate], sample.point) ? relevant_[sample.predicate] : shutOut_)
          .push_back(sorted_);
    }
    lesson_.watchdog.spend(4 * samples_.size());
    Labels labels(samples_);
    lesson_.counts.negativeSamples = llvm::count_if(
        llvm::seq<SampleId>(samples_.size()), [&](SampleId id) { return labels[id] == Label::Negative; });
    labels.assume(shutOut_, Label::Negative);
    for (PredicateId id = 0; id < guess_.size(); ++id) {
      horn::Lemmas lemmas = learners_[id].learn(labels, relevant_[id]);
      if (lemmas == guess_[id]) continue;
      horn::Lemmas& tried = result_.tried[id];
      for (const horn::Lemma& lemma : lemmas) addOnce(tried, lemma);
      if (tried.size() > mostLemmasTried) tried.erase(tried.begin(), tried.end() - mostLemmasTried);
      guess_[id] = std::move(lemmas);
      const auto isIt = [&](const horn::Application& application) { return application.predicate == id; };
      for (const auto& [index, clause] : llvm::enumerate(lesson_.system.clauses))
        if (llvm::any_of(clause.body, isIt) || (clause.head && isIt(*clause.head))) holds_[index] = false;
    }
  }

  /// One for each clause that fails. False if there is none, or Z3 cannot tell.
  bool findCounterexamples() {
    bool hasFound = false;
    for (const auto& [index, clause] : llvm::enumerate(lesson_.system.clauses)) {
      if (holds_[index]) continue;
      horn::ClauseSolver::Outcome outcome = lesson_.solver.check(
          clause, {&lesson_.known, &guess_}, clause.head ? guess_[clause.head->predicate] : horn::Lemmas());
      holds_[index] = outcome.holds();
      if (!outcome.fails()) continue;
      hasFound = true;
      lesson_.counts.implicationSamples += clause.head && !clause.body.empty();
      if (const std::optional<SampleId> head = lesson_.learnFrom(index, std::move(outcome.step)))
        lookAhead(*head);
    }
    return hasFound;
  }

  /// A run from the sample to the error makes all on its way negative.
  void lookAhead(SampleId id) {
    if (samples_[id].reason) return;
    const Samples following =
        lesson_.sampler.whatFollows(samples_[id].predicate, samples_[id].point, stepsToLookAhead);
    if (following.refutation()) samples_.addRefutationOf(following);
    if (samples_.refutation()) throw Refuted();
  }

  Lesson& lesson_;
  Samples& samples_;
  std::vector<TreeLearner> learners_;
  horn::Solution guess_;
  /// For each clause, whether it is known to hold of the guess.
  std::vector<bool> holds_;
  std::vector<std::vector<SampleId>> relevant_;
  std::vector<SampleId> shutOut_;
  SampleId sorted_ = 0;
  Refinement result_;
};

} // namespace

Refinement refineTrees(Lesson& lesson, TreeLearner::Taste taste, std::uint64_t work) {
  lesson.watchdog.enterPhase("growing trees");
  return Refiner(lesson, taste).run(work);
}

} // namespace summbv::proving
