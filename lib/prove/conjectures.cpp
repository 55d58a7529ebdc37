#include "prove/conjectures.h"

#include "prove/hull.h"
#include "support/add_once.h"

#include <llvm/Support/SaveAndRestore.h>

namespace summbv::proving {
namespace {

using horn::Lemma;
using horn::Lemmas;

constexpr unsigned stepsFromCounterexample = 10;
/// For a query with products, which Z3 answers at once or not at all.
constexpr std::uint64_t workForProducts = 1'000'000;

/// What is still guessed of one predicate.
class Guesses {
public:
  Guesses(const Lesson& lesson, PredicateId id, const Conjecture& conjecture)
      : vocabulary_{lesson.system.predicates[id].parameters, {}, lesson.hints.constants, conjecture.degree},
        others_(conjecture.others.empty() ? Lemmas() : conjecture.others[id]), known_(lesson.known[id]) {
    if (conjecture.degree == 0 || !lesson.clauses.isUsed[id]) return;
    if (conjecture.hasBounds) vocabulary_.directions = lesson.directionsOf(id);
    if (conjecture.splits != 0 || conjecture.ignoresProducts)
      std::erase_if(vocabulary_.directions, [](const horn::Polynomial& sum) { return sum.degree() > 1; });
    hulls_.emplace_back(vocabulary_, Lemma());
    for (const horn::Atom& side : sidesOf(lesson, id, conjecture.splits))
      hulls_.emplace_back(vocabulary_, Lemma{side});
    const std::vector<horn::Atom> sides = sidesOf(lesson, id, conjecture.pairedSplits);
    for (const auto& [index, first] : llvm::enumerate(sides))
      for (const horn::Atom& second : llvm::drop_begin(sides, index))
        if (first.sum != second.sum) hulls_.emplace_back(vocabulary_, Lemma{first, second});
  }
  Guesses(const Guesses&) = delete;

  void admit(std::span<const Point* const> points, Watchdog& watchdog) {
    for (Hull& hull : hulls_) hull.admit(points, watchdog);
    std::erase_if(others_, [&](const Lemma& lemma) {
      return llvm::any_of(points, [&](const Point* point) { return !horn::holdsAt(lemma, *point); });
    });
  }

  void ban(const Lemma& lemma) { banned_.insert(lemma); }

  Lemmas lemmas() const {
    Lemmas all = others_;
    for (const Hull& hull : hulls_) hull.addLemmas(all, hulls_.front());
    std::erase_if(all, [&](const Lemma& lemma) {
      return banned_.contains(lemma) || llvm::is_contained(known_, lemma);
    });
    return all;
  }

private:
  /// Both sides of the program's conditions, and then of each parameter's being positive.
  static std::vector<horn::Atom> sidesOf(const Lesson& lesson, PredicateId id, std::size_t most) {
    std::vector<horn::Atom> conditions = lesson.hints.atoms[id];
    for (unsigned index = 0; index < lesson.system.predicates[id].parameters.size(); ++index)
      addOnce(conditions, horn::Atom{horn::Polynomial::variable(index), horn::Relation::AtMost, 0});
    std::vector<horn::Atom> sides;
    for (const horn::Atom& condition : conditions)
      if (sides.size() < 2 * most && condition.sum.degree() == 1 && isOpen(lesson, id, condition))
        sides.insert(sides.end(), {condition, condition.negated()});
    return sides;
  }

  /// Whether what is known leaves both sides possible, as far as can be seen at a glance.
  static bool isOpen(const Lesson& lesson, PredicateId id, const horn::Atom& condition) {
    for (const horn::Atom& side : {condition, condition.negated()})
      for (const Lemma& lemma : lesson.known[id])
        if (lemma.size() == 1 && horn::implies(lemma[0], side)) return false;
    return true;
  }

  Vocabulary vocabulary_;
  /// The first is that of all points.
  std::vector<Hull> hulls_;
  Lemmas others_;
  const Lemmas& known_;
  std::set<Lemma> banned_;
};

class Weakener {
public:
  Weakener(Lesson& lesson, Conjecture conjecture)
      : lesson_(lesson), system_(lesson.system), conjecture_(std::move(conjecture)) {
    for (PredicateId id = 0; id < system_.predicates.size(); ++id)
      guesses_.emplace_back(lesson, id, conjecture_);
    current_.resize(guesses_.size());
    for (std::size_t index = 0; index < system_.clauses.size(); ++index)
      if (system_.clauses[index].head || conjecture_.mustProve) pending_.insert(index);
  }

