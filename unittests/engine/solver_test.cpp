// Each stage of the solver, and the whole cascade, against Z3 or enumeration.
#include "expressions.h"
#include "solver/cases.h"
#include "solver/quantifiers.h"
#include "term/floats.h"
#include "term/polynomials.h"

#include <catch2/catch.hpp>

#include <map>

using namespace summbv;
using namespace summbv::solver;
using namespace summbv::term;
using namespace summbv::test;

namespace {

constexpr std::uint64_t enoughWork = 1'000'000'000;

/// A path, and the inputs that should take it.
struct Twin {
  PathCondition path;
  z3::expr expected;
};

struct Bench : Oracle {
  Expressions newFamily() {
    return {*this, random, random.among<Expressions::Options>({{2, 4}, {3, 6}, {3, 6}, {4, 8}, {8, 10}})};
  }

  Twin root() { return {PathCondition(), context.bool_val(true)}; }

  bool satisfies(const Model& model, const Expressions& family, const z3::expr& formula) {
    return modelOf(model, family.variables()).eval(formula).is_true();
  }

  Twin randomPath(Expressions& family, unsigned length) {
    Twin twin = root();
    for (unsigned step = 0; step < length; ++step) {
      const Expression condition = family.condition();
      if (const auto narrower = solver.narrow(twin.path, condition.term))
        twin = {*narrower, twin.expected && condition.holds()};
    }
    return twin;
  }

  /// The conditions as a query, and their conjunction.
  std::pair<Query, z3::expr> randomQuery(Expressions& family) {
    Query query;
    z3::expr expected = context.bool_val(true);
    for (Word count = 1 + random.below(3); count > 0; --count) {
      const Expression condition = family.condition();
      query.conditions.push_back(condition.term);
      expected = expected && condition.holds();
    }
    for (const Expression& variable : family.variables()) query.variables.push_back(variable.term);
    query.model = family.sample();
    return {query, expected};
  }

  void requireSound(const Facts& facts, const Expressions& family, const z3::expr& given) {
    z3::expr_vector claims(context);
    for (const auto& [term, expected] : family.all()) {
      claims.push_back(obeys(expected, facts.estimate(term)));
      if (const auto value = facts.valueOf(term))
        claims.push_back(expected == context.bv_val(*value, term->width));
      if (const auto holds = term->width == 1 ? facts.decide(term) : std::nullopt)
        claims.push_back(expected == (*holds ? 1 : 0));
    }
    for (const Expression& variable : family.variables())
      claims.push_back(translate.holds(facts.domainOf(terms, variable.term)));
    if (isSatisfiable(given && !z3::mk_and(claims))) FAIL("a fact does not follow from " << given);
  }

  std::uint64_t answersOf(const std::string& stage) const {
    Statistics counts;
    solver.addStatistics(counts);
    return std::map(counts.queries.begin(), counts.queries.end()).at(stage);
  }

  Random random{Catch::rngSeed()};
  Watchdog checking{{.crossCheck = true}};
  Solver solver{terms, watchdog};
};

/// Splits, narrows and joins disjoint paths at random, and checks each answer and each new path.
class Tree {
public:
  Tree(Bench& bench, Solver& solver) : bench_(bench), solver_(solver), family_(bench.newFamily()) {}

  void grow() {
    std::swap(leaves_[bench_.random.below(leaves_.size())], leaves_.back());
    if (leaves_.size() > 2 && bench_.random.oneIn(3))
      join();
    else if (bench_.random.oneIn(4))
      narrow();
    else
      split();
    check(leaves_.back());
  }

private:
  Expression condition() {
    if (asked_.empty() || !bench_.random.oneIn(3)) return asked_.emplace_back(family_.condition());
    return bench_.random.among(asked_);
  }

  bool add(const std::optional<PathCondition>& path, const z3::expr& expected) {
    INFO(expected);
    REQUIRE((path ? bench_.satisfies(path->model(), family_, expected) : !bench_.isSatisfiable(expected)));
    if (path) leaves_.push_back({*path, expected});
    return path.has_value();
  }

  Twin take() {
    Twin leaf = leaves_.back();
    leaves_.pop_back();
    return leaf;
  }

  void split() {
    const Twin leaf = take();
    const Expression test = condition();
    const auto [yes, no] = solver_.split(leaf.path, test.term);
    add(yes, leaf.expected && test.holds());
    add(no, leaf.expected && !test.holds());
  }

  void narrow() {
    const Twin leaf = take();
    const Expression test = condition();
    if (!add(solver_.narrow(leaf.path, test.term), leaf.expected && test.holds())) leaves_.push_back(leaf);
  }

