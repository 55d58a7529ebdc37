#include "solver/solver.h"

#include "solver/abstraction.h"
#include "solver/cases.h"

#include <llvm/ADT/ScopeExit.h>

#include <algorithm>

namespace summbv::solver {

using namespace term;

namespace {

constexpr std::size_t largestCachedQuery = 24;
constexpr unsigned shallowCondition = 12;
/// Constraints no deeper than this are not the work of merges.
constexpr unsigned smallFormula = 4;
constexpr std::size_t mostPartsTried = 16;
constexpr std::size_t mostCachedQueries = 100'000;
constexpr std::uint64_t leastWork = 50'000;
constexpr std::uint64_t workToEnumerate = 2'000;
/// Until the SAT solver has had this much, Z3 is not worth its start-up.
constexpr std::uint64_t workBeforeZ3 = 30'000'000;

} // namespace

Solver::Solver(Terms& terms, Watchdog& watchdog)
    : terms_(terms), watchdog_(watchdog), evaluator_(watchdog), substituter_(terms, watchdog),
      simplifier_(terms, watchdog), mentions_(watchdog), speculation_(watchdog), localSearch_(watchdog),
      bits_(watchdog), wholeBits_(watchdog), hardBits_(watchdog),
      skeletonBits_(watchdog, Blaster::Detail::Skeleton), z3_(watchdog) {}

Solver::~Solver() = default;

std::optional<Model> Solver::solve(const PathCondition& path, Term condition) {
  Result result = timed([&] { return cascade(path, condition, false); });
  if (result.model && !result.isCertain)
    result = timed([&] { return Result{solveWhole(path, condition, *result.model)}; });
  if (watchdog_.limits().crossCheck) crossCheck(path, condition, result.model);
  if (onRefuted && !result.model) onRefuted(path, condition);
  return std::move(result.model);
}

/// The queries that a stage asks count as part of the one that it works on.
Solver::Result Solver::timed(llvm::function_ref<Result()> query) {
  watchdog_.spend(10);
  if (!watchdog_.limits().profile || isTiming_) return query();
  isTiming_ = true;
  const auto account = llvm::make_scope_exit([this, start = watchdog_.elapsed()] {
    seconds_[lastStage_] += (watchdog_.elapsed() - start).count();
    isTiming_ = false;
  });
  // One that is cut short has got at least this far.
  lastStage_ = Bits;
  return query();
}

Solver::Solution Solver::solveWhole(const PathCondition& path, Term condition, Model guess) {
  bool isMiss = false;
  const auto account = llvm::make_scope_exit(
      [&, start = watchdog_.work()] { speculation_.account(watchdog_.work() - start, isMiss); });
  Query query = slice(path, condition);
  query.model = std::move(guess);
  if (isSolved(query)) return answered(CurrentModel, query.model);
  isMiss = !search(query, path.facts(), wholeBits_);
  conflicts_.add(condition, query.core);
  return isMiss ? std::nullopt : Solution(query.model);
}

Solver::Result Solver::cascade(const PathCondition& path, Term condition, bool guesses) {
  const auto known = [&](bool holds) {
    return holds ? Result{path.model(), !path.isSpeculative()} : Result();
  };
  if (condition->isFalse() || (condition->isTrue() && !path.isSpeculative()))
    return answered(Rewriting, known(condition->isTrue()));
  if (const auto holds = path.facts().decide(condition); holds && !(*holds && path.isSpeculative()))
    return answered(Decided, known(*holds));
  if (conflicts_.refute(condition, path.facts())) return answered(Conflict, known(false));
  const bool isDeep = condition->depth > speculation_.deepest();
  const bool diagramsLead = !isPlain(path) || isDeep;
  if (diagramsLead)
    if (std::optional<Result> result = solveByDiagrams(path, condition, guesses)) return std::move(*result);
  const Term asked = guesses && isDeep ? shallowPartOf(condition) : condition;
  Result result = evaluator_.holds(path.model(), asked) ? answered(CurrentModel, known(true))
                                                        : solveInGroups(path, asked, !diagramsLead);
  result.isCertain &= asked == condition;
  return result;
}

Term Solver::shallowPartOf(Term condition) {
  Term shallow = terms_.boolean(true);
  llvm::SmallVector<Term, mostPartsTried> parts{condition};
  for (std::size_t next = 0; next < std::min(parts.size(), mostPartsTried); ++next)
    if (const Term part = parts[next]; part->depth <= speculation_.deepest())
      shallow = terms_.bitAnd(shallow, part);
    else if (part->is(Op::And))
      parts.append({part->operand[0], part->operand[1]});
  return shallow;
}

Solver::Result Solver::solveInGroups(const PathCondition& path, Term condition, bool triesDiagrams) {
  const bool isCertain = isPlain(path);
  if (condition->isFalse()) return answered(Rewriting, Result());
  const Term atom = condition->is(Op::Not) ? condition->operand[0] : condition;
  if ((atom->is(Op::ByteIn) || atom->is(Op::Within)) && atom->operand[0]->is(Op::Variable) &&
      path.groups().isFree(atom->operand[0]))
    return {answered(Domain, solveInDomain(path, atom, atom == condition)), isCertain};
  if (triesDiagrams && diagramsWonLast_) {
    if (std::optional<Result> result = solveByDiagrams(path, condition, false)) return std::move(*result);
    triesDiagrams = false;
  }
  if (Solution solution = solveByFreeVariables(path, condition))
    return {answered(Search, solution), isCertain};
  Query query = sliceOfGroups(path, condition);
  if (triesDiagrams && llvm::any_of(query.conditions, [](Term each) { return each->depth > smallFormula; }))
    if (std::optional<Result> result = solveByDiagrams(path, condition, false)) return std::move(*result);
  return {solveCached(std::move(query), path.facts()), isCertain};
}

/// The atom is about one variable, which nothing but its domain constrains.
Solver::Solution Solver::solveInDomain(const PathCondition& path, Term atom, bool holds) {
  const Term variable = atom->operand[0];
  Model model = path.model();
  if (atom->is(Op::ByteIn)) {
    const ByteSet values = path.facts().bytesOf(variable) & atom->bytes();
    if (values.empty()) return std::nullopt;
    model.set(variable, values.firstFrom('a'));
    return model;
  }
  const Range wanted = holds ? atom->interval() : atom->interval().complement(variable->width);
  const Range possible = path.facts().rangeOf(variable);
  if (!wanted.meets(possible, variable->width)) return std::nullopt;
  model.set(variable, possible.contains(wanted.low, variable->width) ? wanted.low : possible.low);
  return model;
}

/// A scan meets a new variable in each turn. Changing only that one needs no look at the turns before.
Solver::Solution Solver::solveByFreeVariables(const PathCondition& path, Term condition) {
  if (condition->depth > shallowCondition) return std::nullopt;
  Query query{.conditions = {condition}, .variables = variablesOf(condition), .model = path.model()};
  const auto isConstrained = [&](Term variable) { return !path.groups().isFree(variable); };
  if (std::erase_if(query.variables, isConstrained) == 0 || query.variables.empty()) return std::nullopt;
  for (const Term variable : query.variables)
    query.conditions.push_back(path.facts().domainOf(terms_, variable));
  return localSearch_.solve(query, path.facts(), 28, isConstrained) ? Solution(query.model) : std::nullopt;
}

Query Solver::slice(const PathCondition& path, Term condition) {
  if (isPlain(path)) return sliceOfGroups(path, condition);
  Query query{.conditions = {condition}, .variables = variablesOf(condition), .model = path.model()};
  llvm::append_range(query.conditions, path.constraintsAfter(0));
  addVariables(query, path.facts());
  return query;
}

Query Solver::sliceOfGroups(const PathCondition& path, Term condition) {
  Query query{.conditions = {condition}, .variables = variablesOf(condition), .model = path.model()};
  path.groups().collect(query.variables, query.conditions);
  addVariables(query, path.facts());
  return query;
}

/// Adds those of the constraints to those of the condition, which have just been found, and their domains.
void Solver::addVariables(Query& query, const Facts& facts) {
  for (const Term constraint : query.conditions) mentions_.add(constraint, query.variables);
  for (const Term variable : query.variables)
    if (const Term domain = facts.domainOf(terms_, variable); !domain->isTrue())
      query.conditions.push_back(domain);
  watchdog_.spend(10 * query.conditions.size());
}

Solver::Solution Solver::solveCached(Query query, const Facts& facts) {
  const auto isFound = [&] {
    if (search(query, facts, bits_)) return true;
    conflicts_.add(query.conditions.front(), query.core);
    return false;
  };
  if (query.conditions.size() > largestCachedQuery || query.variables.size() > largestCachedQuery)
    return isFound() ? Solution(query.model) : std::nullopt;
  std::vector<std::uint32_t> key;
  key.reserve(query.conditions.size());
  for (const Term condition : query.conditions) key.push_back(condition->id);
  std::ranges::sort(key);
  if (const auto known = cache_.find(key); known != cache_.end()) {
    if (!known->second) return answered(Cache, Solution());
    for (const auto& [variable, value] : *known->second) query.model.set(variable, value);
    return answered(Cache, Solution(query.model));
  }
  const bool found = isFound();
  if (cache_.size() >= mostCachedQueries) cache_.clear();
  auto& values = cache_[std::move(key)];
  if (!found) return std::nullopt;
  values.emplace();
  for (const Term variable : query.variables) values->emplace_back(variable, query.model[variable]);
  return query.model;
}

bool Solver::isSolved(const Query& query) {
  return std::ranges::all_of(query.conditions,
                             [&](Term each) { return evaluator_.holds(query.model, each); });
}

bool Solver::search(Query& query, const Facts& facts, BitSolver& bits) {
  if (const Answer answer = enumerate(*this, query, facts, workToEnumerate); answer != Answer::Unknown)
    return answered(Enumeration, answer == Answer::Satisfiable);
  if (searchLocally(query, facts)) return answered(Search, true);
  const Model guess = query.model;
  const std::uint64_t work = casesWonLast_    ? leastWork
                             : patience_ == 0 ? easyWork
                                              : std::clamp(patience_, leastWork, easyWork);
  const bool skeletonLeads = skeletonWonLast_;
  if (skeletonLeads && isRefutedBySkeleton(query, work)) return false;
  const Answer answer = bits.solve(query, work);
  if (answer == Answer::Unsatisfiable) {
    skeletonWonLast_ = false;
    return answered(Bits, false);
  }
  if (answer == Answer::Satisfiable && isSolved(query)) return answered(Bits, true);
  query.model = guess;
  skeletonWonLast_ = !skeletonLeads && isRefutedBySkeleton(query, work);
  return !skeletonWonLast_ && searchHard(query, facts, answer == Answer::Satisfiable);
}

/// Two versions of a function make the same comparisons, and how those are combined is all that differs.
bool Solver::isRefutedBySkeleton(Query& query, std::uint64_t work) {
  Query skeleton = query;
  if (!skeletonBits_.isWeaker(skeleton) || skeletonBits_.solve(skeleton, work) != Answer::Unsatisfiable)
    return false;
  query.core = std::move(skeleton.core);
  return answered(Skeleton, true);
}

bool Solver::searchLocally(Query& query, const Facts& facts) {
  const bool isLarge = std::ranges::any_of(query.conditions, [](Term each) { return each->depth > 16; });
  if (isLarge && searchSuccess_ < 0.25 && ++searchesSkipped_ % 16 != 0) return false;
  const bool found = localSearch_.solve(query, facts, 12);
  if (isLarge) searchSuccess_ += (found - searchSuccess_) / 16;
  return found;
}

/// No one stage is best at hard queries, so they take turns, with more work in each round.
bool Solver::searchHard(Query& query, const Facts& facts, bool hasFloats) {
  const Model guess = query.model;
  for (std::uint64_t work = easyWork;; work *= 4) {
    if (patience_ != 0 && work > patience_) throw Postponed();
    Answer answer = Answer::Unknown;
    const auto decides = [&](Stage stage, Answer result) {
      answer = result;
      const bool isFinal =
          answer == Answer::Unsatisfiable || (answer == Answer::Satisfiable && isSolved(query));
      if (!isFinal) query.model = guess;
      if (isFinal) casesWonLast_ = stage == Cases;
      return isFinal && answered(stage, true);
    };
    for (const std::uint64_t start = watchdog_.work();
         watchdog_.work() - start < work / (casesWonLast_ ? 64 : 8); watchdog_.spend(200))
      if (localSearch_.solve(query, facts, 40)) return answered(Search, true);
    if (decides(Enumeration, enumerate(*this, query, facts, work)) ||
        decides(Cases, splitIntoCases(*this, query, work / 2)))
      return answer == Answer::Satisfiable;
    if (!hasFloats) {
      if (decides(Bits, work == easyWork ? hardBits_.solveAlone(query, work) : hardBits_.resume(query, work)))
        return answer == Answer::Satisfiable;
      hasFloats = answer == Answer::Satisfiable;
    }
    if (work < (hasFloats ? workBeforeZ3 / 8 : workBeforeZ3)) continue;
    if (decides(Z3, z3_.solve(query, {.work = hasFloats ? 4 * work : work / 2})))
      return answer == Answer::Satisfiable;
    if (answer == Answer::Satisfiable)
      throw Undecided{"the solver cannot decide this floating-point arithmetic"};
  }
}

void Solver::crossCheck(const PathCondition& path, Term condition, const Solution& solution) {
  Query query{.conditions = path.constraintsAfter(0), .model = solution.value_or(Model())};
  query.conditions.push_back(condition);
  if (solution ? !isSolved(query) : z3_.solve(query, {.isEasy = true}) != Answer::Unsatisfiable)
    throw Interrupted{"the cross-check contradicts an answer of the solver; please report this"};
}

Word Solver::maximum(const PathCondition& path, Term term) {
  Word most = path.facts().estimate(term).range.maximum(term->width);
  const std::optional<PathCondition> confirmed = confirm(path);
  if (!confirmed) return 0;
  Word reached = evaluator_.word(confirmed->model(), term);
  // Most often the estimate is tight; after that, that the value is fixed; then bisect.
  for (unsigned round = 0; reached < most; ++round) {
    const Word target = round == 0 ? most : reached + 1 + (round == 1 ? 0 : (most - reached - 1) / 2);
    const Solution solution = solve(path, terms_.within(term, Range::between(target, most, term->width)));
    if (solution)
      reached = evaluator_.word(*solution, term);
    else
      most = target - 1;
  }
  return reached;
}

Word Solver::minimum(const PathCondition& path, Term term) {
  return ~maximum(path, terms_.bitNot(term)) & maskOf(term->width);
}

Term Solver::simplify(const PathCondition& path, Term term) {
  if (path.last() != simplified_.last()) {
    simplified_ = path;
    simplifier_.reset();
  }
  const auto decided = [&](Term part) -> Term {
    const auto value = path.facts().valueOf(part);
    if (!value) return nullptr;
    return part->width == 1 ? terms_.boolean(*value != 0) : terms_.constant(part->width, *value);
  };
  return simplifier_.apply(term, decided, decided);
}

Term Solver::substitute(Term term, Substituter::Rule rule) {
  substituter_.reset();
  return substituter_.apply(term, rule);
}

std::vector<Term> Solver::variablesOf(Term term, std::uint8_t roles) { return mentions_.of(term, roles); }

void Solver::addStatistics(Statistics& statistics) const {
  constexpr std::array names{"rewriting", "facts",       "conflicts", "model", "domain", "diagrams", "cache",
                             "search",    "enumeration", "skeleton",  "sat",   "cases",  "z3"};
  for (unsigned stage = 0; stage < StageCount; ++stage) {
    statistics.queries.emplace_back(names[stage], answers_[stage]);
    if (statistics.profile) statistics.profile->stages.emplace_back(names[stage], seconds_[stage]);
  }
}

} // namespace summbv::solver
