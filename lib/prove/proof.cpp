#include "prove/proof.h"

#include "prove/prunings.h"
#include "support/add_once.h"

#include <llvm/Support/SaveAndRestore.h>

namespace summbv::proving {
namespace {

using horn::Lemma;
using horn::Solution;

constexpr std::uint64_t workToSimplify = 6'000'000;
constexpr std::uint64_t workToCertify = 1'000'000'000;
constexpr std::uint64_t workForNote = 500'000;

class Prover {
public:
  Prover(const horn::System& system, horn::ClauseSolver& solver, Watchdog& watchdog)
      : system_(system), solver_(solver), watchdog_(watchdog) {}

  /// Only the clauses that mention a predicate, if one is given.
  bool isProof(const Solution& solution, std::optional<PredicateId> changed = std::nullopt) {
    const auto mentions = [&](const horn::Application& application) {
      return !changed || application.predicate == changed;
    };
    return llvm::all_of(llvm::reverse(system_.clauses), [&](const horn::Clause& clause) {
      if (changed && llvm::none_of(clause.body, mentions) && !(clause.head && mentions(*clause.head)))
        return true;
      return solver_
          .check(clause, {&solution}, clause.head ? solution[clause.head->predicate] : horn::Lemmas())
          .holds();
    });
  }

  /// The lemmas that the queries need, and those that they need in turn.
  std::optional<Solution> needed(const Solution& solution) {
    Solution kept(solution.size());
    std::set<const Lemma*> seen;
    std::vector<std::size_t> proved(system_.clauses.size());
    for (bool isFirst = true, hasGrown = true; std::exchange(hasGrown, false); isFirst = false) {
      for (auto&& [clause, done] : llvm::zip(system_.clauses, proved)) {
        const horn::Lemmas goals =
            clause.head
                ? horn::Lemmas(kept[clause.head->predicate].begin() + static_cast<std::ptrdiff_t>(done),
                               kept[clause.head->predicate].end())
                : horn::Lemmas();
        if (clause.head ? goals.empty() : !isFirst) continue;
        done += goals.size();
        const horn::ClauseSolver::Outcome outcome = solver_.check(clause, {&solution}, goals, true);
        if (!outcome.holds()) return std::nullopt;
        for (const horn::Application& application : clause.body) {
          for (const Lemma& lemma : solution[application.predicate]) {
            if (!llvm::is_contained(outcome.needed, &lemma) || !seen.insert(&lemma).second) continue;
            kept[application.predicate].push_back(lemma);
            hasGrown = true;
          }
        }
      }
    }
    return kept;
  }

  /// Tries to do without each lemma, and then without each atom.
  void shorten(Solution& solution) {
    const std::uint64_t until = watchdog_.work() + workToSimplify;
    const llvm::SaveAndRestore patience(solver_.patience, workToSimplify / 4);
    const auto dropEach = [&](auto& items, PredicateId predicate) {
      for (std::size_t index = items.size(); index-- > 0 && watchdog_.work() < until;) {
        const auto item = std::move(items[index]);
        const auto place = items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
        if (!isProof(solution, predicate)) items.insert(place, item);
      }
    };
    for (auto&& [predicate, lemmas] : llvm::enumerate(solution)) dropEach(lemmas, predicate);
    for (auto&& [predicate, lemmas] : llvm::enumerate(solution))
      for (Lemma& lemma : lemmas)
        if (lemma.size() > 1) dropEach(lemma, predicate);
  }

private:
  const horn::System& system_;
  horn::ClauseSolver& solver_;
  Watchdog& watchdog_;
};

/// One for each kind of fault that the invariants do not rule out.
std::vector<std::string> notesOn(const Clauses& clauses, const Solution& solution,
                                 horn::ClauseSolver& solver) {
  const llvm::SaveAndRestore patience(solver.patience, workForNote);
  std::vector<std::string> notes;
  std::set<FindingKind> kinds;
  for (const Stop& stop : clauses.stops)
    if (!kinds.contains(stop.kind) && !solver.check(stop.query, {&solution}, {}).holds() &&
        kinds.insert(stop.kind).second)
      notes.push_back(noteOnFault(stop.kind, stop.where, false));
  return notes;
}

} // namespace

std::optional<Verdict> verdictOn(const Problem& problem, Solution solution, horn::ClauseSolver& solver,
                                 Watchdog& watchdog) {
  watchdog.enterPhase("checking the proof");
  Prover prover(problem.clauses.system, solver, watchdog);
  Solution simpler = prover.needed(solution).value_or(solution);
  prover.shorten(simpler);
  {
    const bool isBits = solver.arithmetic == horn::Arithmetic::Bits;
    const llvm::SaveAndRestore exact(solver.arithmetic,
                                     isBits ? horn::Arithmetic::Bits : horn::Arithmetic::Exact);
    const llvm::SaveAndRestore patience(solver.patience, std::min(workToCertify, 8 * solver.patience));
    if (prover.isProof(simpler))
      solution = std::move(simpler);
    else if (simpler == solution || !prover.isProof(solution))
      return std::nullopt;
  }
  confirmPrunings(problem.clauses.prunings, solver);
  return Verdict{.invariants = problem.wording.invariantsOf(solution),
                 .notes = notesOn(problem.clauses, solution, solver)};
}

std::variant<Verdict, Undecided> verdictOn(const Problem& problem, const Samples& refuted, const Board& board,
                                           Watchdog& watchdog) {
  const Inference& last = *refuted.refutation();
  if (std::optional<Violation> finding = confirm(board.target, refuted.seedOf(last, watchdog), watchdog))
    return Verdict{.finding = std::move(finding)};
  if (last.clause && problem.clauses.passages[*last.clause].unsupported)
    return *problem.clauses.passages[*last.clause].unsupported;
  return Undecided{"a possible error does not reproduce on a concrete run"};
}

Solution joined(Solution a, const Solution& b) {
  for (auto&& [mine, theirs] : llvm::zip(a, b))
    for (const Lemma& lemma : theirs) addOnce(mine, lemma);
  return a;
}

} // namespace summbv::proving
