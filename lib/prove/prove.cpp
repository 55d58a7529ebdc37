// Which engines take part, and with what share of the work.
#include <summbv/prove.h>

#include "prove/engines.h"
#include "prove/turns.h"

#include <llvm/ADT/ScopeExit.h>

#include <cmath>

namespace summbv {
namespace proving {
namespace {

// Most programs with few runs or few states are settled before anything is learnt.
constexpr Turns::Share runsShare{1, 0};
constexpr Turns::Share statesShare{5, 500'000};
// A search's proof has no invariants to show, so the learner gets a moment to find some.
constexpr Turns::Share learnerShare{.weight = 3, .delay = 1'500'000, .grace = 8'000'000};
constexpr Turns::Share spacerShare{2, 4'000'000};
constexpr Turns::Share longRunsShare{.weight = 1, .delay = 6'000'000, .isHelper = true};

void checkSettings(const LearnerSettings& settings) {
  if (!(settings.penalty > 0) || !std::isfinite(settings.penalty))
    throw Error("the classifier's C must be a positive number");
  if (settings.degree < 1 || settings.degree > 3) throw Error("the degree of equalities must be from 1 to 3");
  if (llvm::any_of(settings.moduli, [](unsigned modulus) { return modulus < 2; }))
    throw Error("a modulus must be at least 2");
}

/// Its engines hold on to it, since one may outlive the job.
class Portfolio : public std::enable_shared_from_this<Portfolio> {
public:
  Portfolio(const Prove& job, Turns& turns)
      : board(job), choice_(job.engine), wantsClauses_(job.wantsClauses), turns_(turns) {}

  void start() {
    // Clauses that are asked for must not be cut short by a quick verdict.
    if (!wantsClauses_) addSearches();
    if (wantsClauses_ || choice_ != ProveEngine::Search)
      add(choice_ == ProveEngine::Spacer ? choice_ : ProveEngine::Learner, learnerShare,
          [this](Watchdog& watchdog) { return solveClauses(watchdog); });
  }

  Board board;

private:
  bool takesPart(ProveEngine engine) const { return choice_ == engine || choice_ == ProveEngine::Portfolio; }

  void add(ProveEngine engine, Turns::Share share, std::function<Verdict(Watchdog&)> decide) {
    turns_.add(share, [self = shared_from_this(), engine, decide = std::move(decide)](Watchdog& watchdog) {
      try {
        Verdict verdict = decide(watchdog);
        const bool lacksInvariants = engine == ProveEngine::Search && !verdict.finding;
        self->board.settle(engine, std::move(verdict));
        return lacksInvariants ? Turns::Then::WindDown : Turns::Then::Stop;
      } catch (const Undecided& why) {
        if (!why.reason.empty()) self->board.giveUp(why);
        return Turns::Then::GoOn;
      }
    });
  }

  void addSearches() {
    if (!takesPart(ProveEngine::Search)) return;
    for (const auto& [share, search] :
         {std::pair{runsShare, &searchAllRuns}, {statesShare, &searchAllStates}})
      add(ProveEngine::Search, share, [this, search](Watchdog& watchdog) {
        return search(board, watchdog, [&] { turns_.favour(watchdog); });
      });
    add(ProveEngine::Search, longRunsShare,
        [this](Watchdog& watchdog) { return tryLongRuns(board, watchdog); });
  }

  void makeClauses(Watchdog& watchdog) {
    watchdog.enterPhase("making clauses");
    const auto addTheRest = llvm::make_scope_exit([&] {
      if (wantsClauses_) addSearches();
    });
    const horn::System& system = problem_.emplace(board.target, watchdog).clauses.system;
    std::string text = wantsClauses_ ? horn::toChcComp(system) : "";
    board.edit([&](ProveReport& report) {
      report.counts.predicates = llvm::count(problem_->clauses.isUsed, true);
      report.counts.clauses = system.clauses.size();
      report.clauses = std::move(text);
    });
  }

  Verdict solveClauses(Watchdog& watchdog) {
    makeClauses(watchdog);
    const auto spacer = [this](Watchdog& own) { return askSpacer(*problem_, board, own); };
    if (choice_ == ProveEngine::Search) throw Undecided{};
    if (choice_ == ProveEngine::Spacer) return spacer(watchdog);
    if (takesPart(ProveEngine::Spacer)) add(ProveEngine::Spacer, spacerShare, spacer);
    return learnInvariants(*problem_, board, watchdog);
  }

  ProveEngine choice_;
  bool wantsClauses_;
  Turns& turns_;
  std::optional<Problem> problem_;
};

} // namespace
} // namespace proving

ProveReport prove(const Prove& job) {
  using namespace proving;
  checkSettings(job.learner);
  Watchdog watchdog(job.limits);
  const auto turns = std::make_shared<Turns>(job.limits);
  const auto portfolio = std::make_shared<Portfolio>(job, *turns);
  portfolio->start();
  std::string limit;
  try {
    watchdog.enterPhase("proving");
    turns->run(watchdog);
  } catch (const Interrupted& interruption) {
    limit = interruption.reason;
  }
  ProveReport report = portfolio->board.conclude(limit);
  if (job.wantsClauses && report.clauses.empty())
    report.notes.emplace_back("The program could not be made into Horn clauses.");
  report.statistics.seconds = watchdog.elapsed().count();
  return report;
}

} // namespace summbv
