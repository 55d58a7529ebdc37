#include "solver/solver.h"

#include "solver/cases.h"

#include <algorithm>

namespace summbv::solver {

using namespace term;

namespace {

constexpr std::size_t largestCachedQuery = 24;
constexpr unsigned shallowCondition = 12;
constexpr std::size_t mostCachedQueries = 100'000;
constexpr std::uint64_t leastWork = 50'000;
constexpr std::uint64_t workToEnumerate = 2'000;
/// Until the SAT solver has had this much, Z3 is not worth its start-up.
constexpr std::uint64_t workBeforeZ3 = 30'000'000;

} // namespace

Solver::Solver(Terms& terms, Watchdog& watchdog)
    : terms_(terms), watchdog_(watchdog), evaluator_(watchdog), substituter_(terms, watchdog),
      simplifier_(terms, watchdog), localSearch_(watchdog), bits_(watchdog), hardBits_(watchdog),
      z3_(watchdog) {}

std::optional<Model> Solver::solve(const PathCondition& path, Term condition) {
  watchdog_.spend(10);
  Solution solution = cascade(path, condition);
  if (watchdog_.limits().crossCheck) crossCheck(path, condition, solution);
  return solution;
}

Solver::Solution Solver::cascade(const PathCondition& path, Term condition) {
  const auto known = [&](bool holds) { return holds ? Solution(path.model()) : std::nullopt; };
  if (condition->isConstant()) return answered(Rewriting, known(condition->isTrue()));
  if (const auto holds = path.facts().decide(condition)) return answered(Decided, known(*holds));
  if (evaluator_.holds(path.model(), condition)) return answered(CurrentModel, known(true));
  const Term atom = condition->is(Op::Not) ? condition->operand[0] : condition;
  if ((atom->is(Op::ByteIn) || atom->is(Op::Within)) && atom->operand[0]->is(Op::Variable) &&
      path.groups().isFree(atom->operand[0]))
    return answered(Domain, solveInDomain(path, atom, atom == condition));
  if (Solution solution = solveByFreeVariables(path, condition)) return answered(Search, solution);
  return solveCached(slice(path, condition), path.facts());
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
  Query query{.conditions = {condition}, .variables = variablesOf(condition), .model = path.model()};
  path.groups().collect(query.variables, query.conditions);
  for (const Term constraint : query.conditions)
    collectVariables(constraint, anyRole, seen_, query.variables);
  for (const Term variable : query.variables)
    if (const Term domain = path.facts().domainOf(terms_, variable); !domain->isTrue())
      query.conditions.push_back(domain);
  watchdog_.spend(10 * query.conditions.size());
  return query;
}

Solver::Solution Solver::solveCached(Query query, const Facts& facts) {
  if (query.conditions.size() > largestCachedQuery || query.variables.size() > largestCachedQuery)
    return search(query, facts) ? Solution(query.model) : std::nullopt;
  std::vector<std::uint32_t> key;
  key.reserve(query.conditions.size());
  for (const Term condition : query.conditions) key.push_back(condition->id);
  std::ranges::sort(key);
  if (const auto known = cache_.find(key); known != cache_.end()) {
    if (!known->second) return answered(Cache, Solution());
    for (const auto& [variable, value] : *known->second) query.model.set(variable, value);
    return answered(Cache, Solution(query.model));
  }
  const bool found = search(query, facts);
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

bool Solver::search(Query& query, const Facts& facts) {
  if (const Answer answer = enumerate(*this, query, facts, workToEnumerate); answer != Answer::Unknown)
    return answered(Enumeration, answer == Answer::Satisfiable);
  if (searchLocally(query, facts)) return answered(Search, true);
  const Model guess = query.model;
  const std::uint64_t work = casesWonLast_    ? leastWork
                             : patience_ == 0 ? easyWork
                                              : std::clamp(patience_, leastWork, easyWork);
  const Answer answer = bits_.solve(query, work);
  if (answer == Answer::Unsatisfiable) return answered(Bits, false);
  if (answer == Answer::Satisfiable && isSolved(query)) return answered(Bits, true);
  query.model = guess;
  return searchHard(query, facts, answer == Answer::Satisfiable);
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

void Solver::addConstraints(PathCondition::Step& step, std::span<const Term> constraints) {
  for (const Term constraint : constraints)
    if (!constraint->isConstant()) step.groups.add(constraint, variablesOf(constraint));
}

PathCondition Solver::extend(const PathCondition& path, Term condition, Model model) {
  if (condition->isTrue()) return path.withModel(std::move(model));
  Ref<PathCondition::Step> last = path.last_;
  PathCondition::Step& step = last.edit();
  step.parent = path.last_;
  step.constraint = condition;
  step.conjunction = nullptr;
  ++step.depth;
  if ((condition->roles & ~inputRoles) != 0) step.lastOnOthers = step.depth;
  llvm::SmallVector<Term, 4> residue;
  step.facts.learn(terms_, condition, residue);
  addConstraints(step, residue);
  watchdog_.spend(50);
  return {std::move(last), std::move(model)};
}

std::optional<PathCondition> Solver::narrow(const PathCondition& path, Term condition) {
  if (path.facts().decide(condition) == true) return path;
  Solution solution = solve(path, condition);
  if (!solution) return std::nullopt;
  return extend(path, condition, std::move(*solution));
}

Solver::Branches Solver::split(const PathCondition& path, Term condition) {
  const bool holds = evaluator_.holds(path.model(), condition);
  const Term other = holds ? terms_.bitNot(condition) : condition;
  Solution solution = solve(path, other);
  Branches branches{.yes = path};
  if (solution)
    branches = {extend(path, terms_.bitNot(other), path.model()), extend(path, other, std::move(*solution))};
  if (!holds) std::swap(branches.yes, branches.no);
  return branches;
}

PathCondition Solver::join(std::span<const PathCondition> paths, PathTree::Meet meet) {
  const auto [ancestor, rest] = PathTree::fold(terms_, paths, {}, meet);
  if (rest->isTrue()) return ancestor;
  PathCondition joined = extend(ancestor, rest, ancestor.model());
  // The disjunction hides what holds on every side, such as the bounds of a counter.
  Facts common = paths.front().facts();
  llvm::SmallVector<Term, 4> residue;
  for (const PathCondition& path : paths.subspan(1)) {
    const bool isLast = &path == &paths.back();
    Facts both = isLast ? joined.facts() : ancestor.facts();
    residue.clear();
    watchdog_.spend(20 + path.depth() - ancestor.depth());
    both.learnCommon(terms_, common, path.facts(), residue);
    common = std::move(both);
  }
  PathCondition::Step& step = joined.last_.edit();
  step.facts = std::move(common);
  addConstraints(step, residue);
  return joined;
}

Word Solver::maximum(const PathCondition& path, Term term) {
  Word most = path.facts().estimate(term).range.maximum(term->width);
  Word reached = evaluator_.word(path.model(), term);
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

std::vector<Term> Solver::variablesOf(Term term, std::uint8_t roles) {
  std::vector<Term> variables;
  seen_.clear();
  collectVariables(term, roles, seen_, variables);
  watchdog_.spend(4 * variables.size());
  return variables;
}

std::vector<std::pair<std::string, std::uint64_t>> Solver::statistics() const {
  constexpr std::array names{"rewriting", "facts",       "model", "domain", "cache",
                             "search",    "enumeration", "sat",   "cases",  "z3"};
  std::vector<std::pair<std::string, std::uint64_t>> counts;
  counts.reserve(StageCount);
  for (unsigned stage = 0; stage < StageCount; ++stage) counts.emplace_back(names[stage], answers_[stage]);
  return counts;
}

} // namespace summbv::solver
