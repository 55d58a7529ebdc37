// The learner's methods take turns, the cheapest first, with more samples and more work in each round.
#include "prove/conjectures.h"
#include "prove/engines.h"
#include "prove/refinement.h"

namespace summbv::proving {
namespace {

constexpr std::uint64_t firstLesson = 12'000'000;
constexpr std::uint64_t longestLesson = std::uint64_t{1} << 40;
constexpr unsigned mostSampleSteps = 100'000;

class Learner {
public:
  Learner(Problem& problem, Board& board, Watchdog& watchdog, horn::Arithmetic arithmetic)
      : lesson(problem, board, watchdog, arithmetic), problem_(problem), settings_(board.settings) {}

  /// Throws Refuted.
  Verdict run() {
    std::uint64_t work = firstLesson;
    for (unsigned round = 0; !teach(round, work); ++round) work = std::min(work * 3 / 2, longestLesson);
    return std::move(*verdict_);
  }

  Lesson lesson;

private:
  bool teach(unsigned round, std::uint64_t work) {
    lesson.solver.patience = work;
    if (round == 0 && proves({})) return true;
    lesson.explore(
        std::min<std::uint64_t>(std::uint64_t{settings_.samples} * (1 + round / 2), mostSampleSteps));
    const bool hasProducts = !lesson.solver.isLinear();
    const unsigned degree = std::min(settings_.degree, 2 + round % 2);
    const Conjecture products{.degree = degree, .hasBounds = false, .mustProve = !hasProducts, .work = work};
    constexpr std::array thrifts{0.1, 0.5, 0.03};
    return guesses({.ignoresProducts = hasProducts && round % 2 == 0, .work = 8 * work}) ||
           (hasProducts && degree > 1 && guesses(products)) ||
           growsTrees({thrifts[round % thrifts.size()], round % 4 != 1}, round == 0 ? work / 2 : 2 * work) ||
           guesses({.splits = 6U << std::min(round, 3U), .mustProve = true, .work = 2 * work}) ||
           (!hasProducts && degree > 1 && guesses(products)) ||
           guesses({.hasBounds = false, .pairedSplits = 8U << std::min(round / 2, 1U), .work = 4 * work});
  }

  bool guesses(Conjecture conjecture) {
    lesson.refresh();
    const bool mustProve = conjecture.mustProve;
    std::optional<horn::Solution> lemmas = weakenUntilInductive(lesson, std::move(conjecture));
    if (!lemmas) return false;
    if (proves(*lemmas)) return true;
    if (!mustProve) lesson.establish(std::move(*lemmas));
    return false;
  }

  bool growsTrees(TreeLearner::Taste taste, std::uint64_t work) {
    lesson.refresh();
    Refinement refinement = refineTrees(lesson, taste, work);
    if (refinement.proof) return proves(*refinement.proof);
    return guesses({.degree = 0, .others = std::move(refinement.tried), .work = work});
  }

  /// The lemmas are inductive together with those that are known.
  bool proves(const horn::Solution& lemmas) {
    const horn::Solution all = joined(lesson.known, lemmas);
    for (const auto& [index, clause] : llvm::enumerate(lesson.system.clauses)) {
      if (clause.head) continue;
      horn::ClauseSolver::Outcome outcome = lesson.solver.check(clause, {&all}, {});
      if (outcome.fails()) lesson.learnFrom(index, std::move(outcome.step));
      if (!outcome.holds()) return false;
    }
    verdict_ = verdictOn(problem_, all, lesson.solver, lesson.watchdog);
    return verdict_.has_value();
  }

  const Problem& problem_;
  const LearnerSettings& settings_;
  std::optional<Verdict> verdict_;
};

} // namespace

Verdict learnInvariants(Problem& problem, Board& board, Watchdog& watchdog) {
  for (horn::Arithmetic arithmetic = horn::Arithmetic::Bounded;; arithmetic = horn::Arithmetic::Bits) {
    Learner learner(problem, board, watchdog, arithmetic);
    try {
      return learner.run();
    } catch (const Refuted&) {
      std::variant<Verdict, Undecided> outcome = verdictOn(problem, learner.lesson.samples, board, watchdog);
      if (Verdict* verdict = std::get_if<Verdict>(&outcome)) return std::move(*verdict);
      // The error may come from an operation that integers cannot say.
      if (learner.lesson.solver.isExact()) throw Undecided(std::get<Undecided>(outcome));
    }
  }
}

} // namespace summbv::proving
