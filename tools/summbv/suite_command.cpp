#include "commands.h"
#include "console.h"
#include "output_files.h"
#include "reporter.h"
#include "suite_jobs.h"

#include <utility>

namespace summbv::tool {
namespace {

SuiteReport mergeResults(const SuiteRequest& request) {
  checkOutputs(request, request.paths);
  std::vector<SuiteReport> parts;
  std::ranges::transform(request.paths, std::back_inserter(parts), readSuiteReport);
  return merge(std::move(parts));
}

void printJobs(std::FILE* stream, const Suite& suite) {
  for (const SuiteJob* job : jobsOfShard(suite))
    print(stream, printable(job->name) + "\t" +
                      (job->refusal ? "# " + printable(job->refusal->what()) : invocationOf(*job)) + "\n");
}

std::string progressText(const SuiteProgress& progress) {
  std::string text = std::to_string(progress.done) + " of " + std::to_string(progress.jobs) + " jobs done";
  if (progress.troubled > 0) text += ", " + std::to_string(progress.troubled) + " not passed";
  text += ", " + std::to_string(static_cast<std::uint64_t>(progress.elapsed.count())) + " s";
  return progress.running.empty() ? text : text + "; running " + progress.running;
}

SuiteReport runJobs(SuiteRequest& request) {
  Suite& suite = request.suite;
  std::vector<std::filesystem::path> inputs;
  for (const SuiteJob& job : suite.jobs) append(inputs, job.inputs);
  checkOutputs(request, std::move(inputs));
  if (request.common.debug) printJobs(stderr, suite);

  ProgressLine line(false);
  suite.program = std::filesystem::read_symlink("/proc/self/exe");
  suite.stop = stopOnSignals();
  if (!request.isQuiet)
    suite.progress = [&](const SuiteProgress& progress) {
      line.say(progressText(progress), progress.elapsed);
    };
  SuiteReport results = summbv::runSuite(suite);
  std::vector<std::filesystem::path> read;
  for (const auto& [file, state] : std::exchange(results.files, {})) read.emplace_back(file);
  checkOutputs(request, std::move(read));
  return results;
}

} // namespace

ExitStatus runSuite(std::span<const std::string> words) {
  using Action = SuiteRequest::Action;
  SuiteRequest request = parseSuiteRequest(words);
  if (request.action != Action::Merge) request.suite.jobs = findJobs(request);
  if (request.action == Action::List) {
    printJobs(stdout, request.suite);
    return ExitStatus::Holds;
  }
  const SuiteReport results = request.action == Action::Merge ? mergeResults(request) : runJobs(request);

  // Files first: a reader that closes our standard output early must not cost the result.
  const CommonRequest& common = request.common;
  const std::string json = common.json || common.results ? toJson(results) : "";
  writeReports(common.reports, results);
  common.writeJson(json, request.resultFile());
  print(stdout, common.jsonOnStandardOutput() ? json : toText(results, styleOf(stdout), request.isQuiet));
  return statusOf(standingOf(results.records));
}

} // namespace summbv::tool
