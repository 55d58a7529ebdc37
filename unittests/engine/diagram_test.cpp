// Paths of a machine that reads bytes, forks and merges, against every input that it can have.
#include "random.h"
#include "solver/abstraction.h"
#include "solver/path_copier.h"

#include <catch2/catch.hpp>

#include <bitset>

using namespace summbv;
using namespace summbv::term;
using solver::PathCondition;
using solver::Solver;

namespace {

constexpr unsigned byteCount = 4;
/// Each byte is assumed to be below this.
constexpr unsigned valueCount = 4;
constexpr unsigned inputCount = 256;
using Inputs = std::bitset<inputCount>;

struct State {
  PathCondition path;
  Inputs inputs;
  Term number;
};

class Machine {
public:
  Machine(test::Random& random, std::optional<unsigned> deepest) : random_(random) {
    if (deepest) solver.speculation().begin(*deepest);
    PathCondition start;
    for (unsigned index = 0; index < byteCount; ++index) {
      bytes_.push_back(terms.variable(InputRole, index, 8));
      start = solver.narrow(start, terms.within(bytes_.back(), {0, valueCount - 1})).value();
    }
    for (unsigned input = 0; input < inputCount; ++input)
      for (unsigned index = 0; index < byteCount; ++index)
        models_[input].set(bytes_[index], (input >> 2 * index) % valueCount);
    states.push_back({start, ~Inputs(), small()});
  }

  void step() {
    std::swap(states[random_.below(states.size())], states.back());
    if (states.size() > 2 && !random_.oneIn(3))
      merge();
    else
      fork();
    check(states.back());
  }

  Watchdog watchdog{{}};
  Terms terms;
  Solver solver{terms, watchdog};
  std::vector<State> states;

private:
  Term small() { return terms.constant(32, random_.below(valueCount)); }
  Term byte() { return terms.zext(random_.among(bytes_), 32); }

  Inputs where(Term condition) {
    Inputs inputs;
    for (unsigned input = 0; input < inputCount; ++input)
      inputs[input] = solver.evaluator().holds(models_[input], condition);
    return inputs;
  }

  bool contains(const Inputs& inputs, const Model& model) const {
    unsigned input = 0;
    for (unsigned index = 0; index < byteCount; ++index) {
      if (model[bytes_[index]] >= valueCount) return false;
      input |= model[bytes_[index]] << 2 * index;
    }
    return inputs[input];
  }

  void fork() {
    const State state = states.back();
    states.pop_back();
    const Term left = random_.oneIn(2) ? byte() : state.number;
    const Term right = random_.oneIn(4) ? byte() : small();
    const Term condition = random_.oneIn(2) ? terms.eq(left, right) : terms.ult(left, right);
    const Inputs holds = where(condition);
    const auto [yes, no] = solver.speculate(state.path, condition);
    for (const auto& [side, inputs] :
         {std::pair{yes, state.inputs & holds}, std::pair{no, state.inputs & ~holds}}) {
      REQUIRE((side || inputs.none()));
      const Term number =
          random_.oneIn(4) ? byte() : terms.add(random_.oneIn(4) ? small() : state.number, small());
      if (side) states.push_back({*side, inputs, number});
    }
  }

  void merge() {
    std::array both{states.back(), states[states.size() - 2]};
    states.resize(states.size() - 2, both[0]);
    Term number = nullptr;
    const PathCondition joined = solver.join(
        std::array{both[0].path, both[1].path}, [&](std::size_t first, std::size_t second, Term isFirst) {
          const Inputs holds = where(isFirst);
          REQUIRE(((both[first].inputs & ~holds) | (both[second].inputs & holds)).none());
          number = terms.ite(isFirst, both[first].number, both[second].number);
        });
    states.push_back({joined, both[0].inputs | both[1].inputs, number});
  }

  void check(const State& state) {
    REQUIRE(where(state.path.asTerm(terms)) == state.inputs);
    REQUIRE((state.path.isSpeculative() || contains(state.inputs, state.path.model())));
    const Term question = terms.eq(state.number, small());
    const Inputs expected = state.inputs & where(question);
    const std::optional<Model> model = solver.solve(state.path, question);
    REQUIRE((model ? contains(expected, *model) : expected.none()));
  }

  test::Random& random_;
  std::vector<Term> bytes_;
  std::array<Model, inputCount> models_;
};

} // namespace

TEST_CASE("Merged and speculative paths keep their inputs, and queries on them are exact") {
  test::Random random(Catch::rngSeed());
  const std::optional<unsigned> deepest = GENERATE(std::optional<unsigned>(), 1, 6);
  std::map<std::string, std::uint64_t> answers;
  unsigned speculative = 0;
  for (unsigned round = 0; round < 30; ++round) {
    Machine machine(random, deepest);
    for (unsigned step = 0; step < 40; ++step) {
      machine.step();
      speculative += machine.states.back().path.isSpeculative();
    }
    Statistics counts;
    machine.solver.addStatistics(counts);
    for (const auto& [stage, count] : counts.queries) answers[stage] += count;
  }
  CHECK(answers["diagrams"] > 0);
  CHECK((deepest || speculative == 0));
  CHECK((deepest != 1 || speculative > 0));
}

TEST_CASE("The diagram of ranges of a wider variable has just their values") {
  test::Random random(Catch::rngSeed());
  Watchdog watchdog({});
  Terms terms;
  const unsigned width = GENERATE(3, 9, 12, 16, 17, 32, 64);
  const Term variable = terms.variable(InputRole, 0, width);
  solver::Abstraction abstraction(terms, watchdog);
  abstraction.prepare(10'000, 1'000'000'000);
  const auto edge = [&] { return (random.below(3) << random.below(width)) + random.below(5) - 2; };
  for (unsigned round = 0; round < 200; ++round) {
    const std::array ranges{Range::between(edge(), edge(), width), Range::between(edge(), edge(), width)};
    const std::optional<solver::Diagram> both = abstraction.both(
        abstraction.of(terms.within(variable, ranges[0])), abstraction.of(terms.within(variable, ranges[1])));
    REQUIRE(both);
    REQUIRE((*both != solver::noInput) == ranges[0].meets(ranges[1], width));
    if (*both == solver::noInput) continue;
    const Word value = edge() & maskOf(width);
    const auto [bytes, literals] = abstraction.cubeOf(*both, [&](Term) { return value; });
    const bool isAllowed = llvm::all_of(
        bytes, [&](const auto& byte) { return byte.values.contains(value >> byte.lowBit & 0xff); });
    REQUIRE(literals.empty());
    REQUIRE(isAllowed == (ranges[0].contains(value, width) && ranges[1].contains(value, width)));
  }
}

TEST_CASE("A copied path gives the same answers in its new solver") {
  test::Random random(Catch::rngSeed());
  for (unsigned round = 0; round < 30; ++round) {
    Machine machine(random, 4);
    for (unsigned step = 0; step < 25; ++step) machine.step();
    Terms terms;
    // Ids differ between the two tables.
    terms.variable(FreshRole, 0, 8);
    Solver other(terms, machine.watchdog);
    Copier copyTerm(machine.terms, terms);
    solver::PathCopier copyPath(copyTerm, other);
    for (const State& state : machine.states) {
      const PathCondition copy = copyPath(state.path);
      const Term number = copyTerm(state.number);
      REQUIRE(other.confirm(copy).has_value() == state.inputs.any());
      REQUIRE(other.maximum(copy, number) == machine.solver.maximum(state.path, state.number));
      REQUIRE(other.minimum(copy, number) == machine.solver.minimum(state.path, state.number));
    }
  }
}
