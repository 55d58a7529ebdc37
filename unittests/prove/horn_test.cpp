// The encodings against the evaluator, and atoms against their definition.
#include "engine/expressions.h"
#include "horn/clause_solver.h"

#include <catch2/catch.hpp>

using namespace summbv;
using namespace summbv::horn;
using test::Random;
using test::Word;

namespace {

Integer valueAs(Word word, Parameter parameter) {
  return parameter.isSigned ? Integer{term::asSigned(word, parameter.width)} : Integer{word};
}

/// The clause `in(inputs) && guard -> out(outputs)`.
struct Transfer {
  Transfer(const std::vector<Term>& inputs, Term guard, const std::vector<Term>& outputs, Random& random) {
    for (const std::vector<Term>* terms : {&inputs, &outputs}) {
      Predicate& predicate = system.predicates.emplace_back();
      for (const Term term : *terms) predicate.parameters.push_back({term->width, random.oneIn(2)});
    }
    for (const Term input : inputs)
      if (random.oneIn(2)) system.unsignedVariables.insert(input);
    system.clauses.push_back({{{0, inputs}}, guard, {{1, outputs}}});
  }

  Point pointOf(PredicateId id, const std::vector<Word>& words) const {
    Point point;
    for (const auto& [word, parameter] : llvm::zip(words, system.predicates[id].parameters))
      point.push_back(valueAs(word, parameter));
    return point;
  }

  System system;
};

} // namespace

TEST_CASE("an encoding allows each step of the machine, and an exact one allows no other") {
  Random random(Catch::rngSeed());
  test::Oracle oracle;
  unsigned exactCount = 0;
  for (unsigned family = 0; family < 60; ++family) {
    const auto [narrow, wide] = random.among<std::pair<unsigned, unsigned>>({{3, 8}, {8, 32}, {32, 64}});
    test::Expressions expressions(oracle, random, {narrow, wide});
    std::vector<Term> outputs{expressions.condition().term};
    while (outputs.size() < 6)
      if (const Term term = expressions.next().term; !term->isWide()) outputs.push_back(term);
    std::vector<Term> inputs;
    for (const test::Expression& variable : expressions.variables()) inputs.push_back(variable.term);
    const Transfer transfer(inputs, oracle.terms.boolean(true), outputs, random);
    ClauseSolver solver(transfer.system, oracle.watchdog);
    solver.arithmetic = family % 6 == 0 ? Arithmetic::Bits : Arithmetic::Exact;
    exactCount += solver.isExact();
    for (unsigned trial = 0; trial < 4; ++trial) {
      const term::Model model = expressions.sample();
      const auto pointOf = [&](PredicateId id, const std::vector<Term>& terms) {
        std::vector<Word> words;
        words.reserve(terms.size());
        for (const Term term : terms) words.push_back(oracle.evaluator.word(model, term));
        return transfer.pointOf(id, words);
      };
      const std::vector<Point> from{pointOf(0, inputs)};
      const Point to = pointOf(1, outputs);
      CAPTURE(family, trial);
      const Clause& clause = transfer.system.clauses[0];
      REQUIRE_FALSE(solver.checkFrom(clause, from, {anywhereBut(to)}).holds());
      if (solver.isExact()) REQUIRE_FALSE(solver.checkFrom(clause, from, onlyAt(to)).fails());
    }
  }
  CHECK(exactCount > 30);
}

TEST_CASE("a signed operation has a step just where it does not overflow") {
  Random random(Catch::rngSeed());
  test::Oracle oracle;
  const term::Op op = GENERATE(term::Op::Add, term::Op::Sub, term::Op::Mul);
  const auto variable = [&](Word number, unsigned width) {
    return oracle.terms.variable(term::FreshRole, number, width);
  };
  const Operation operation{op, variable(0, 32), variable(1, 32), variable(2, 32), variable(3, 1)};
  Transfer transfer({operation.a, operation.b}, operation.fits, {operation.result}, random);
  transfer.system.operations[operation.result] = transfer.system.operations[operation.fits] = operation;
  ClauseSolver solver(transfer.system, oracle.watchdog);
  for (unsigned trial = 0; trial < 45; ++trial) {
    solver.arithmetic = std::array{Arithmetic::Bounded, Arithmetic::Exact, Arithmetic::Bits}[trial % 3];
    const Word a = random.word(32);
    const Word b = random.word(32);
    const std::int64_t x = term::asSigned(a, 32);
    const std::int64_t y = term::asSigned(b, 32);
    const std::int64_t exact = op == term::Op::Add ? x + y : op == term::Op::Sub ? x - y : x * y;
    const std::vector<Point> from{transfer.pointOf(0, {a, b})};
    const ClauseSolver::Outcome outcome = solver.checkFrom(transfer.system.clauses[0], from, {Lemma()});
    CAPTURE(x, y, trial);
    REQUIRE(outcome.fails() == std::in_range<std::int32_t>(exact));
    if (outcome.fails())
      REQUIRE((outcome.step.head == transfer.pointOf(1, {static_cast<std::uint32_t>(exact)})));
  }
}

TEST_CASE("an atom keeps its meaning in its normal form, and its negation has the opposite") {
  Random random(Catch::rngSeed());
  const auto small = [&] { return Integer{random.below(13)} - 6; };
  for (unsigned trial = 0; trial < 3000; ++trial) {
    const Integer scale = small();
    const Polynomial difference({{{}, small()}, {{0}, scale * small()}, {{0, 1}, scale * small()}});
    const auto relation = static_cast<Relation>(random.below(6));
    const Integer modulus = relation >= Relation::Congruent ? 2 + random.below(4) : 0;
    const Point point{small(), small()};
    const Integer value = difference.at(point);
    const bool divides = modulus != 0 && value % modulus == 0;
    const std::array expected{value <= 0, value >= 0, value == 0, value != 0, divides, !divides};
    const Atom atom = Atom::of(difference, relation, modulus);
    CAPTURE(trial);
    REQUIRE(atom.holdsAt(point) == expected[static_cast<unsigned>(relation)]);
    REQUIRE(atom.negated().holdsAt(point) != atom.holdsAt(point));
  }
}
