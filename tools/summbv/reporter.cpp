#include "reporter.h"

#include "console.h"
#include "output_files.h"

namespace summbv::tool {

ExitStatus statusOf(Standing standing) {
  if (standing == Standing::Error) return ExitStatus::BadInput;
  if (standing == Standing::Failed) return ExitStatus::Refuted;
  return standing <= Standing::Pending ? ExitStatus::Unknown : ExitStatus::Holds;
}

ExitStatus statusOf(CheckResult result) {
  if (result == CheckResult::Unknown) return ExitStatus::Unknown;
  return result == CheckResult::True ? ExitStatus::Holds : ExitStatus::Refuted;
}

void writeReports(const ReportRequest& request, const SuiteReport& results) {
  if (request.junit) writeWhole(*request.junit, toJUnit(results.records));
  if (request.sarif) writeWhole(*request.sarif, toSarif(results.records));
  if (request.html) writeWhole(*request.html, toHtml(results.records));
  if (request.record) writeWhole(*request.record, toJson(results));
}

void checkExpectation(const CommonRequest& request, std::initializer_list<std::string_view> verdicts) {
  if (request.expected.empty() || std::ranges::count(verdicts, request.expected) > 0) return;
  try {
    propertyNamed({request.expected});
  } catch (const Error&) {
    std::string choices;
    for (const std::string_view verdict : verdicts) choices.append(verdict).append(", ");
    throw Error("--expect: '" + request.expected + "' is not one of " + choices +
                "or a kind of finding such as out-of-bounds");
  }
}

void Reporter::watch(CompileOptions& compile, const Limits& limits) {
  stop_ = limits.stop;
  if (!request_.reports.record) return;
  for (const std::filesystem::path& file : request_.compilersFiles->paths()) files_.note(file);
  compile.onFile = [this](const std::filesystem::path& file) {
    request_.compilersFiles->add(file);
    files_.note(file);
  };
}

void Reporter::prepare(Validation& job) {
  job.wantsPaths = isWanted();
  watch(job.compile, job.limits);
}

void Reporter::prepare(Check& job) {
  job.wantsPaths = isWanted();
  job.wantsCoverage |= request_.reports.html || request_.reports.record;
  watch(job.compile, job.limits);
}

void Reporter::prepare(Prove& job) {
  job.wantsPaths = isWanted();
  watch(job.compile, job.limits);
}

void Reporter::write(std::vector<Record> records) const {
  SuiteReport results{std::move(records)};
  for (const Record& record : results.records) results.seconds += record.seconds;
  // The files do not determine the result of a job that was interrupted.
  if (!stop_.stop_requested()) results.files = files_.states();
  writeReports(request_.reports, results);
}

std::optional<Standing> Reporter::conclude(const std::function<Record()>& makeRecord) const {
  if (!isWanted() && request_.expected.empty()) return std::nullopt;
  Record record = makeRecord();
  // An interrupted job has no verdict, so it meets no expectation.
  if (!request_.expected.empty() && !(stop_.stop_requested() && request_.expected == "unknown"))
    expect(record, request_.expected);
  write({record});
  if (!request_.expected.empty() && record.standing == Standing::Failed)
    print(stderr, "summbv: the result misses --expect " + printable(request_.expected) + "\n");
  return request_.expected.empty() ? std::nullopt : std::optional(record.standing);
}

} // namespace summbv::tool
