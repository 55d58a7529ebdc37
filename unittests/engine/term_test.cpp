// The rewriter, estimates and evaluation against Z3, and sets of words against enumeration.
#include "expressions.h"
#include "term/substitute.h"

#include <catch2/catch.hpp>

#include <bitset>

using namespace summbv;
using namespace summbv::term;
using namespace summbv::test;

namespace {

Expressions familyOf(Oracle& oracle, Random& random, Expressions::Options options) {
  Expressions family(oracle, random, options);
  for (unsigned count = 0; count < 24; ++count) family.next();
  return family;
}

bool obeys(Word value, const Estimate& estimate, unsigned width) {
  return (value & estimate.zeros) == 0 && (~value & estimate.ones) == 0 &&
         ((value - estimate.range.low) & maskOf(width)) <= estimate.range.span;
}

void compareOnSample(Oracle& oracle, Expressions& family) {
  const Model model = family.sample();
  const z3::model theirs = oracle.modelOf(model, family.variables());
  for (const auto& [term, expected] : family.all()) {
    const llvm::APInt value = Oracle::valueOf(theirs, expected);
    if (oracle.evaluator.bits(model, term) != value)
      FAIL(expected << "\nbecame " << oracle.translate(term) << "\nwhich differs for " << theirs);
    if (!term->isWide() && !obeys(value.getZExtValue(), term->estimate, term->width))
      FAIL(expected << "\nleaves its estimate for " << theirs);
  }
}

using Members = std::bitset<256>;

Members membersOf(Range range, unsigned width) {
  Members members;
  for (Word step = 0; step <= range.span; ++step) members.set((range.low + step) & maskOf(width));
  return members;
}

Members membersOf(const ByteSet& set) {
  Members members;
  for (Word value = 0; value < members.size(); ++value) members[value] = set.contains(value);
  return members;
}

void checkBounds(Range range, unsigned width) {
  std::vector<Word> values;
  std::vector<std::int64_t> signedValues;
  for (Word value = 0; value <= maskOf(width); ++value) {
    REQUIRE(range.contains(value, width) == membersOf(range, width)[value]);
    if (!range.contains(value, width)) continue;
    values.push_back(value);
    signedValues.push_back(
        static_cast<std::int64_t>(value < signBitOf(width) ? value : value - (1 << width)));
  }
  REQUIRE(range.minimum(width) == values.front());
  REQUIRE(range.maximum(width) == values.back());
  REQUIRE(range.signedMinimum(width) == std::ranges::min(signedValues));
  REQUIRE(range.signedMaximum(width) == std::ranges::max(signedValues));
  if (!range.isFull(width))
    REQUIRE((membersOf(range, width) ^ membersOf(range.complement(width), width)).count() == 1U << width);
}

void checkPair(Range a, Range b, unsigned width) {
  const Members first = membersOf(a, width);
  const Members second = membersOf(b, width);
  const Members both = first & second;
  REQUIRE(a.contains(b, width) == (both == second));
  REQUIRE(a.meets(b, width) == both.any());
  REQUIRE(((first | second) & ~membersOf(hull(a, b, width), width)).none());
  const auto shared = intersect(a, b, width);
  REQUIRE(shared.has_value() == both.any());
  if (!shared) return;
  REQUIRE((both & ~membersOf(shared->range, width)).none());
  REQUIRE(shared->exact == (both == membersOf(shared->range, width)));
}

} // namespace

TEST_CASE("Z3 proves narrow terms equal to their expressions, and inside their estimates") {
  Oracle oracle;
  Random random(Catch::rngSeed());
  for (unsigned round = 0; round < 250; ++round) {
    const Expressions family = familyOf(
        oracle, random, random.among<Expressions::Options>({{2, 4}, {2, 4}, {3, 5}, {3, 6}, {2, 3}}));
    const auto isWrong = [&](const Expression& each) {
      return oracle.translate(each.term) != each.expected ||
             !oracle.obeys(each.expected, each.term->estimate);
    };
    z3::expr_vector faults(oracle.context);
    for (const Expression& each : family.all()) faults.push_back(isWrong(each));
    if (!oracle.isSatisfiable(z3::mk_or(faults))) continue;
    for (const Expression& each : family.all())
      if (oracle.isSatisfiable(isWrong(each)))
        FAIL(each.expected << "\nbecame " << oracle.translate(each.term));
  }
  SUCCEED();
}

