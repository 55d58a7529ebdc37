#include "commands.h"
#include "console.h"
#include "output_files.h"
#include "reporter.h"
#include "validate_request.h"

#include <sstream>

namespace summbv::tool {
namespace {

std::vector<TestResult> runTests(const ValidateRequest& request) {
  ProgressLine progress(request.common.debug);
  Validation job = request.job;
  job.limits.progress = progress.callback();
  std::vector<TestResult> tests;
  for (Report& report : validate(job, request.inputs.tests()))
    tests.push_back({request.jobName() + "_" + std::to_string(tests.size() + 1), std::move(report)});
  return tests;
}

void replayExamples(const Validation& job, TestResult& test) {
  const Report& report = test.report;
  if (report.missing) test.missingReplay = replay(job, report, *report.missing);
  if (report.extra) test.extraReplay = replay(job, report, *report.extra);
  for (const Finding& finding : report.undefined)
    test.undefinedReplays.push_back(replay(job, report, finding));
}

/// Of the first counterexample, or else the first input that was left out.
std::string firstReproducer(const Validation& job, const std::vector<TestResult>& tests) {
  for (const TestResult& test : tests) {
    const Report& report = test.report;
    if (const auto& example = report.missing ? report.missing : report.extra)
      return reproducer(job, report, *example);
  }
  for (const TestResult& test : tests)
    if (!test.report.undefined.empty()) return reproducer(job, test.report, test.report.undefined.front());
  throw Error("there is no example to reproduce");
}

void writeFiles(const ValidateRequest& request, const std::vector<TestResult>& tests,
                const std::string& json) {
  if (request.emitTest) writeIfAny(*request.emitTest, [&] { return firstReproducer(request.job, tests); });
  if (auto file = request.jobFile()) writeWhole(*file, request.savedJob);
  if (auto file = request.statisticsFile()) writeWhole(*file, statisticsToJson(request.jobName(), tests));
  request.common.writeJson(json, request.resultFile());
}

std::string_view expectedName(Verdict verdict) {
  return std::ranges::find(expectedVerdicts, verdict, &std::pair<std::string_view, Verdict>::second)->first;
}

std::vector<Record> recordsOf(const ValidateRequest& request, const std::vector<TestResult>& tests) {
  std::vector<Record> records;
  for (const TestResult& test : tests) {
    Record& record = records.emplace_back(toRecord(test));
    const FunctionSource& summary = test.report.summary;
    record.name = (summary.file.empty() ? summary.name : summary.file.string()) +
                  (tests.size() > 1 ? " #" + std::to_string(records.size()) : "");
    if (!request.expected) continue;
    record.expected = expectedName(*request.expected);
    if (const ExitStatus status = statusOf(test.report, request.expected); status != ExitStatus::Unknown)
      record.standing = status == ExitStatus::Holds ? Standing::Passed : Standing::Failed;
  }
  return records;
}

std::string missOf(const ValidateRequest& request) {
  const Verdict expected = *request.expected;
  if (expected == Verdict::Neither || expected == Verdict::Unknown)
    return "the verdict is not '" + std::string(expectedName(expected)) + "'";
  return (expected == Verdict::Exact ? "the summary is not " : "the summary is not an ") +
         std::string(name(expected, request.spelling));
}

ExitStatus conclude(const ValidateRequest& request, const std::vector<TestResult>& tests) {
  ExitStatus status = ExitStatus::Holds;
  for (const TestResult& test : tests) {
    status = combine(status, statusOf(test.report, request.expected));
    if (request.common.printsStatistics())
      print(stderr, printable(test.name) + ": " + toText(test.report.statistics));
    if (request.expected && misses(test.report, *request.expected))
      print(stderr, "summbv: " + printable(test.name) + " misses --expect: " + missOf(request) + "\n");
  }
  return status;
}

} // namespace

ExitStatus runValidate(std::span<const std::string> words) {
  ValidateRequest request = parseValidateRequest(words);
  checkOutputs(request);
  if (request.common.debug) {
    std::istringstream lines(request.savedJob);
    for (std::string line; std::getline(lines, line);)
      if (!line.starts_with("//")) print(stderr, "job: " + printable(line) + "\n");
  }

  request.job.limits.stop = stopOnSignals();
  Reporter reporter(request.common);
  reporter.prepare(request.job);
  std::vector<TestResult> tests = runTests(request);
  if (request.job.limits.stop.stop_requested() && request.expected == Verdict::Unknown)
    request.expected.reset();
  checkOutputs(request);
  if (request.replay)
    for (TestResult& test : tests) replayExamples(request.job, test);

  // Files first: a reader that closes our standard output early must not cost the result.
  std::string json = toJson(tests, {.ascii = request.ascii, .spelling = request.spelling});
  writeFiles(request, tests, json);
  if (reporter.isWanted()) reporter.write(recordsOf(request, tests));
  TextStyle style = styleOf(stdout);
  style.spelling = request.spelling;
  print(stdout, request.common.jsonOnStandardOutput() ? json : toText(tests, style));
  std::fflush(stdout);
  return conclude(request, tests);
}

} // namespace summbv::tool
