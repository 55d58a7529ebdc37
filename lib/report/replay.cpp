#include "files/extensions.h"
#include "report/harness.h"
#include "report/reproducer.h"

#include <summbv/replay.h>

namespace summbv {
namespace {

using namespace report;
using Result = Replay::Result;

Replay judge(const ProcessResult& run, const Outcome* expected) {
  if (auto finding = sanitizerFinding(run.errors))
    return {expected ? Result::Disagrees : Result::Agrees, *finding};
  if (auto what = after(run.errors, differsMark)) return {Result::Disagrees, *what};
  if (run.status == 0 && after(run.errors, agreesMark)) return {Result::Agrees, ""};
  return {Result::NotRun, "the program ended with status " + std::to_string(run.status) + " and no answer"};
}

Replay replayCall(const Validation& job, const Report& report, const Input& input, const Outcome* expected,
                  std::chrono::duration<double> timeout) {
  try {
    Reproducer reproducer(job, report);
    Replay replayed =
        judge(buildAndRun(reproducer.source(input, expected), reproducer.buildCommands(installedCompiler()),
                          timeout, job.limits.stop),
              expected);
    if (replayed.result == Result::Disagrees && job.mallocMayFail)
      return {Result::NotRun, "the example may need malloc to fail, and natively it does not"};
    return replayed;
  } catch (const Error& error) {
    return {Result::NotRun, error.what()};
  }
}

} // namespace

Replay replay(const Validation& job, const Report& report, const Counterexample& example,
              std::chrono::duration<double> timeout) {
  return replayCall(job, report, example.input, &example.function, timeout);
}

Replay replay(const Validation& job, const Report& report, const Finding& undefined,
              std::chrono::duration<double> timeout) {
  if (undefined.kind == FindingKind::Uninitialised)
    return {Result::NotRun, "these sanitizers do not see uninitialised memory"};
  Replay replayed = replayCall(job, report, undefined.input, nullptr, timeout);
  if (replayed.result == Result::Disagrees && undefined.kind == FindingKind::OutOfBounds &&
      (job.allowOverread || isBitcode(report.function.file)))
    return {Result::NotRun, "the native build does not check this function's accesses"};
  return replayed;
}

} // namespace summbv
