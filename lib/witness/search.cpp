#include "witness/search.h"

#include "witness/recording.h"

namespace summbv::witness {
namespace {

using End = exec::Path::End;

constexpr std::uint64_t firstRound = 200'000;
constexpr std::uint64_t longestRound = std::uint64_t{1} << 56;
/// A query may take this many rounds' work before the other paths get their turn.
constexpr std::uint64_t patientRounds = 20;

/// Ends the symbolic search early.
struct Found {};
/// Ends a concrete run that needs a value which nothing has fixed.
struct Unfixed {};

} // namespace

Search::Search(Subject& subject, Watchdog& watchdog, bool wantsTrace, WitnessReport& report)
    : subject_(subject), watchdog_(watchdog), wantsTrace_(wantsTrace), report_(report),
      instance_(subject.target, watchdog), inputs_(instance_.makeInputs()), furthest_(subject) {
  if (!inputs_.domain) throw Error("no input meets the preconditions");
  subject.observer.onNarrowing = [this](const exec::Execution& execution) {
    narrowed_ = execution.state.draws;
  };
  subject.observer.onRejection = [this](const exec::Execution& execution, Mark rejected) {
    if (&execution.engine == &instance_.engine && furthest_.noteRejection(rejected) && wantsTrace_)
      furthestSeed_ = instance_.seedOf(inputs_, execution.state.draws, execution.state.path.model());
  };
}

void Search::run() {
  try {
    explore();
  } catch (const Undecided& why) {
    giveUp({Cause::Undecided, why});
  } catch (const Interrupted& limit) {
    doubt_ = {llvm::StringRef(limit.reason).contains("memory cap") ? Cause::OutOfMemory : Cause::Undecided, {limit.reason, {}}};
  }
  report_.search.statistics = instance_.engine.statistics();
  if (!report_.search.findings.empty() || !doubt_) return;
  report_.cause = doubt_->cause;
  report_.search.reason = doubt_->why.reason;
  report_.search.reasonWhere = subject_.original(doubt_->why.where);
}

void Search::explore() {
  watchdog_.enterPhase("searching");
  try {
    checking::Run run(instance_, inputs_, instance_.options(), [this](exec::Path&& path) { take(path); });
    for (std::uint64_t work = firstRound;; work = std::min(2 * work, longestRound)) {
      instance_.engine.solver.setPatience(patientRounds * work);
      if (run.machine().run(watchdog_.work() + work)) return refute();
      if (runAhead(run.machine())) return;
    }
  } catch (const Found&) {
    watchdog_.enterPhase("confirming");
    if (candidate_ && !rerun(*candidate_, true))
      giveUp({Cause::Undecided,
              {"a violation that the witness accepts does not reproduce on a concrete run", {}}});
  }
}

bool Search::isViolation(const exec::Path& path) const {
  // A fault while steps wait is in an assumption, and not in the program.
  return path.end == End::Faulted && subject_.target.job.property.asks(path.fault.kind) &&
         subject_.monitor.at(path.mark).steps.empty();
}

bool Search::isAccepted(const exec::Path& path) const {
  return isViolation(path) && subject_.monitor.accepts(path.mark, subject_.offsetOf(path.fault),
                                                       path.fault.kind == FindingKind::Leak);
}

std::optional<Search::Doubt> Search::doubtOn(const exec::Path& path) const {
  const Monitor& monitor = subject_.monitor;
  const Configuration& now = monitor.at(path.mark);
  const auto about = [&](const Step& step, Cause cause, const std::string& why) {
    return Doubt{cause,
                 {"the assumption '" + std::string(monitor.conjunctOf(step).text) + "' of " +
                      subject_.automaton.describe(step.edge) + " cannot be evaluated: " + why,
                  {subject_.source.name, subject_.placeOf(monitor.placementOf(step).site).line}}};
  };
  if (path.end == End::Undecided) return Doubt{Cause::Undecided, {path.fault.message, path.fault.where}};
  if (!now.steps.empty())
    return about(now.steps.back(), Cause::UnsupportedAssumption,
                 "it faults (" + std::string(name(path.fault.kind)) + ")");
  if (now.doubt.edge == noEdge || !isAccepted(path)) return std::nullopt;
  const frontend::Objection& objection = monitor.checkOf(now.doubt).objection.value();
  return about(now.doubt,
               objection.kind == frontend::Objection::Kind::Undeclared ? Cause::UndeclaredName
                                                                       : Cause::UnsupportedAssumption,
               objection.message + "; without it, the witness would be confirmed");
}

void Search::take(const exec::Path& path) {
  if (std::optional<Doubt> doubt = doubtOn(path)) return giveUp(std::move(*doubt));
  const auto seed = [&] { return instance_.seedOf(inputs_, path.draws, path.condition.model()); };
  if (!isAccepted(path)) {
    if (furthest_.noteEnd(path, isViolation(path)) && wantsTrace_) furthestSeed_ = seed();
    return;
  }
  candidate_ = seed();
  // With no input, this was a concrete run already.
  if (!wantsTrace_ && instance_.engine.counts.paths == 1 && candidate_->draws.empty() &&
      candidate_->arguments.empty())
    confirm(checking::Tracer(instance_).describe(path, inputs_, *std::exchange(candidate_, std::nullopt)));
  throw Found();
}

/// Where the witness leaves one path, and one value for each of its inputs, a concrete run does the same as
/// the search. It makes no terms, so it is quicker and its memory does not grow.
bool Search::runAhead(const exec::Machine& machine) {
  if (!narrowed_ || !inputs_.variables.empty()) return false;
  const std::vector<solver::PathCondition> paths = machine.unfinished();
  if (paths.size() != 1) return false;
  const exec::DrawLog draws = *std::exchange(narrowed_, std::nullopt);
  // While assumptions are still coming, there is nothing to gain.
  if (std::exchange(settled_, draws) != draws) {
    narrowed_ = draws;
    return false;
  }
  solver::Solver& solver = instance_.engine.solver;
  const term::Model& model = paths.front().model();
  const auto isFixed = [&](exec::Term variable) {
    return solver.simplify(paths.front(), variable)->isConstant();
  };
  return llvm::all_of(instance_.engine.draws.trace(draws, solver.evaluator(), model), isFixed) &&
         rerun(instance_.seedOf(inputs_, draws, model), false);
}

/// True if the run settles the matter.
bool Search::rerun(const Seed& seed, bool mayGuess) {
  checking::Runner runner(subject_.target, watchdog_);
  const checking::Tracer tracer(runner.instance());
  std::optional<Recording> recording;
  if (wantsTrace_) recording.emplace(subject_, runner.instance(), tracer, report_.trace);
  exec::Options options = runner.instance().options();
  if (!mayGuess)
    options.supply = [&, next = seed.draws.begin()](unsigned /*width*/) mutable {
      return next != seed.draws.end() ? *next++ : throw Unfixed();
    };
  if (mayGuess) subject_.observer.forget();
  try {
    runner.run(seed, longestRound, std::move(options),
               [&](const exec::Path& path, const inputs::Inputs& inputs) {
                 if (doubtOn(path) || !isAccepted(path)) return;
                 confirm(tracer.describe(path, inputs, seed));
                 throw Found();
               });
  } catch (const Found&) {
    return true;
  } catch (const Unfixed&) {
    report_.trace.clear();
  }
  return false;
}

void Search::confirm(Violation finding) {
  if (std::optional<Doubt> doubt = unplacedEdge(/*couldReject=*/true)) return giveUp(std::move(*doubt));
  const auto restore = [&](SourceLocation& where) { where = subject_.original(where); };
  restore(finding.where);
  for (StackFrame& frame : finding.stack) restore(frame.where);
  for (NondetValue& value : finding.trace.values) restore(value.where);
  for (Allocation& allocation : finding.trace.allocations) {
    restore(allocation.where);
    restore(allocation.freedAt);
  }
  if (finding.object) {
    restore(finding.object->allocatedAt);
    restore(finding.object->freedAt);
  }
  report_.cause = Cause::Violation;
  report_.search.result = CheckResult::False;
  report_.search.findings.push_back(std::move(finding));
}

void Search::refute() {
  if (std::optional<Doubt> doubt = unplacedEdge(/*couldReject=*/false)) giveUp(std::move(*doubt));
  report_.cause = furthest_.cause();
  report_.search.reason = furthest_.reason();
  report_.search.reasonWhere = furthest_.where();
  if (furthestSeed_) rerun(*furthestSeed_, true);
}

/// An edge that fits nothing in the program, from a node that a run was in. Had it been understood, it could
/// have led on, or else into a sink.
std::optional<Search::Doubt> Search::unplacedEdge(bool couldReject) const {
  const Automaton& automaton = subject_.automaton;
  for (EdgeId id = 0; id < automaton.edges.size(); ++id) {
    const Edge& edge = automaton.edges[id];
    if (!subject_.observer.hasReached(edge.source) || subject_.plan.patternOf(id).isPlaced() ||
        automaton.nodes[edge.source].kind != Node::Kind::Ordinary ||
        (automaton.nodes[edge.target].kind == Node::Kind::Sink) != couldReject)
      continue;
    const std::string& file = edge.guard->file;
    const std::string why = subject_.plan.isProgram(file) ? " fits no operation of the program"
                                                          : " is about another file, '" + file + "'";
    return Doubt{Cause::Undecided, {automaton.describe(id) + why, {subject_.source.name, edge.guard->line}}};
  }
  return std::nullopt;
}

void Search::giveUp(Doubt doubt) {
  if (!doubt_) doubt_ = std::move(doubt);
}

} // namespace summbv::witness
