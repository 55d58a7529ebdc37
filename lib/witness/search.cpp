#include "witness/search.h"

#include "witness/guide.h"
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

} // namespace

Search::Search(Subject& subject, Watchdog& watchdog, bool wantsTrace, WitnessReport& report)
    : subject_(subject), watchdog_(watchdog), wantsTrace_(wantsTrace), report_(report),
      instance_(subject.target, watchdog), inputs_(instance_.makeInputs()), furthest_(subject) {
  if (!inputs_.domain) throw Error("no input meets the preconditions");
  subject.observer.onRejection = [this](const exec::Execution& execution, const Step& step, bool isSink) {
    if (&execution.engine == &instance_.engine && furthest_.noteRejection(step, isSink) && wantsTrace_)
      furthestSeed_ = instance_.seedOf(inputs_, execution.state.draws, execution.state.path.model());
  };
}

void Search::run() {
  try {
    explore();
  } catch (const Undecided& why) {
    giveUp({Cause::Undecided, why});
  } catch (const Interrupted& limit) {
    doubt_ = {limit.isOutOfMemory ? Cause::OutOfMemory : Cause::Undecided, {limit.reason, {}}};
  }
  if (const Statistics searched = instance_.engine.statistics(); searched.instructions != 0)
    report_.search.statistics = searched;
  if (!report_.search.findings.empty() || !doubt_) return;
  report_.cause = doubt_->cause;
  report_.search.reason = doubt_->why.reason;
  report_.search.reasonWhere = subject_.original(doubt_->why.where);
}

void Search::explore() {
  if (inputs_.variables.empty() && runConcretely(std::nullopt)) return;
  report_.trace.clear();
  subject_.observer.forget();
  watchdog_.enterPhase("searching");
  try {
    checking::Run run(instance_, inputs_, instance_.options(),
                      [this](const exec::Path& path) { take(path); });
    for (std::uint64_t work = firstRound;; work = std::min(2 * work, longestRound)) {
      instance_.engine.solver.setPatience(patientRounds * work);
      if (run.machine().run(watchdog_.work() + work)) return refute();
    }
  } catch (const Found&) {
    watchdog_.enterPhase("confirming");
    if (!runConcretely(candidate_))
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
  return isViolation(path) &&
         subject_.monitor.accepts(path.mark, subject_.offsetOf(path), path.fault.kind == FindingKind::Leak);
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
  throw Found();
}

/// On the seed, or else on the values that the witness names. True if the run settles the matter.
bool Search::runConcretely(const std::optional<Seed>& seed) {
  checking::Runner runner(subject_.target, watchdog_);
  checking::Instance& instance = runner.instance();
  checking::Tracer tracer(instance);
  exec::Options options = instance.options();
  tracer.watchLines(options);
  std::optional<Recording> recording;
  if (wantsTrace_) recording.emplace(subject_, instance, tracer, report_.trace);
  std::optional<Guide> guide;
  if (!seed) guide.emplace(subject_, instance, options);
  subject_.observer.forget();

  const Seed input = seed.value_or(Seed());
  try {
    runner.run(input, longestRound, std::move(options),
               [&](const exec::Path& path, const inputs::Inputs& inputs) {
                 if (doubtOn(path) || !isAccepted(path) || (guide && !guide->isOnCourse())) return;
                 report_.search.statistics = instance.engine.statistics();
                 confirm(tracer.describe(path, inputs, input));
                 throw Found();
               });
    return false;
  } catch (const Found&) {
    return true;
  } catch (const Unguided&) {
    return false;
  }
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
  // What the instrumentation has appended is no line of the program.
  std::erase_if(finding.trace.path.lines, [&](const SourceLocation& where) {
    return where.file == subject_.source.name && where.line > subject_.lines.count();
  });
  report_.cause = Cause::Violation;
  report_.search.result = CheckResult::False;
  report_.search.findings.push_back(std::move(finding));
}

void Search::refute() {
  if (std::optional<Doubt> doubt = unplacedEdge(/*couldReject=*/false)) giveUp(std::move(*doubt));
  report_.cause = furthest_.cause();
  report_.search.reason = furthest_.reason();
  report_.search.reasonWhere = furthest_.where();
  if (furthestSeed_) runConcretely(furthestSeed_);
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
