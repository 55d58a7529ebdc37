// Small changes to every shipped summary: none that the native oracle tells from the function passes as
// Exact.
#include "oracle.h"

#include <catch2/catch.hpp>

#include <algorithm>
#include <random>
#include <regex>

using namespace trust;
using summbv::Verdict;

namespace {

constexpr std::size_t mutantsOfEach = 10;

/// A regular expression, and what takes the place of one of its matches. Each keeps the source valid C.
const std::vector<std::pair<std::regex, std::string>>& mutations() {
  static const std::vector<std::pair<std::regex, std::string>> all = [] {
    const std::vector<std::pair<std::string, std::string>> texts = {
        {"_EQ_", "_NEQ_"},       {"_NEQ_", "_EQ_"},
        {"_ULT_", "_ULE_"},      {"_LE_", "_LT_"},
        {"_GE_", "_GT_"},        {"_LT_", "_ULT_"},
        {"_AND_", "_OR_"},       {"_OR_", "_AND_"},
        {"_NOT_", ""},           {"\\btrue\\b", "false"},
        {"\\bfalse\\b", "true"}, {"\\b0U?\\b", "1"},
        {"\\b1\\b", "2"},        {" \\+ 1\\b", ""},
        {" \\+ ", " - "},        {" - ", " + "},
        {"\\b32\\b", "16"},      {"\\bunsigned char", "signed char"},
        {"\\(char\\)", ""},      {"\\b(copying|inside|more|tied)(?=\\))", "true"},
        {"\\[i\\]", "[0]"}};
    return std::vector<std::pair<std::regex, std::string>>(texts.begin(), texts.end());
  }();
  return all;
}

std::vector<Pair> shippedPairs() {
  std::vector<Pair> pairs;
  for (const auto& entry : std::filesystem::directory_iterator(SUMMBV_SUMMARIES)) {
    const std::string name = entry.path().filename();
    if (!exists(entry.path() / "concrete.c")) continue;
    const std::string source = readFile(entry.path() / (name + ".c"));
    pairs.push_back(libcPair(name, std::regex_replace(source, std::regex("//.*"), "")));
  }
  std::ranges::sort(pairs, {}, &Pair::name);
  return pairs;
}

std::vector<Pair> mutantsOf(const Pair& pair, std::mt19937& random) {
  std::vector<Pair> mutants;
  for (const auto& [pattern, replacement] : mutations()) {
    for (std::sregex_iterator match(pair.summary.begin(), pair.summary.end(), pattern), end; match != end;
         ++match) {
      mutants.push_back(pair);
      mutants.back().summary.replace(match->position(), match->length(), replacement);
    }
  }
  std::ranges::shuffle(mutants, random);
  mutants.resize(std::min(mutants.size(), mutantsOfEach));
  return mutants;
}

void checkRefuted(const Workspace& workspace, const Pair& mutant, const Relation& relation) {
  summbv::Validation job = validationOf(workspace, mutant);
  job.bounds.arraySize = libcBufferSize;
  if (mutant.function.find("size_t n)") != std::string::npos) {
    job.bounds.maxValue = libcLargestCount;
    job.bounds.maxNames = {"n"};
  }
  // Running out of time is a right answer for these, so they need not be given much.
  if (relation.diverges) job.limits.timeout = std::chrono::milliseconds(200);
  const summbv::Report report = summbv::validate(job);
  INFO(mutant.summary << report.reason);
  CHECK(report.verdict != Verdict::Exact);
  if (report.verdict == Verdict::Unknown)
    CHECK(relation.diverges);
  else
    CHECK((report.missing || report.extra));
}

} // namespace

TEST_CASE("the native oracle finds every shipped summary exact") {
  const std::vector<Pair> pairs = shippedPairs();
  REQUIRE(pairs.size() >= 25);
  const std::vector<Relation> relations = relateNatively(Workspace(), pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    INFO(pairs[i].name);
    CHECK(relations[i].defined);
    CHECK(relations[i].verdict() == Verdict::Exact);
  }
}

TEST_CASE("every mutant that differs natively is refuted") {
  const Workspace workspace;
  std::mt19937 random(1);
  const std::vector<Pair> shipped = shippedPairs();
  std::vector<Pair> mutants;
  for (const Pair& pair : shipped) std::ranges::move(mutantsOf(pair, random), std::back_inserter(mutants));
  const std::vector<Relation> relations = relateNatively(workspace, mutants);

  std::map<std::string, int> differing;
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    if (relations[i].verdict() == Verdict::Exact) continue;
    ++differing[mutants[i].name];
    checkRefuted(workspace, mutants[i], relations[i]);
  }
  CHECK(differing.size() == shipped.size());
}
