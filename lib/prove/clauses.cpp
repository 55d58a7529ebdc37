// Runs on from each cut point until none changes. The last run from each gives its clauses.
#include "prove/clauses.h"

#include "prove/prunings.h"

namespace summbv::proving {
namespace {

/// More clauses than this with the same predicates become one.
constexpr std::size_t mostAlikeClauses = 8;

class ClauseMaker {
public:
  explicit ClauseMaker(Clauses& clauses)
      : clauses_(clauses), stepper_(clauses.stepper), points_(stepper_.points),
        engine_(stepper_.instance.engine), terms_(engine_.terms) {}

  void run() {
    clauses_.callMark = points_.makeVariable(1);
    for (bool isDone = false; !isDone;) {
      try {
        findFixedPoint();
        isDone = true;
      } catch (const Stepper::NewRecursion&) {
        points_.clear();
        ways_.clear();
      }
    }
    if (points_.movesObjects() && engine_.values.hasShownAddress())
      throw Undecided{"the program computes with addresses, and makes objects in a loop or a recursion"};
    for (PredicateId id = 0; id < points_.size(); ++id) addPredicate(id);
    for (const auto& [source, ways] : ways_) addClauses(source, ways);
  }

private:
  /// Nothing for the program's start.
  using Source = std::optional<PredicateId>;

  /// One or more paths from a source: to a cut point, or to a failure.
  struct Way {
    Term guard;
    exec::DrawLog draws;
    /// The last of its calls, counted from 1.
    std::uint64_t calls;
    std::optional<PredicateId> target;
    std::optional<Snapshot> arrival;
    exec::Fault fault;
    bool isUndecided = false;
  };

  struct RecursiveCall {
    std::uint64_t earlier;
    horn::Application exit;
  };

  std::vector<Term> variablesOf(Source source) const {
    std::vector<Term> variables;
    if (source)
      for (const Slot* slot : points_.parametersOf(*source)) variables.push_back(slot->variable);
    return variables;
  }

  void findFixedPoint() {
    for (pending_ = {std::nullopt}; !pending_.empty();) {
      const Source source = pending_.extract(pending_.begin()).value();
      if (!source || points_[*source].kind != CutPoint::Kind::Summary) follow(source);
    }
  }

  void follow(Source source) {
    std::vector<Way>& ways = ways_[source];
    ways.clear();
    exec::Options options = stepper_.instance.options();
    options.nameSigned = std::bind_front(&ClauseMaker::nameSigned, this);
    Stepper::Ends ends =
        stepper_.run(source, variablesOf(source), std::move(options),
                     [&](exec::Call& made, exec::Routine& callee) { call(made, callee, ways); });
    for (exec::Path& path : ends.failures)
      ways.push_back({path.condition.asTerm(terms_),
                      path.draws,
                      path.mark,
                      {},
                      {},
                      std::move(path.fault),
                      path.end == exec::Path::End::Undecided});
    for (const Arrival& arrival : ends.arrivals) {
      try {
        for (const Arrival& part : points_.settle(arrival)) ways.push_back(wayTo(part, part.snapshot.state));
      } catch (const Undecided& why) {
        const State& state = arrival.snapshot.state;
        const program::LocationId place =
            state.frame ? exec::locationOf(*state.frame, true) : arrival.routine->function->location;
        const exec::Fault fault{.message = why.reason,
                                .where = stepper_.instance.image.program().location(place)};
        ways.push_back({state.path.asTerm(terms_), state.draws, state.mark, {}, {}, fault, true});
      }
    }
  }

  Way wayTo(const Arrival& arrival, const State& state) {
    const auto [id, hasChanged] = points_.admit(arrival);
    if (hasChanged) pending_.insert(id);
    // What a function takes or gives has a part in its callers' runs, and in those of its own loops.
    if (hasChanged && arrival.kind != CutPoint::Kind::Loop)
      for (const auto& [source, ways] : ways_) pending_.insert(source);
    return {state.path.asTerm(terms_), state.draws, state.mark, id, arrival.snapshot};
  }

  void call(exec::Call& call, exec::Routine& callee, std::vector<Way>& ways) {
    State& state = call.execution.state;
    const std::vector<Arrival> entries = stepper_.entriesOf(call, callee);
    if (entries.empty()) throw exec::PathEnded();
    for (const Arrival& other : llvm::drop_begin(entries)) call.execution.retryOn(other.snapshot.state.path);
    state.path = entries[0].snapshot.state.path;
    const PredicateId entry = *ways.emplace_back(wayTo(entries[0], state)).target;
    const std::optional<PredicateId> exit = points_[entry].exit;
    if (!exit) throw exec::PathEnded();
    std::vector<Term> values = points_.valuesAt(entry, entries[0].snapshot);
    for (const Slot& slot : points_[*exit].slots) {
      values.push_back(points_.makeVariable(slot.variable->width));
      if (!slot.isSigned) clauses_.system.unsignedVariables.insert(values.back());
    }
    stepper_.returnTo(call, *exit, values);
    // States with different marks stay apart, so each clause has one list of calls.
    calls_.push_back({state.mark, {*exit, std::move(values)}});
    state.mark = calls_.size();
    state.draws = engine_.draws.append(state.draws, terms_.boolean(true), clauses_.callMark);
  }

  std::pair<Term, Term> nameSigned(term::Op op, Term a, Term b) {
    const auto [named, isNew] = names_.try_emplace({op, a, b});
    if (isNew) {
      const horn::Operation operation{op, a, b, points_.makeVariable(a->width), points_.makeVariable(1)};
      named->second = {operation.result, operation.fits};
      clauses_.operations.push_back(operation);
      for (const Term variable : {operation.result, operation.fits})
        clauses_.system.operations[variable] = operation;
    }
    return named->second;
  }

