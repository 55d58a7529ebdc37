#include "check_request.h"
#include "commands.h"
#include "console.h"
#include "output_files.h"
#include "reporter.h"

#include <summbv/witness.h>

namespace summbv::tool {
namespace {

CheckReport runJob(const CheckRequest& request, bool printsAsItGoes) {
  ProgressLine progress(request.common.debug);
  Check job = request.job;
  job.limits.progress = progress.callback();
  if (printsAsItGoes)
    job.onFinding = [&](const Violation& finding) {
      progress.erase();
      print(stdout, toText(finding, styleOf(stdout)) + "\n");
      std::fflush(stdout);
    };
  return check(job);
}

/// The findings come first, each with a file that describes it, as in KLEE.
void writeTests(const CheckRequest& request, const CheckReport& report) {
  std::size_t number = 0;
  for (const Violation& finding : report.findings) {
    writeWhole(request.testFile(++number),
               toKTest(request.job, {finding.input, finding.trace.values, !finding.entry.empty()}));
    writeWhole(request.testFile(number, std::string(name(finding.kind)) + ".err"), toText(finding));
  }
  for (const TestCase& test : report.tests)
    writeWhole(request.testFile(++number), toKTest(request.job, test));
}

void writeFiles(const CheckRequest& request, const CheckReport& report, const std::string& json) {
  if (request.emitTest)
    writeIfAny(*request.emitTest, [&] {
      if (report.findings.empty()) throw Error("there is no finding to reproduce");
      return reproducer(request.job, report, report.findings.front());
    });
  if (request.witnessFile)
    writeIfAny(*request.witnessFile, [&] {
      if (report.findings.empty()) throw Error("there is no finding to witness");
      return toWitness(request.job, report, report.findings.front(), witnessFormatOf(*request.witnessFile));
    });
  if (request.testFolder) writeTests(request, report);
  if (request.coverageFile) writeWhole(*request.coverageFile, toLcov(report.coverage));
  request.common.writeJson(json, request.resultFile());
}

/// What is left to say when the findings have been printed.
std::string lastWords(const CheckReport& report, std::span<const Replay> replays) {
  std::string text;
  for (std::size_t i = 0; i < replays.size(); ++i) {
    const SourceLocation& where = report.findings[i].where;
    text +=
        printable(where.file) + ":" + std::to_string(where.line) + ":" + toText(replays[i], styleOf(stdout));
  }
  return text + resultToText(report, styleOf(stdout));
}

} // namespace

ExitStatus runCheck(std::span<const std::string> words) {
  CheckRequest request = parseCheckRequest(words);
  checkOutputs(request);
  checkExpectation(request.common, {"true", "false", "unknown"});
  if (request.witnessFile) witnessFormatOf(*request.witnessFile);
  request.job.property = request.property();

  request.job.limits.stop = stopOnSignals();
  Reporter reporter(request.common);
  reporter.prepare(request.job);
  bool printsJson = request.common.jsonOnStandardOutput() || request.isForMap2Check;
  bool printsAsItGoes = request.job.keepGoing && !printsJson;
  CheckReport report = runJob(request, printsAsItGoes);
  checkOutputs(request);
  std::vector<Replay> replays;
  if (request.replay)
    for (const Violation& finding : report.findings) replays.push_back(replay(request.job, report, finding));

  // Files first: a reader that closes our standard output early must not cost the result.
  std::string json = request.isForMap2Check ? toMap2Check(report) : toJson(report, replays);
  writeFiles(request, report, json);
  const auto standing = reporter.conclude([&] { return toRecord(request.job, report, replays); });
  print(stdout, printsJson       ? json
                : printsAsItGoes ? lastWords(report, replays)
                                 : toText(report, styleOf(stdout), replays));
  std::fflush(stdout);
  if (request.common.printsStatistics()) print(stderr, toText(report.statistics));
  return standing ? statusOf(*standing) : statusOf(report.result);
}

} // namespace summbv::tool
