#include "check/checker.h"
#include "check/startup.h"
#include "prove/engines.h"
#include "prove/prunings.h"
#include "prove/state_key.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringMap.h>

namespace summbv::proving {
namespace {

constexpr std::size_t mostStates = 4'000'000;
constexpr std::size_t mostWaitingStates = 100'000;
constexpr std::uint32_t deepestStack = 40;
/// A search that goes ever deeper and meets few states twice is following a counter, and takes smaller turns.
constexpr std::size_t statesForRepeat = 64;
constexpr std::uint64_t doubtForLevel = 100;
constexpr std::uint64_t mostDoubt = 12'000;

/// It has no more to try, and the other engines may well know a better reason.
struct TooManyStates {};

/// What a search that means to follow every run comes to.
class Outcomes {
public:
  Outcomes(const checking::Target& target, Watchdog& watchdog)
      : instance(target, watchdog), inputs(instance.makeInputs()), prunings_(instance.engine.solver) {}

  void take(const exec::Path& path) {
    const exec::Fault& fault = path.fault;
    const bool isUndecided = path.end == exec::Path::End::Undecided;
    if ((!isUndecided && path.end != exec::Path::End::Faulted) || verdict_.finding) return;
    const std::optional<solver::PathCondition> condition = instance.engine.solver.confirm(path.condition);
    if (!condition) return;
    if (isUndecided) {
      if (!undecided_) undecided_ = {fault.message, fault.where};
      return;
    }
    if (fault.kind != FindingKind::ReachError) {
      if (faults_.insert(fault.kind).second)
        verdict_.notes.push_back(noteOnFault(fault.kind, fault.where, true));
      return;
    }
    verdict_.finding = confirm(instance.target, instance.seedOf(inputs, path.draws, condition->model()),
                               instance.engine.watchdog);
    undecided_ = {"a possible error does not reproduce on a concrete run", fault.where};
  }

  bool hasFinding() const { return verdict_.finding.has_value(); }

  /// Once there is a finding, or every path has ended.
  Verdict conclude() {
    if (verdict_.finding) return {.finding = std::move(verdict_.finding)};
    if (undecided_) throw Undecided(*undecided_);
    instance.engine.watchdog.enterPhase("checking the proof");
    const std::vector<horn::Clause> queries = prunings_.asQueries(instance.engine.watchdog);
    const horn::System none;
    horn::ClauseSolver solver(none, instance.engine.watchdog);
    confirmPrunings(queries, solver);
    return std::move(verdict_);
  }

  Instance instance;
  const inputs::Inputs inputs;

private:
  Prunings prunings_;
  std::set<FindingKind> faults_;
  std::optional<Undecided> undecided_;
  Verdict verdict_;
};

/// `check`'s search once more, for the branches that it leaves out.
Verdict retraceAllRuns(const checking::Target& target, Watchdog& watchdog) {
  Outcomes outcomes(target, watchdog);
  requireNoReflection(outcomes.instance);
  outcomes.instance.engine.solver.speculation().begin(solver::Speculation::usualDepth);
  checking::Run run(outcomes.instance, outcomes.inputs, outcomes.instance.options(),
                    std::bind_front(&Outcomes::take, &outcomes));
  run.machine().run();
  return outcomes.conclude();
}

class StateSearch {
public:
  StateSearch(Board& board, Watchdog& watchdog)
      : board_(board), watchdog_(watchdog), outcomes_(board.target, watchdog), keys_(instance_),
        machine_(instance_.engine, instance_.image, instance_.reach, options(),
                 std::bind_front(&Outcomes::take, &outcomes_)) {}

