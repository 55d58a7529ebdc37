#include "prove/lesson.h"

#include <llvm/Support/SaveAndRestore.h>

namespace summbv::proving {
namespace {

constexpr unsigned stepsFromNewSample = 12;
constexpr std::size_t plentyOfSamples = 3000;
constexpr std::size_t mostPairedParameters = 12;
constexpr std::uint64_t workForImplication = 300'000;

auto complexityOf(const horn::Lemma& lemma) {
  horn::Integer weight = 0;
  for (const horn::Atom& atom : lemma)
    for (const auto& [monomial, coefficient] : atom.sum.summands()) weight += horn::magnitude(coefficient);
  return std::tuple(lemma.size(), !lemma.empty() && lemma.back().relation != horn::Relation::Equal, weight);
}

} // namespace

Lesson::Lesson(Problem& problem, Board& board, Watchdog& watchdog, horn::Arithmetic arithmetic)
    : clauses(problem.clauses), system(clauses.system), board(board), watchdog(watchdog),
      solver(system, watchdog), hints(system, watchdog), samples(clauses),
      sampler(problem.clauses, hints.constants, board.settings.seed), known(system.predicates.size()) {
  solver.arithmetic = arithmetic;
  for (PredicateId id = 0; id < system.predicates.size(); ++id) {
    const std::vector<const Slot*> slots = clauses.stepper.points.parametersOf(id);
    horn::Application itself{id};
    for (const unsigned index : clauses.kept[id]) itself.arguments.push_back(slots[index]->variable);
    identities_.push_back({{itself}, clauses.stepper.instance.engine.terms.boolean(true), itself});
  }
}

void Lesson::refresh() { known = board.known(known.size()); }

void Lesson::establish(horn::Solution lemmas) {
  const llvm::SaveAndRestore patience(solver.patience, workForImplication);
  for (auto&& [identity, pending, all] : llvm::zip(identities_, lemmas, known)) {
    std::ranges::sort(pending, {}, complexityOf);
    // Each counterexample shows a lemma that is needed, and the last query drops all the rest at once.
    while (!pending.empty()) {
      const horn::ClauseSolver::Outcome outcome = solver.check(identity, {&known}, pending);
      if (outcome.holds()) break;
      auto needed = llvm::find_if(pending, [&](const horn::Lemma& lemma) {
        return outcome.fails() && !horn::holdsAt(lemma, outcome.step.head);
      });
      if (needed == pending.end()) {
        llvm::append_range(all, pending);
        break;
      }
      all.push_back(std::move(*needed));
      pending.erase(needed);
    }
  }
  board.share(known);
}

std::optional<SampleId> Lesson::learnFrom(std::size_t clause, horn::Step step) {
  const std::size_t before = samples.positives().size();
  const std::optional<SampleId> head = samples.add(clause, std::move(step));
  if (const std::size_t after = samples.positives().size(); after != before && after < plentyOfSamples)
    sampler.walk(samples, samples.positives().back(), stepsFromNewSample);
  if (samples.refutation()) throw Refuted();
  return head;
}

void Lesson::explore(unsigned steps) {
  watchdog.enterPhase("sampling");
  sampler.explore(samples, steps);
  publishCounts();
  if (samples.refutation()) throw Refuted();
}

std::vector<horn::Polynomial> Lesson::directionsOf(PredicateId predicate) const {
  std::vector<std::pair<std::size_t, unsigned>> byVariety;
  for (unsigned index = 0; index < system.predicates[predicate].parameters.size(); ++index) {
    std::set<horn::Integer> values;
    for (const SampleId id : samples.of(predicate))
      if (samples[id].reason && values.size() < mostPairedParameters) values.insert(samples[id].point[index]);
    byVariety.emplace_back(values.size(), index);
  }
  std::ranges::sort(byVariety, std::greater());
  if (byVariety.size() > mostPairedParameters) {
    byVariety.resize(mostPairedParameters);
    // Flags gain little from sums.
    std::erase_if(byVariety, [](const auto& each) { return each.first <= 3; });
  }
  auto paired = llvm::to_vector(llvm::make_second_range(byVariety));
  std::ranges::sort(paired);
  return hints.directionsOf(predicate, paired);
}

void Lesson::countRound() {
  ++counts.rounds;
  publishCounts();
}

void Lesson::publishCounts() {
  board.edit([&](ProveReport& report) {
    report.counts.rounds = counts.rounds;
    report.counts.positiveSamples = samples.positives().size();
    report.counts.negativeSamples = counts.negativeSamples;
    report.counts.implicationSamples = counts.implicationSamples;
  });
}

} // namespace summbv::proving
