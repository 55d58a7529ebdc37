// Generated pairs of a function and a summary: summbv's verdict is the native oracle's.
#include "grammar.h"
#include "oracle.h"

#include <catch2/catch.hpp>

#include <algorithm>

using namespace trust;
using summbv::Verdict;

namespace {

constexpr int pairCount = 140;
constexpr int bufferSize = 3;

// Both sides have the same text, and differ in what its macros mean. A read or a division is a statement of
// its own, so that the native compiler cannot drop it. The index 3 is out of bounds.
std::map<char, Rule> rules() {
  return {
      {'V', {{"x", "y"}}},
      {'E',
       {{"x", "y", "(unsigned)a", "(unsigned)b", "(unsigned)p[0]", "(unsigned)p[2]", "1U", "3U"},
        {"($E + $E)", "($E - $E)", "($E ^ $E)", "($E & $E)", "($E * 3)", "($E >> 1)",
         "(unsigned)(signed char)$E"}}},
      {'C', {{"($E < $E)", "($E == $E)", "($E != $E)", "((int)$E <= (int)$E)", "($E & 1)"}}},
      {'I', {{"$E % 3", "$E & 1", "$E % 3", "$E & 3"}}},
      {'S',
       {{"$V = $E;", "$V += $E;", "p[1] = $E;", "SET_IF($C, $V, $E);"},
        {"$V = p[$I];", "p[$I] = $E;", "$V = $E / ($V & 3);", "SET_IF($C, $V, $E);", "WRITE_IF($C, $I, $E);",
         "READ_IF($C, $V, $I);", "if ($C) { $S } else { $S }", "if ($C && $C) return $E;",
         "for (unsigned i = 0, n = $E % 3; i < n; i++) { $V += p[i]; $S }",
         "for (unsigned i = 0; p[i] != 0 && i < 2; i++) { $S }"}}},
      // Fresh variables stay out of loops, so that the oracle has few values to go through.
      {'F', {{"", "SET_SMALL($V, $E);", "SET_BIT($V, $E);"}}},
      {'T',
       {{"", "ONLY_IF($C);", "if ($C) { ONLY_IF($C); }", "BLUR(1, $V);", "BLUR($C, p[1]);",
         "BLUR(1, $V); ONLY_IF($C);", "if ($C) { REQUIRE($C | $C); }", "if ($C) { $V = EITHER($E, $E); }",
         "WRITE_IF(EITHER($C, $C), $I, $E);"}}},
  };
}

std::vector<Pair> generatePairs() {
  Grammar grammar(rules(), 1);
  const Domain scalar{.values = {0, 1, 2, 255}};
  std::vector<Pair> pairs;
  for (int i = 0; i < pairCount; ++i) {
    const std::string text =
        grammar.expand("unsigned f(unsigned char* p, unsigned char a, unsigned char b) {\n"
                       "  unsigned x = a, y = b;\n  $S\n  $F\n  $S\n  $T\n  $S\n"
                       "  return x + 2 * y;\n}\n",
                       3);
    pairs.push_back({"f",
                     "#include \"plain_idioms.h\"\n" + text,
                     "#include \"reflective_idioms.h\"\n" + text,
                     {{bufferSize, false, {0, 1, 200}}, scalar, scalar}});
  }
  return pairs;
}

std::string isAmong(const std::string& name, const Domain& domain) {
  std::string condition = "0";
  for (long value : domain.values) condition += " | (" + name + " == " + std::to_string(value) + ")";
  return condition;
}

summbv::Bounds boundsOf(const Pair& pair) {
  summbv::Bounds bounds{.arraySize = bufferSize};
  for (int i = 0; i < bufferSize; ++i)
    bounds.assumptions.push_back(isAmong("p[" + std::to_string(i) + "]", pair.domains[0]));
  bounds.assumptions.push_back(isAmong("a", pair.domains[1]));
  bounds.assumptions.push_back(isAmong("b", pair.domains[2]));
  return bounds;
}

void checkAgainst(const Relation& relation, const summbv::Validation& job) {
  if (!relation.defined) {
    CHECK_THROWS_AS(summbv::validate(job), summbv::Error);
    return;
  }
  const summbv::Report report = summbv::validate(job);
  INFO(report.reason);
  CHECK(report.verdict == relation.verdict());
  CHECK(report.findings.empty() == !relation.faults);
  CHECK(report.extra.has_value() == (relation.extra || relation.faults));
  if (!relation.faults) CHECK(report.missing.has_value() == relation.missing);
}

} // namespace

TEST_CASE("summbv agrees with the native oracle on generated pairs") {
  const Workspace workspace;
  const std::vector<Pair> pairs = generatePairs();
  const std::vector<Relation> relations = relateNatively(workspace, pairs);

  for (Verdict verdict : {Verdict::Exact, Verdict::Under, Verdict::Over, Verdict::Neither})
    REQUIRE(std::ranges::count(relations, verdict, &Relation::verdict) >= pairCount / 10);
  REQUIRE(std::ranges::any_of(relations, &Relation::faults));
  REQUIRE(std::ranges::none_of(relations, &Relation::diverges));

  for (std::size_t i = 0; i < pairs.size(); ++i) {
    INFO("pair " << i << ":\n" << pairs[i].summary);
    summbv::Validation job = validationOf(workspace, pairs[i]);
    job.bounds = boundsOf(pairs[i]);
    if (i % 2 != 0) job.compile.dataModel = summbv::DataModel::ILP32;
    checkAgainst(relations[i], job);
  }
}