  Verdict run(OnClaim onClaim) {
    requireNoReflection(instance_);
    const auto count = llvm::make_scope_exit(
        [&] { board_.edit([&](ProveReport& report) { report.counts.states = seen_.size(); }); });
    instance_.engine.merges = false;
    checking::startProgram(instance_, outcomes_.inputs, machine_);
    for (machine_.run(); !waiting_.empty(); ++level_) {
      for (std::size_t left = waiting_.size(); left > 0; --left, waiting_.pop_front()) {
        if (outcomes_.hasFinding()) return outcomes_.conclude();
        forksAtStart_ = instance_.engine.counts.forks;
        machine_.resume(std::move(waiting_.front()));
        machine_.run();
      }
    }
    if (movesObjects_ && instance_.engine.values.hasShownAddress() && !outcomes_.hasFinding())
      throw TooManyStates();
    onClaim();
    return outcomes_.conclude();
  }

private:
  exec::Options options() {
    exec::Options options = instance_.options();
    options.atLoop = [this](State&& state) {
      if (isNew(state)) waiting_.push_back(std::move(state));
    };
    // One turn of a loop may make many choices, whose paths meet long before the turn ends.
    options.redirect = [this](exec::Execution& execution, exec::Routine& callee,
                              const program::CallSite& site) -> exec::Routine& {
      if (execution.state.frame->depth > deepestStack) throw TooManyStates();
      const bool isDraw = callee.hook && site.arguments.empty() && !site.results.empty();
      if (isDraw && instance_.engine.counts.forks != forksAtStart_ && !isNew(execution.state, &callee))
        throw exec::PathEnded();
      return callee;
    };
    return options;
  }

  /// A loop may start with a draw, and the state there is then asked about twice.
  bool isNew(const State& state, const exec::Routine* draw = nullptr) {
    std::optional<std::string> key = keys_.keyOf(state);
    if (!key || seen_.size() > mostStates || waiting_.size() > mostWaitingStates) throw TooManyStates();
    // A call through a pointer may have left no trace of its callee in the state.
    if (draw) *key += std::to_string(draw->id);
    key->push_back(static_cast<char>(draw != nullptr));
    const ObjectId nextBlock = state.memory.heap().next();
    const auto [seen, isFirst] = seen_.try_emplace(*key, nextBlock);
    movesObjects_ |= seen->second != nextBlock;
    repeats_ += !isFirst;
    if (seen_.size() > statesForRepeat * repeats_)
      watchdog_.spend(std::min(doubtForLevel * level_, mostDoubt));
    return isFirst;
  }

  Board& board_;
  Watchdog& watchdog_;
  Outcomes outcomes_;
  Instance& instance_ = outcomes_.instance;
  StateKeys keys_;
  exec::Machine machine_;
  /// With the id that the state's next block gets, which its key leaves out.
  llvm::StringMap<ObjectId, llvm::BumpPtrAllocator> seen_;
  bool movesObjects_ = false;
  std::deque<State> waiting_;
  std::size_t repeats_ = 0;
  std::uint64_t level_ = 0;
  std::uint64_t forksAtStart_ = 0;
};

} // namespace

Verdict searchAllRuns(Board& board, Watchdog& watchdog, OnClaim onClaim) {
  CheckReport searched = checking::checkTarget(board.target, watchdog);
  board.edit([&](ProveReport& report) {
    report.statistics = searched.statistics;
    report.concreteRuns = searched.concreteRuns;
    report.models = searched.models;
  });
  if (!searched.findings.empty()) return {.finding = std::move(searched.findings.front())};
  if (searched.result == CheckResult::True) {
    onClaim();
    Verdict verdict = retraceAllRuns(board.target, watchdog);
    // The first search has also noted assumptions that never hold.
    if (!verdict.finding) verdict.notes = std::move(searched.notes);
    return verdict;
  }
  watchdog.poll();
  throw Undecided{searched.reason, searched.reasonWhere};
}

Verdict searchAllStates(Board& board, Watchdog& watchdog, OnClaim onClaim) try {
  watchdog.enterPhase("searching states");
  return StateSearch(board, watchdog).run(onClaim);
} catch (const TooManyStates&) {
  throw Undecided{};
}

} // namespace summbv::proving
