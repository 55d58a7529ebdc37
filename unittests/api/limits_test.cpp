// Limits, progress and threads, at both levels of the API.
#include <summbv/executor.h>
#include <summbv/validate.h>

#include <catch2/catch.hpp>

#include <future>

using namespace summbv;
using namespace std::chrono_literals;
using Catch::Contains;

namespace {

Report compare(const std::string& function, const std::string& summary, const Limits& limits = {}) {
  return validate(
      {.function = {SUMMBV_SUBJECTS, function}, .summary = {SUMMBV_SUBJECTS, summary}, .limits = limits});
}

std::string whyValidationStops(const std::string& summary, const Limits& limits) {
  const Report report = compare("zero", summary, limits);
  CHECK(report.verdict == Verdict::Unknown);
  return report.reason;
}

std::string whyRunStops(const std::string& function, const Limits& limits) {
  Executor executor(compile({SUMMBV_SUBJECTS}), limits);
  const RunResult run = executor.run(function, {executor.variable(32)}, [](const Path&) {});
  CHECK_FALSE(run.isComplete);
  return run.reason;
}

} // namespace

TEST_CASE("A limit stops a job at either level, and is named") {
  const auto whyItStops = GENERATE(&whyValidationStops, &whyRunStops);

  SECTION("time") { CHECK_THAT(whyItStops("spins", {.timeout = 700ms}), Contains("time-out")); }
  SECTION("memory") {
    CHECK_THAT(whyItStops("hoards", {.maxMemory = 32 << 20}), Contains("memory cap of 32 MB"));
  }
  SECTION("a stop token, set from the progress callback") {
    std::stop_source source;
    std::vector<Progress> reports;
    const auto progress = [&](const Progress& now) {
      reports.push_back(now);
      if (reports.size() == 3) source.request_stop();
    };
    CHECK_THAT(whyItStops("spins", {.stop = source.get_token(), .progress = progress}),
               Contains("interrupted"));
    REQUIRE(reports.size() == 3);
    CHECK(reports[1].elapsed < reports[2].elapsed);
    CHECK_FALSE(reports[2].phase.empty());
  }
}

TEST_CASE("A job that is stopped before it starts does nothing") {
  std::stop_source source;
  source.request_stop();
  const Limits limits{.stop = source.get_token()};
  CHECK(compare("zero", "zero", limits).verdict == Verdict::Unknown);
  CHECK_THROWS_WITH(whyRunStops("zero", limits), "interrupted");
}

TEST_CASE("A limit that a visitor's questions meet ends the run") {
  std::stop_source source;
  Executor executor(compile({SUMMBV_SUBJECTS}), {.stop = source.get_token()});
  const Value number = executor.variable(32);
  const RunResult run = executor.run("zero", {number}, [&](const Path& path) {
    source.request_stop();
    for (std::uint64_t guess = 0; guess < 1'000'000; ++guess) path.where(number.equals(guess));
  });
  CHECK_FALSE(run.isComplete);
  CHECK(run.reason == "interrupted");
}

TEST_CASE("A counterexample is found although other paths never end") {
  const Report report = compare("zero", "wrong_or_spins");
  CHECK(report.verdict == Verdict::Neither);
  REQUIRE(report.extra);
  CHECK(report.extra->input.arguments.at(0).text == "4");
}

TEST_CASE("Two validations run at once") {
  for (unsigned round = 0; round < 3; ++round) {
    auto other = std::async(std::launch::async,
                            [] { return compare("length", "library_length", {.crossCheck = true}); });
    CHECK(compare("length", "short_length", {.crossCheck = true}).verdict == Verdict::Neither);
    CHECK(other.get().verdict == Verdict::Exact);
  }
}

TEST_CASE("Two executors share a program") {
  const Program program = compile({SUMMBV_SUBJECTS});
  const auto canFill = [&](std::uint64_t size) {
    Executor executor(program);
    bool isFull = false;
    executor.run("library_length", {executor.string("text", size)},
                 [&](const Path& path) { isFull |= path.where(path.result()->equals(20)).has_value(); });
    return isFull;
  };
  auto other = std::async(std::launch::async, canFill, 21);
  CHECK_FALSE(canFill(20));
  CHECK(other.get());
}