  void join() {
    std::vector<PathCondition> paths;
    std::vector<z3::expr> groups;
    for (Word count = 2 + bench_.random.below(2); count > 0; --count) {
      const Twin leaf = take();
      paths.push_back(leaf.path);
      groups.push_back(leaf.expected);
    }
    z3::expr any = bench_.context.bool_val(false);
    for (const z3::expr& group : groups) any = any || group;
    const auto meet = [&](std::size_t first, std::size_t second, Term isFirst) {
      REQUIRE_FALSE(
          bench_.isSatisfiable(z3::ite(bench_.translate.holds(isFirst), groups[second], groups[first])));
      groups[first] = groups[first] || groups[second];
    };
    add(solver_.join(paths, meet), any);
  }

  void check(const Twin& leaf) {
    REQUIRE_FALSE(
        bench_.isSatisfiable(bench_.translate.holds(leaf.path.asTerm(bench_.terms)) != leaf.expected));
    bench_.requireSound(leaf.path.facts(), family_, leaf.expected);
  }

  Bench& bench_;
  Solver& solver_;
  Expressions family_;
  std::vector<Twin> leaves_{bench_.root()};
  std::vector<Expression> asked_;
};

/// Whether `visit` is true for some values of the variables.
bool anyValues(std::span<const Term> variables, Model model, llvm::function_ref<bool(const Model&)> visit) {
  if (variables.empty()) return visit(model);
  for (Word value = 0; value <= maskOf(variables[0]->width); ++value) {
    model.set(variables[0], value);
    if (anyValues(variables.subspan(1), model, visit)) return true;
  }
  return false;
}

} // namespace

TEST_CASE_METHOD(Bench, "Facts follow from what was learnt, and with their residue say all of it") {
  for (unsigned round = 0; round < 100; ++round) {
    Expressions family = newFamily();
    Facts facts;
    llvm::SmallVector<Term> residue;
    z3::expr learnt = context.bool_val(true);
    for (unsigned step = 0; step < 5; ++step) {
      const Expression condition = family.condition();
      if (!isSatisfiable(learnt && condition.holds())) continue;
      facts.learn(terms, condition.term, residue);
      learnt = learnt && condition.holds();
    }
    requireSound(facts, family, learnt);
    for (const Expression& variable : family.variables())
      residue.push_back(facts.domainOf(terms, variable.term));
    z3::expr kept = context.bool_val(true);
    for (const Term constraint : residue) kept = kept && translate.holds(constraint);
    REQUIRE_FALSE(isSatisfiable(kept != learnt));
  }
}

TEST_CASE_METHOD(Bench, "Common facts hold on both sides") {
  for (unsigned round = 0; round < 100; ++round) {
    Expressions family = newFamily();
    const Twin first = randomPath(family, 4);
    const Twin second = randomPath(family, 4);
    Facts common;
    llvm::SmallVector<Term> residue;
    common.learnCommon(terms, first.path.facts(), second.path.facts(), residue);
    requireSound(common, family, first.expected || second.expected);
    for (const Term constraint : residue)
      REQUIRE_FALSE(isSatisfiable((first.expected || second.expected) && !translate.holds(constraint)));
  }
  SUCCEED();
}

TEST_CASE_METHOD(Bench, "Local search finds only real models, and most of them") {
  LocalSearch search(watchdog);
  unsigned satisfiable = 0;
  unsigned found = 0;
  for (unsigned round = 0; round < 300; ++round) {
    Expressions family = newFamily();
    auto [query, expected] = randomQuery(family);
    const Model guess = query.model;
    const bool isFound = search.solve(query, Facts(), 40);
    REQUIRE((isFound ? satisfies(query.model, family, expected) : query.model.isCopyOf(guess)));
    found += isFound;
    satisfiable += isFound || isSatisfiable(expected);
  }
  REQUIRE(2 * found > satisfiable);
}

TEST_CASE_METHOD(Bench, "The bit solver agrees with Z3, shared, alone, and in small instalments") {
  BitSolver bits(watchdog);
  std::map<Answer, unsigned> answers;
  for (unsigned round = 0; round < 80; ++round) {
    Expressions family = newFamily();
    for (unsigned step = 0; step < 6; ++step) {
      auto [query, expected] = randomQuery(family);
      Answer answer = step % 3 == 0 ? bits.solveAlone(query, 50) : bits.solve(query, enoughWork);
      while (step % 3 == 0 && answer == Answer::Unknown) answer = bits.resume(query, 2000);
      INFO(expected);
      REQUIRE(answer != Answer::Unknown);
      REQUIRE((answer == Answer::Satisfiable ? satisfies(query.model, family, expected)
                                             : !isSatisfiable(expected)));
      ++answers[answer];
    }
  }
  REQUIRE(answers[Answer::Satisfiable] > 50);
  REQUIRE(answers[Answer::Unsatisfiable] > 50);
}

