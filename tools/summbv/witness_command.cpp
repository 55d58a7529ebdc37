#include "commands.h"
#include "console.h"
#include "output_files.h"
#include "reporter.h"
#include "witness_request.h"

namespace summbv::tool {
namespace {

/// No kinds: the witness's own.
Property propertyOf(const WitnessRequest& request) {
  Property property = request.check.property();
  if (request.errorFunction.empty()) return property;
  if (property.kinds.empty()) property.kinds = {FindingKind::ReachError};
  property.errorFunction = request.errorFunction;
  return property;
}

WitnessReport runJob(const WitnessRequest& request, Reporter& reporter) {
  ProgressLine progress(request.check.common.debug);
  WitnessCheck job{request.witness, request.check.job, request.trace};
  job.program.limits.stop = stopOnSignals();
  job.program.limits.progress = progress.callback();
  reporter.prepare(job.program);
  return checkWitness(job);
}

WitnessStatus answer(const WitnessRequest& request) {
  const CommonRequest& common = request.check.common;
  Reporter reporter(common);
  const WitnessReport report = runJob(request, reporter);
  checkOutputs(request);
  const std::vector<Violation>& findings = report.search.findings;
  std::vector<Replay> replays;
  if (request.check.replay && !findings.empty())
    replays.push_back(replay(report.program, report.search, findings.front()));
  if (request.check.emitTest)
    writeIfAny(*request.check.emitTest, [&] {
      if (findings.empty()) throw Error("the witness is not confirmed");
      return reproducer(report.program, report.search, findings.front());
    });

  const std::string json = common.json || common.results ? toJson(report, replays) : "";
  common.writeJson(json, request.resultFile());
  const auto standing = reporter.conclude([&] { return toRecord(report, replays); });
  print(stdout, common.jsonOnStandardOutput() ? json : toText(report, styleOf(stdout), replays));
  if (common.printsStatistics()) print(stderr, toText(report.search.statistics));
  if (standing && standing != Standing::Unknown) return static_cast<WitnessStatus>(statusOf(*standing));
  return statusOf(report.cause);
}

WitnessStatus runRequest(std::span<const std::string> words) {
  std::optional<std::filesystem::path> witness;
  try {
    WitnessRequest request = parseWitnessRequest(words);
    checkExpectation(request.check.common, {"confirmed", "refuted", "unknown"});
    request.check.job.property = propertyOf(request);
    witness = request.witness;
    return answer(request);
  } catch (const Error& error) {
    print(stderr, toText(error, styleOf(stderr)));
    if (!witness) return WitnessStatus::BadArguments;
    return error.where().file == *witness ? WitnessStatus::BadWitness : WitnessStatus::Unknown;
  } catch (const std::exception& error) {
    reportInternalError(error);
    return WitnessStatus::Unknown;
  }
}

} // namespace

ExitStatus runWitness(std::span<const std::string> words) {
  return static_cast<ExitStatus>(runRequest(words));
}

} // namespace summbv::tool
