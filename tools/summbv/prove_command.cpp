#include "commands.h"
#include "console.h"
#include "output_files.h"
#include "prove_request.h"
#include "reporter.h"

#include <summbv/witness.h>

namespace summbv::tool {
namespace {

ProveReport proveOne(const ProveRequest& request, std::vector<std::filesystem::path> files,
                     Reporter& reporter) {
  Prove job = request.job;
  job.compile = request.common.compileOptionsFor(files);
  job.files = std::move(files);
  reporter.prepare(job);
  ProgressLine progress(request.common.debug);
  job.limits.progress = progress.callback();
  return prove(job);
}

void writeProofFiles(const ProveRequest& request, const ProveReport& report) {
  const auto finding = [&]() -> const Violation& {
    if (report.findings.empty()) throw Error("there is no counterexample");
    return report.findings.front();
  };
  if (request.clausesFile)
    writeIfAny(*request.clausesFile,
               [&] { return report.clauses.empty() ? throw Error("there are no clauses") : report.clauses; });
  if (request.emitTest)
    writeIfAny(*request.emitTest, [&] { return reproducer(report.program, report, finding()); });
  if (request.witnessFile)
    writeIfAny(*request.witnessFile, [&] {
      return toWitness(report.program, report, finding(), witnessFormatOf(*request.witnessFile));
    });
}

ExitStatus proveProgram(const ProveRequest& request) {
  if (request.witnessFile) witnessFormatOf(*request.witnessFile);
  checkOutputs(request, request.job.files);
  Reporter reporter(request.common);
  const ProveReport report = proveOne(request, request.job.files, reporter);
  checkOutputs(request, request.job.files);
  // Files first: a reader that closes our standard output early must not cost the result.
  writeProofFiles(request, report);
  const std::string json = toJson(report);
  request.common.writeJson(json, request.resultFile());
  const auto standing = reporter.conclude([&] { return toRecord(report); });
  print(stdout, request.common.jsonOnStandardOutput() ? json : toText(report, styleOf(stdout)));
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
      if (!request.job.limits.stop.stop_requested()) one.report = proveOne(request, {file}, reporter);
    } catch (const Error& error) {
      one.error = error;
    }
    Record& record = records.emplace_back(toRecord(one));
    if (!one.error && !request.common.expected.empty()) expect(record, request.common.expected);
    status = combine(status, statusOf(record.standing));
    if (printsText) print(stdout, toText(one, styleOf(stdout)));
    std::fflush(stdout);
  }
  checkOutputs(request, files);
  writeWhole(*request.resultFile(), toLog(proved));
  reporter.write(std::move(records));
  const std::string json = toJson(proved);
  request.common.writeJson(json, std::nullopt);
  print(stdout, printsText ? toTally(proved) : json);
  return status;
}

} // namespace

ExitStatus runProve(std::span<const std::string> words) {
  ProveRequest request = parseProveRequest(words);
  checkExpectation(request.common, {"true", "false", "unknown"});
  if (!request.propertyFiles.empty() || request.common.taskFile) request.job.property = request.property();
  request.job.limits.stop = stopOnSignals();
  return request.folders.empty() ? proveProgram(request) : proveFolders(request);
}

} // namespace summbv::tool
