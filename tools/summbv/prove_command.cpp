#include "commands.h"
#include "console.h"
#include "output_files.h"
#include "prove_request.h"
#include "reporter.h"

#include <summbv/witness.h>

namespace summbv::tool {
namespace {

/// A task gives its files, and what the options leave open.
void takeTask(Prove& job, bool hasProperty) {
  const Task task = readTask(job.files.front());
  job.files = task.files;
  if (!job.compile.dataModel) job.compile.dataModel = task.dataModel;
  if (hasProperty) return;
  for (const std::filesystem::path& file : task.propertyFiles) {
    try {
      job.property = readProperty(file);
      if (job.property.isReachability()) return;
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a task may have others, such as termination
    }
  }
  throw Error("the task has no reachability property");
}

ProveReport proveOne(const ProveRequest& request, Prove job, Reporter& reporter) {
  reporter.prepare(job);
  ProgressLine progress(request.common.debug);
  job.limits.progress = progress.callback();
  return prove(job);
}

void writeJson(const ProveRequest& request, const std::string& json) {
  if (request.common.jsonOnStandardOutput())
    print(stdout, json);
  else if (request.common.json)
    writeWhole(*request.common.json, json);
}

void writeProofFiles(const ProveRequest& request, const ProveReport& report) {
  const auto finding = [&]() -> const Violation& {
    if (report.findings.empty()) throw Error("there is no counterexample");
    return report.findings.front();
  };
  if (request.clausesFile)
    emitTest(*request.clausesFile,
             [&] { return report.clauses.empty() ? throw Error("there are no clauses") : report.clauses; });
  if (request.emitTest)
    emitTest(*request.emitTest, [&] { return reproducer(report.program, report, finding()); });
  if (request.witnessFile)
    emitTest(*request.witnessFile, [&] {
      return toWitness(report.program, report, finding(), witnessFormatOf(*request.witnessFile));
    });
  if (const auto file = request.resultFile()) writeWhole(*file, toJson(report));
}

ExitStatus proveProgram(const ProveRequest& request) {
  Prove job = request.job;
  if (request.witnessFile) witnessFormatOf(*request.witnessFile);
  job.compile = request.common.compileOptionsFor(job.files);
  if (namesTask(job.files)) takeTask(job, request.propertyFile.has_value());
  std::vector<std::filesystem::path> sources = request.job.files;
  append(sources, job.files);
  checkOutputs(request, sources);
  Reporter reporter(request.common);
  const ProveReport report = proveOne(request, job, reporter);
  // Files first: a reader that closes our standard output early must not cost the result.
  writeProofFiles(request, report);
  const auto standing = reporter.conclude([&] { return toRecord(report); });
  writeJson(request, toJson(report));
  if (!request.common.jsonOnStandardOutput()) print(stdout, toText(report, styleOf(stdout)));
  std::fflush(stdout);
  if (request.common.printsStatistics()) print(stderr, toText(report.statistics));
  return standing ? statusOf(*standing) : statusOf(report.result);
}

std::vector<std::filesystem::path> programsBelow(const std::vector<std::filesystem::path>& folders) try {
  std::set<std::filesystem::path> files;
  for (const std::filesystem::path& folder : folders)
    for (const std::filesystem::directory_entry& entry :
         std::filesystem::recursive_directory_iterator(folder))
      if (entry.path().extension() == ".c" && entry.is_regular_file()) files.insert(entry.path());
  if (files.empty()) throw Error("there is no .c file below '" + folders.front().string() + "'");
  return {files.begin(), files.end()};
} catch (const std::filesystem::filesystem_error& error) {
  throw Error("cannot read '" + error.path1().string() + "': " + error.code().message());
}

ExitStatus proveFolders(const ProveRequest& request) {
  const std::vector<std::filesystem::path> files = programsBelow(request.folders);
  checkOutputs(request, files);
  const bool printsText = !request.common.jsonOnStandardOutput();
  std::vector<ProvedFile> proved;
  std::vector<Record> records;
  Reporter reporter(request.common);
  ExitStatus status = ExitStatus::Holds;
  for (const std::filesystem::path& file : files) {
    ProvedFile& one = proved.emplace_back(ProvedFile{file, {{.reason = "interrupted"}}});
    try {
      Prove job = request.job;
      job.files = {file};
      job.compile = request.common.compileOptionsFor(job.files);
      if (!job.limits.stop.stop_requested()) one.report = proveOne(request, std::move(job), reporter);
    } catch (const Error& error) {
      one.error = error;
    }
    Record& record = records.emplace_back(toRecord(one));
    if (!one.error && !request.common.expected.empty()) expect(record, request.common.expected);
    status = combine(status, statusOf(record.standing));
    if (printsText) print(stdout, toText(one, styleOf(stdout)));
    std::fflush(stdout);
  }
  writeWhole(*request.resultFile(), toLog(proved));
  reporter.write(std::move(records));
  writeJson(request, toJson(proved));
  if (printsText) print(stdout, toTally(proved));
  return status;
}

} // namespace

ExitStatus runProve(std::span<const std::string> words) {
  ProveRequest request = parseProveRequest(words);
  checkExpectation(request.common, {"true", "false", "unknown"});
  if (request.propertyFile) request.job.property = readProperty(*request.propertyFile);
  request.job.limits.stop = stopOnSignals();
  return request.folders.empty() ? proveProgram(request) : proveFolders(request);
}

} // namespace summbv::tool
