// Spacer cannot be paused, so it starts again with more work, and with all that has been learnt meanwhile.
#include "horn/spacer.h"
#include "prove/engines.h"

#include <llvm/ADT/Sequence.h>

namespace summbv::proving {
namespace {

constexpr std::uint64_t firstAttempt = 15'000'000;
constexpr std::uint64_t longestAttempt = std::uint64_t{1} << 40;

class DerivationReader {
public:
  DerivationReader(const Clauses& clauses, horn::ClauseSolver& solver,
                   std::span<const horn::Derived> derivation)
      : samples(clauses), clauses_(clauses), solver_(solver), derivation_(derivation) {
    for (const horn::Derived& derived : derivation)
      llvm::any_of(llvm::seq(clauses.system.clauses.size()), [&](std::size_t index) {
        const std::optional<horn::Application>& head = clauses.system.clauses[index].head;
        std::vector<Point> body;
        return (head ? head->predicate == derived.predicate : !derived.predicate) &&
               explain(derived, index, body);
      });
  }

  /// They have a refutation if each step of the derivation is one of the machine's.
  Samples samples;

private:
  /// Tries the premises in each order that fits the rest of the clause's body.
  bool explain(const horn::Derived& derived, std::size_t index, std::vector<Point>& body) {
    const horn::Clause& clause = clauses_.system.clauses[index];
    if (body.size() == clause.body.size()) {
      horn::ClauseSolver::Outcome outcome =
          solver_.checkFrom(clause, body, {horn::anywhereBut(derived.point)});
      if (outcome.fails()) samples.add(index, std::move(outcome.step));
      return outcome.fails();
    }
    for (const std::size_t premise : derived.premises) {
      if (derivation_[premise].predicate != clause.body[body.size()].predicate) continue;
      body.push_back(derivation_[premise].point);
      if (explain(derived, index, body)) return true;
      body.pop_back();
    }
    return false;
  }

  const Clauses& clauses_;
  horn::ClauseSolver& solver_;
  std::span<const horn::Derived> derivation_;
};

} // namespace

Verdict askSpacer(const Problem& problem, Board& board, Watchdog& watchdog) {
  const horn::System& system = problem.clauses.system;
  horn::ClauseSolver solver(system, watchdog);
  // The bounds of types mislead it, so it does without them for as long as it can.
  horn::Arithmetic arithmetic = horn::Arithmetic::Unbounded;
  for (std::uint64_t work = firstAttempt;; work = std::min(2 * work, longestAttempt)) {
    watchdog.enterPhase("asking Spacer");
    watchdog.poll();
    const horn::Solution known = board.known(system.predicates.size());
    horn::SpacerResult result = horn::runSpacer(system, known, arithmetic, watchdog, work);
    for (auto&& [isUsed, lemmas] : llvm::zip(problem.clauses.isUsed, result.lemmas))
      if (!isUsed) lemmas.clear();
    solver.patience = work;
    if (result.answer == solver::Answer::Satisfiable) {
      if (std::optional<Verdict> verdict = verdictOn(problem, joined(known, result.lemmas), solver, watchdog))
        return std::move(*verdict);
      throw Undecided{"Spacer's invariants could not be confirmed"};
    }
    if (result.answer == solver::Answer::Unknown) {
      board.share(result.lemmas);
      continue;
    }
    const DerivationReader reader(problem.clauses, solver, result.derivation);
    std::variant<Verdict, Undecided> outcome = Undecided{"Spacer's counterexample is no run of the program"};
    if (reader.samples.refutation()) outcome = verdictOn(problem, reader.samples, board, watchdog);
    if (Verdict* verdict = std::get_if<Verdict>(&outcome)) return std::move(*verdict);
    if (arithmetic == horn::Arithmetic::Bounded) throw Undecided(std::get<Undecided>(outcome));
    arithmetic = horn::Arithmetic::Bounded;
  }
}

} // namespace summbv::proving