  void addPredicate(PredicateId id) {
    const CutPoint::Kind kind = points_[id].kind;
    const char* prefix = kind == CutPoint::Kind::Loop      ? "loop"
                         : kind == CutPoint::Kind::Summary ? "exit"
                                                           : "entry";
    horn::Predicate& predicate =
        clauses_.system.predicates.emplace_back(horn::Predicate{prefix + std::to_string(id)});
    for (const Slot* slot : points_.parametersOf(id)) {
      predicate.parameters.push_back({slot->variable->width, slot->isSigned});
      if (!slot->isSigned) clauses_.system.unsignedVariables.insert(slot->variable);
    }
  }

  horn::Clause clauseOf(Source source, const Way& way) {
    horn::Clause clause{.guard = way.guard};
    for (std::uint64_t index = way.calls; index != 0; index = calls_[index - 1].earlier)
      clause.body.push_back(calls_[index - 1].exit);
    if (source) clause.body.push_back({*source, variablesOf(source)});
    std::ranges::reverse(clause.body);
    if (!way.target) return clause;
    const std::optional<PredicateId> entry = points_[*way.target].entry;
    clause.head = {*way.target, variablesOf(entry == way.target ? std::nullopt : entry)};
    llvm::append_range(clause.head->arguments, points_.valuesAt(*way.target, *way.arrival));
    return clause;
  }

  /// An access through a pointer to no object may be to one that the cut points have dropped.
  std::optional<Undecided> doubtAbout(const Way& way) const {
    if (way.isUndecided) return Undecided{way.fault.message, way.fault.where};
    const bool hasNoObject = way.fault.object == memory::noObject &&
                             (way.fault.kind == FindingKind::UseAfterFree ||
                              way.fault.message.find("pointer to no") != std::string::npos);
    if (!hasNoObject || !points_.hasHiddenObjects()) return std::nullopt;
    return Undecided{"a stale pointer, or one that was made from an integer, may be used", way.fault.where};
  }

  void addClauses(Source source, const std::vector<Way>& ways) {
    using Made = std::pair<horn::Clause, Passage>;
    std::map<std::tuple<std::optional<PredicateId>, std::uint64_t, bool>, std::vector<Made>> alike;
    for (const Way& way : ways) {
      Made made{clauseOf(source, way), {source.has_value(), way.draws, doubtAbout(way)}};
      const bool isUnsupported = made.second.unsupported.has_value();
      if (way.target || isUnsupported || way.fault.kind == FindingKind::ReachError)
        alike[{way.target, way.calls, isUnsupported}].push_back(std::move(made));
      else
        clauses_.stops.push_back({way.fault.kind, way.fault.where, std::move(made.first)});
    }
    for (auto& [key, group] : alike) {
      // A run may go on from a call that has not returned, so the ways to an entry need not be disjoint.
      const std::optional<PredicateId> target = std::get<0>(key);
      if (group.size() > mostAlikeClauses && !(target && clauses_.isEntry(*target)))
        for (; group.size() > 1; group.pop_back()) absorb(group.front(), group.back());
      for (auto& [clause, passage] : group) {
        clauses_.system.clauses.push_back(std::move(clause));
        clauses_.passages.push_back(std::move(passage));
      }
    }
  }

  /// The paths of one run have disjoint conditions.
  void absorb(std::pair<horn::Clause, Passage>& into, const std::pair<horn::Clause, Passage>& other) {
    const Term isOther = other.first.guard;
    into.first.guard = terms_.bitOr(into.first.guard, isOther);
    into.second.draws = engine_.draws.choose(isOther, other.second.draws, into.second.draws);
    if (!into.first.head) return;
    for (auto&& [mine, theirs] : llvm::zip(into.first.head->arguments, other.first.head->arguments))
      mine = terms_.ite(isOther, theirs, mine);
  }

  Clauses& clauses_;
  Stepper& stepper_;
  CutPoints& points_;
  exec::Engine& engine_;
  term::Terms& terms_;
  std::set<Source> pending_;
  std::map<Source, std::vector<Way>> ways_;
  std::vector<RecursiveCall> calls_;
  std::map<std::tuple<term::Op, Term, Term>, std::pair<Term, Term>> names_;
};

} // namespace

Clauses::Clauses(const checking::Target& target, Watchdog& watchdog) : stepper(target, watchdog) {
  const Prunings pruned(stepper.instance.engine.solver);
  ClauseMaker(*this).run();
  prunings = pruned.asQueries(watchdog);
  slice(*this);
}

Trail Clauses::trailOf(std::size_t clause, term::Model model, Watchdog& watchdog) const {
  term::Evaluator evaluator(watchdog);
  for (const horn::Operation& operation : operations) {
    const unsigned width = operation.a->width;
    const horn::Integer a = term::asSigned(evaluator.word(model, operation.a), width);
    const horn::Integer b = term::asSigned(evaluator.word(model, operation.b), width);
    const horn::Integer exact = operation.op == term::Op::Add   ? a + b
                                : operation.op == term::Op::Sub ? a - b
                                                                : a * b;
    model.set(operation.result, static_cast<Word>(exact) & term::maskOf(width));
    model.set(operation.fits, exact == term::asSigned(static_cast<Word>(exact), width));
  }
  Trail trail;
  for (const Term drawn : stepper.instance.engine.draws.trace(passages[clause].draws, evaluator, model))
    trail.push_back(drawn == callMark ? std::nullopt : std::optional(model[drawn]));
  return trail;
}

} // namespace summbv::proving