  std::optional<horn::Solution> run() {
    const std::uint64_t until = lesson_.watchdog.work() + conjecture_.work;
    admitPositives();
    for (PredicateId id = 0; id < guesses_.size(); ++id) update(id);
    for (std::size_t rounds = 0; !pending_.empty(); ++rounds) {
      if (lesson_.watchdog.work() > until) return std::nullopt;
      // Queries wait their turn, which comes early enough to spare most of a hopeless effort.
      auto next = rounds % 4 == 0 ? pending_.upper_bound(last_) : pending_.lower_bound(last_);
      if (next == pending_.end()) next = pending_.begin();
      last_ = pending_.extract(next).value();
      if (!check(last_)) return std::nullopt;
    }
    return std::move(current_);
  }

private:
  void admit(const Samples& samples, std::span<const SampleId> ids) {
    std::map<PredicateId, std::vector<const Point*>> batches;
    for (const SampleId id : ids) batches[samples[id].predicate].push_back(&samples[id].point);
    for (const auto& [id, points] : batches) {
      guesses_[id].admit(points, lesson_.watchdog);
      update(id);
    }
  }

  void admitPositives() {
    const std::vector<SampleId>& positives = lesson_.samples.positives();
    admit(lesson_.samples, std::span(positives).subspan(std::exchange(positivesAdmitted_, positives.size())));
  }

  void update(PredicateId id) {
    Lemmas lemmas = guesses_[id].lemmas();
    if (lemmas == current_[id]) return;
    current_[id] = std::move(lemmas);
    const auto isIt = [&](const horn::Application& application) { return application.predicate == id; };
    for (const auto& [index, clause] : llvm::enumerate(system_.clauses))
      if (clause.head ? isIt(*clause.head) || llvm::any_of(clause.body, isIt)
                      : conjecture_.mustProve && llvm::any_of(clause.body, isIt))
        pending_.insert(index);
  }

  /// False if there is no point in going on.
  bool check(std::size_t index) {
    const horn::Clause& clause = system_.clauses[index];
    if (!clause.head) return lesson_.solver.check(clause, {&lesson_.known, &current_}, {}).holds();
    const PredicateId target = clause.head->predicate;
    // A step from the start is taken for a run, so it must be one.
    const llvm::SaveAndRestore rough(lesson_.solver.ignoresProducts,
                                     conjecture_.ignoresProducts && !clause.body.empty());
    // Products make a query much harder, so each lemma with one waits until the rest hold, and goes alone.
    Lemmas linear = current_[target];
    const auto products = std::partition(linear.begin(), linear.end(),
                                         [](const Lemma& lemma) { return horn::degreeOf(lemma) <= 1; });
    const Lemmas others(products, linear.end());
    linear.erase(products, linear.end());
    if (!holds(index, linear)) return true;
    const llvm::SaveAndRestore patience(
        lesson_.solver.patience,
        std::min(lesson_.solver.patience, std::max(workForProducts, conjecture_.work / 32)));
    llvm::all_of(others, [&](const Lemma& lemma) { return holds(index, {lemma}); });
    return true;
  }

  /// Otherwise the guesses are now weaker.
  bool holds(std::size_t index, const Lemmas& goals) {
    const horn::Clause& clause = system_.clauses[index];
    const PredicateId target = clause.head->predicate;
    horn::ClauseSolver::Outcome outcome = lesson_.solver.check(clause, {&lesson_.known, &current_}, goals);
    if (outcome.holds()) return true;
    if (!outcome.fails() && goals.size() > 1) {
      const auto middle = goals.begin() + std::ssize(goals) / 2;
      return holds(index, {goals.begin(), middle}) && holds(index, {middle, goals.end()});
    }
    if (outcome.fails()) weaken(index, outcome.step);
    // Z3 may have given no answer, or one with numbers that are too large to go by.
    if (llvm::all_of(goals, [&](const Lemma& goal) { return llvm::is_contained(current_[target], goal); })) {
      for (const Lemma& goal : goals) guesses_[target].ban(goal);
      update(target);
    }
    pending_.insert(index);
    return false;
  }

  /// Whatever is inductive and holds of the step's body holds of its head, and of all that follows from
  /// there.
  void weaken(std::size_t index, const horn::Step& step) {
    const horn::Clause& clause = system_.clauses[index];
    lesson_.countRound();
    if (clause.body.empty()) {
      lesson_.learnFrom(index, step);
      return admitPositives();
    }
    const Samples following =
        lesson_.sampler.whatFollows(clause.head->predicate, step.head, stepsFromCounterexample);
    admit(following, following.positives());
  }

  Lesson& lesson_;
  const horn::System& system_;
  Conjecture conjecture_;
  std::deque<Guesses> guesses_;
  horn::Solution current_;
  std::set<std::size_t> pending_;
  std::size_t last_ = 0;
  std::size_t positivesAdmitted_ = 0;
};

} // namespace

std::optional<horn::Solution> weakenUntilInductive(Lesson& lesson, Conjecture conjecture) {
  lesson.watchdog.enterPhase("weakening guesses");
  return Weakener(lesson, std::move(conjecture)).run();
}

} // namespace summbv::proving