TEST_CASE("Terms of any width evaluate as Z3 evaluates their expressions") {
  Oracle oracle;
  Random random(Catch::rngSeed());
  const auto options = GENERATE(values<Expressions::Options>(
      {{2, 4}, {4, 8}, {8, 16}, {8, 32}, {32, 64}, {8, 32, true}, {32, 64, true}, {64, 128}, {8, 80}}));
  for (unsigned round = 0; round < 150; ++round) {
    Expressions family = familyOf(oracle, random, options);
    for (unsigned sample = 0; sample < 4; ++sample) compareOnSample(oracle, family);
  }
  SUCCEED();
}

TEST_CASE("Substitution agrees with Z3's") {
  Oracle oracle;
  Random random(Catch::rngSeed());
  Substituter substituter(oracle.terms, oracle.watchdog);
  for (unsigned round = 0; round < 200; ++round) {
    Expressions family =
        familyOf(oracle, random, random.among<Expressions::Options>({{4, 8}, {8, 16}, {64, 128}}));
    const Expression variable = random.among(family.variables());
    const Expression value = random.among(family.all());
    if (variable.term->width != value.term->width) continue;
    z3::expr_vector from(oracle.context);
    z3::expr_vector to(oracle.context);
    from.push_back(variable.expected);
    to.push_back(value.expected);
    const Model model = family.sample();
    const z3::model theirs = oracle.modelOf(model, family.variables());
    substituter.reset();
    for (Expression each : family.all()) {
      const Term result = substituter.apply(
          each.term, [&](Term part) { return part == variable.term ? value.term : nullptr; });
      REQUIRE(oracle.evaluator.bits(model, result) ==
              Oracle::valueOf(theirs, each.expected.substitute(from, to)));
    }
  }
}

TEST_CASE("A term too deep for the stack is evaluated") {
  constexpr Word turns = 100'000;
  Oracle oracle;
  const Term x = oracle.terms.variable(InputRole, 0, 64);
  const Term y = oracle.terms.variable(InputRole, 1, 64);
  Model model;
  model.set(x, 3);
  model.set(y, 5);
  Term term = x;
  Word expected = 3;
  for (Word turn = 0; turn < turns; ++turn) {
    term = oracle.terms.bitXor(oracle.terms.mul(term, y), x);
    expected = (expected * 5) ^ 3;
  }
  REQUIRE(oracle.evaluator.word(model, term) == expected);
}

TEST_CASE("Every range of three bits behaves as the set of its members") {
  constexpr unsigned width = 3;
  for (Word first = 0; first < 64; ++first) {
    checkBounds({first / 8, first % 8}, width);
    for (Word second = 0; second < 64; ++second)
      checkPair({first / 8, first % 8}, {second / 8, second % 8}, width);
  }
}

TEST_CASE("A set of bytes behaves as the set of its members") {
  Random random(Catch::rngSeed());
  for (unsigned round = 0; round < 300; ++round) {
    const Range a{random.word(8), random.word(8)};
    const Range b{random.word(8), random.word(8)};
    const bool unites = random.oneIn(2);
    const ByteSet set = unites ? ByteSet::of(a) | ByteSet::of(b) : ByteSet::of(a) & ~ByteSet::of(b);
    const Members members = unites ? membersOf(a, 8) | membersOf(b, 8) : membersOf(a, 8) & ~membersOf(b, 8);
    REQUIRE(membersOf(set) == members);
    REQUIRE(set.empty() == members.none());
    REQUIRE(set.isSubsetOf(ByteSet::of(a)) == (members & ~membersOf(a, 8)).none());
    if (set.empty()) continue;

    Members inRuns;
    for (const Range run : set.runs()) inRuns |= membersOf(run, 8);
    REQUIRE(inRuns == members);
    REQUIRE(set.bounds() == Range::between(set.runs().front().low, set.runs().back().last(8), 8));
    const Word start = random.word(8);
    Word next = start;
    while (!members[next]) next = (next + 1) % members.size();
    REQUIRE(set.firstFrom(start) == next);
  }
}