TEST_CASE_METHOD(Bench, "A skeleton refutes only what Z3 does") {
  BitSolver skeleton(watchdog, Blaster::Detail::Skeleton);
  unsigned refuted = 0;
  unsigned missed = 0;
  for (unsigned round = 0; round < 80; ++round) {
    Expressions family = newFamily();
    for (unsigned step = 0; step < 6; ++step) {
      auto [query, expected] = randomQuery(family);
      const bool isRefuted = skeleton.solve(query, enoughWork) == Answer::Unsatisfiable;
      const bool isPossible = isSatisfiable(expected);
      INFO(expected);
      REQUIRE(!(isRefuted && isPossible));
      refuted += isRefuted;
      missed += !isRefuted && !isPossible;
    }
  }
  REQUIRE(refuted > 50);
  REQUIRE(missed > 0);
}

TEST_CASE_METHOD(Bench, "Enumeration and splitting into cases agree with Z3") {
  unsigned enumerated = 0;
  for (unsigned round = 0; round < 200; ++round) {
    Expressions family = newFamily();
    const Twin twin = randomPath(family, 3);
    const Expression condition = family.condition();
    const z3::expr expected = twin.expected && condition.holds();
    const bool isPossible = isSatisfiable(expected);
    for (const bool enumerates : {true, false}) {
      Query query = solver.slice(twin.path, condition.term);
      const Answer answer = enumerates ? enumerate(solver, query, twin.path.facts(), 200'000)
                                       : splitIntoCases(solver, query, enoughWork);
      if (enumerates && answer == Answer::Unknown) continue;
      enumerated += enumerates;
      INFO(expected);
      REQUIRE(answer == (isPossible ? Answer::Satisfiable : Answer::Unsatisfiable));
      REQUIRE((!isPossible || satisfies(query.model, family, expected)));
    }
  }
  REQUIRE(enumerated > 50);
}

TEST_CASE_METHOD(Bench, "Normal polynomials keep their values") {
  for (unsigned round = 0; round < 400; ++round) {
    Expressions family(*this, random,
                       random.among<Expressions::Options>({{2, 4}, {8, 32}, {32, 64, true}, {64, 128}}));
    for (unsigned count = 0; count < 8; ++count) family.condition();
    const Model model = family.sample();
    const z3::model theirs = modelOf(model, family.variables());
    for (const auto& [term, expected] : family.all())
      if (evaluator.bits(model, normalisePolynomials(terms, term, watchdog)) != valueOf(theirs, expected))
        FAIL(expected << "\nchanges its value for " << theirs);
  }
  SUCCEED();
}

TEST_CASE_METHOD(Bench, "Wide products of merged values are compared case by case") {
  const auto word = [&](Word number) { return terms.variable(InputRole, number, 64); };
  const Term isSmall = terms.ult(word(0), word(1));
  const Term factored = terms.mul(terms.ite(isSmall, word(0), word(2)), terms.add(word(1), word(3)));
  const auto expanded = [&](Term x) { return terms.add(terms.mul(x, word(1)), terms.mul(x, word(3))); };
  REQUIRE(solver.mustHold(PathCondition(),
                          terms.eq(factored, terms.ite(isSmall, expanded(word(0)), expanded(word(2))))));
  REQUIRE(answersOf("cases") == 1);
}

TEST_CASE_METHOD(Bench, "Circuits for wide terms compute what Z3 does") {
  BitSolver bits(watchdog);
  for (unsigned round = 0; round < 40; ++round) {
    Expressions family(*this, random, random.among<Expressions::Options>({{8, 32}, {32, 64}, {8, 72}}));
    for (unsigned count = 0; count < 6; ++count) family.next();
    const Model model = family.sample();
    const z3::model theirs = modelOf(model, family.variables());
    Query query;
    for (const Expression& variable : family.variables()) {
      query.variables.push_back(variable.term);
      query.conditions.push_back(terms.within(variable.term, {model[variable.term], 0}));
    }
    Term agrees = terms.boolean(true);
    for (const auto& [term, expected] : family.all())
      agrees = terms.bitAnd(agrees, terms.eq(term, terms.constant(valueOf(theirs, expected))));
    query.conditions.push_back(agrees);
    REQUIRE(bits.solve(query, enoughWork) == Answer::Satisfiable);
    query.conditions.back() = terms.bitNot(agrees);
    REQUIRE(bits.solve(query, enoughWork) == Answer::Unsatisfiable);
  }
}

TEST_CASE_METHOD(Bench, "The SAT solver agrees with Z3 on random clauses, under changing assumptions") {
  constexpr unsigned variables = 60;
  const auto holds = [&](Literal literal) {
    return context.constant(context.int_symbol(static_cast<int>(literal / 2)), context.bool_sort()) ==
           context.bool_val(literal % 2 == 0);
  };
  std::map<Answer, unsigned> answers;
  for (unsigned round = 0; round < 12; ++round) {
    Sat sat(watchdog);
    std::vector<Literal> guesses(variables);
    for (Literal& guess : guesses) guess = 2 * sat.addVariable() + random.below(2);
    z3::expr_vector clauses(context);
    while (clauses.size() < 225) {
      const Literal a = random.below(2 * variables);
      const Literal b = random.below(2 * variables);
      const Literal c = random.below(2 * variables);
      if (a / 2 == b / 2 || a / 2 == c / 2 || b / 2 == c / 2) continue;
      sat.addClause({a, b, c});
      clauses.push_back(holds(a) || holds(b) || holds(c));
    }
    for (unsigned step = 0; step < 5; ++step) {
      std::vector<Literal> assumptions(step);
      z3::expr expected = z3::mk_and(clauses);
      for (Literal& literal : assumptions)
        expected = expected && holds(literal = random.below(2 * variables));
      sat.focus(guesses);
      const Answer answer = sat.solve(assumptions, enoughWork);
      for (unsigned each = 0; answer == Answer::Satisfiable && each < variables; ++each)
        expected = expected && holds(2 * each + !sat.valueOf(each));
      REQUIRE(answer == (isSatisfiable(expected) ? Answer::Satisfiable : Answer::Unsatisfiable));
      ++answers[answer];
    }
  }
  REQUIRE(answers.size() == 2);
}

TEST_CASE_METHOD(Bench, "The cascade agrees with Z3 on trees of paths, and each stage takes part") {
  for (unsigned round = 0; round < 50; ++round) {
    Tree tree(*this, solver);
    for (unsigned step = 0; step < 12; ++step) tree.grow();
  }
  for (const char* stage :
       {"rewriting", "facts", "model", "domain", "cache", "search", "enumeration", "sat"}) {
    INFO(stage);
    CHECK(answersOf(stage) > 0);
  }
}

TEST_CASE_METHOD(Bench, "The cross-check accepts right answers, and catches a wrong one") {
  Solver checked(terms, checking);
  for (unsigned round = 0; round < 8; ++round) {
    Tree tree(*this, checked);
    for (unsigned step = 0; step < 10; ++step) tree.grow();
  }
  const Term isZero = terms.isZero(terms.variable(InputRole, 0, 32));
  const PathCondition withFalseModel = checked.extend(PathCondition(), terms.bitNot(isZero), Model());
  REQUIRE_THROWS_AS(checked.solve(withFalseModel, terms.boolean(true)), Interrupted);
}

TEST_CASE_METHOD(Bench, "Z3 decides the float arithmetic that no other stage can") {
  const Term x = terms.variable(InputRole, 0, 32);
  const Term square = terms.floating(Op::FMul, 32, std::array{x, x});
  REQUIRE_FALSE(solver.mayHold(PathCondition(), floatLess(terms, square, terms.constant(32, 0))));
  REQUIRE(answersOf("z3") == 1);

  const auto number = [&](float value) { return terms.constant(32, std::bit_cast<std::uint32_t>(value)); };
  const std::array operands{x, number(1.1F)};
  const auto model =
      solver.solve(PathCondition(), terms.eq(terms.floating(Op::FAdd, 32, operands), number(77.7F)));
  REQUIRE(model);
  REQUIRE(std::bit_cast<float>(static_cast<std::uint32_t>((*model)[x])) + 1.1F == 77.7F);
}

TEST_CASE_METHOD(Bench, "A hard query is postponed, and answered with more patience") {
  const Term x = terms.variable(InputRole, 0, 14);
  const Term y = terms.variable(InputRole, 1, 14);
  const auto factors = [&](Word number) {
    return terms.within(terms.mul(terms.zext(x, 28), terms.zext(y, 28)), {number, 0});
  };
  constexpr Word prime = 49'979'687;
  constexpr Word composite = Word{6'553} * 7'919;
  {
    const Patience little(solver, 1);
    REQUIRE_THROWS_AS(solver.solve(PathCondition(), factors(prime)), Postponed);
  }
  REQUIRE_FALSE(solver.mayHold(PathCondition(), factors(prime)));
  const auto model = solver.solve(PathCondition(), factors(composite));
  REQUIRE((model && (*model)[x] * (*model)[y] == composite));
}

TEST_CASE_METHOD(Bench, "A long chain of constraints stays connected") {
  constexpr Word length = 30;
  const auto link = [&](Word index) { return terms.variable(InputRole, index, 6); };
  PathCondition path;
  // Odd links first, so that groups of several constraints are joined.
  for (const Word start : {1, 2})
    for (Word index = start; index <= length; index += 2)
      path = solver.narrow(path, terms.ult(link(index - 1), link(index))).value();
  REQUIRE(solver.minimum(path, link(length)) == length);
  REQUIRE(solver.maximum(path, link(0)) == 63 - length);
}

TEST_CASE_METHOD(Bench, "Extremes are reached and never passed, and simplifying keeps the value") {
  for (unsigned round = 0; round < 80; ++round) {
    Expressions family = newFamily();
    const Twin twin = randomPath(family, 3);
    const Expression value = random.among(family.all());
    const z3::expr least = context.bv_val(solver.minimum(twin.path, value.term), value.term->width);
    const z3::expr most = context.bv_val(solver.maximum(twin.path, value.term), value.term->width);
    REQUIRE(isSatisfiable(twin.expected && value.expected == least));
    REQUIRE(isSatisfiable(twin.expected && value.expected == most));
    z3::expr isWrong = z3::ult(value.expected, least) || z3::ugt(value.expected, most);
    for (const auto& [term, expected] : family.all())
      isWrong = isWrong || translate(solver.simplify(twin.path, term)) != expected;
    REQUIRE_FALSE(isSatisfiable(twin.expected && isWrong));
  }
}

TEST_CASE_METHOD(Bench, "Quantified questions agree with enumeration") {
  std::map<bool, unsigned> answers;
  for (unsigned round = 0; round < 400; ++round) {
    Expressions family(*this, random, {2, random.among({3U, 4U, 8U}), false, true});
    const Term restriction = family.condition().term;
    const Term formula = family.condition().term;
    const auto path = solver.narrow(PathCondition(), restriction);
    const std::vector<Term> inputs = solver.variablesOf(terms.concat(restriction, formula), InputRole);
    const std::vector<Term> fresh = solver.variablesOf(terms.concat(restriction, formula), FreshRole);
    unsigned width = 0;
    for (const Term variable : solver.variablesOf(terms.concat(restriction, formula)))
      width += variable->width;
    if (!path || (formula->roles & FreshRole) == 0 || width > 14) continue;

    const auto canHold = [&](const Model& input, Term condition) {
      return anyValues(fresh, input, [&](const Model& whole) { return evaluator.holds(whole, condition); });
    };
    const Term both = terms.bitAnd(restriction, formula);
    const Term projection = project(solver, *path, formula, FreshRole, 1000);
    REQUIRE((projection && (projection->roles & FreshRole) == 0));
    REQUIRE_FALSE(anyValues(inputs, {}, [&](const Model& input) {
      return canHold(input, restriction) && evaluator.holds(input, projection) != canHold(input, both);
    }));

    if ((restriction->roles & FreshRole) != 0) continue;
    const auto isUncovered = [&](const Model& input) {
      return evaluator.holds(input, restriction) && !canHold(input, formula);
    };
    const auto uncovered = findUncovered(solver, *path, formula, FreshRole);
    REQUIRE((uncovered ? isUncovered(*uncovered) : !anyValues(inputs, {}, isUncovered)));
    ++answers[uncovered.has_value()];
  }
  REQUIRE(answers.size() == 2);
}

TEST_CASE_METHOD(Bench, "A fresh variable that cannot be solved for is still quantified exactly") {
  // f * (2f + 1) takes each value of a byte once.
  const Term input = terms.variable(InputRole, 0, 8);
  const Term fresh = terms.variable(FreshRole, 0, 8);
  const Term hits =
      terms.eq(input, terms.mul(fresh, terms.add(terms.add(fresh, fresh), terms.constant(8, 1))));
  REQUIRE_FALSE(findUncovered(solver, PathCondition(), hits, FreshRole));
  REQUIRE(project(solver, PathCondition(), hits, FreshRole, 1) == nullptr);

  constexpr Word leftOut = 201;
  const Term allButOne = terms.bitAnd(hits, terms.bitNot(terms.within(fresh, {leftOut, 0})));
  const auto uncovered = findUncovered(solver, PathCondition(), allButOne, FreshRole);
  REQUIRE((uncovered && (*uncovered)[input] == leftOut * (2 * leftOut + 1) % 256));
}
