#include "suite/worker.h"

#include "report/native.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <cstring>

namespace summbv {

std::string invocationOf(const SuiteJob& job) {
  return job.arguments.empty() ? "" : "summbv " + report::shellCommand(job.arguments);
}

namespace suite {
namespace {

/// A job holds itself to its limits, and then says how far it got. These margins are for when it cannot, as
/// inside the compiler or Z3.
constexpr std::chrono::seconds timeMargin{5};
constexpr std::uint64_t memoryMargin = std::uint64_t{256} << 20;
constexpr std::size_t longestComplaint = 4000;

Record undecided(const SuiteJob& job, std::string why, double seconds) {
  Record record = recordFor(job, Standing::Unknown, std::move(why));
  record.verdict = record.command == "validate" ? name(Verdict::Unknown) : name(CheckResult::Unknown);
  record.text = record.verdict + ": " + record.text;
  record.seconds = seconds;
  return record;
}

/// Of a process that has left no result.
Record explain(const SuiteJob& job, const report::ProcessResult& process, double seconds) {
  const std::string complaint = llvm::StringRef(process.errors).take_back(longestComplaint).trim().str();
  // `witness` has statuses of its own for bad input.
  const bool isWitness = llvm::is_contained(llvm::ArrayRef(job.arguments).take_front(), "witness");
  if (process.status == 2 || (isWitness && (process.status == 3 || process.status == 4)))
    return recordFor(job, Standing::Error, complaint);
  const char* signal = process.status > 128 ? sigabbrev_np(process.status - 128) : nullptr;
  const std::string how =
      signal ? "was ended by SIG" + std::string(signal) : "exited with " + std::to_string(process.status);
  return undecided(job, "its process " + how + (complaint.empty() ? "" : ": " + complaint), seconds);
}

SuiteReport resultOf(const SuiteJob& job, const std::filesystem::path& file) {
  SuiteReport result = readSuiteReport(file);
  if (result.records.empty()) throw Error("its process gave no result");
  for (const auto& [index, record] : llvm::enumerate(result.records)) {
    record.name = job.name + (result.records.size() > 1 ? " #" + std::to_string(index + 1) : "");
    record.invocation = invocationOf(job);
    if (record.where.file.empty()) record.where = {job.file.string()};
  }
  return result;
}

} // namespace

Record recordFor(const SuiteJob& job, Standing standing, std::string message) {
  std::string text = message + "\n";
  return {.name = job.name,
          .command = job.arguments.empty() ? "" : job.arguments.front(),
          .standing = standing,
          .message = std::move(message),
          .where = {job.file.string()},
          .invocation = invocationOf(job),
          .text = std::move(text)};
}

SuiteReport runJob(const Suite& suite, const SuiteJob& job, const std::filesystem::path& scratch) {
  const std::filesystem::path file = scratch / "record.json";
  report::Process process{.command = {suite.program.string()},
                          .errorFile = scratch / "errors.txt",
                          .timeout = 1.1 * job.timeout + timeMargin,
                          .maxMemory = llvm::SaturatingAdd(job.maxMemory, job.maxMemory / 4, memoryMargin),
                          .stop = suite.stop};
  llvm::append_range(process.command, job.arguments);
  process.command.push_back("--record=" + file.string());

  const auto start = std::chrono::steady_clock::now();
  const auto seconds = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  try {
    std::filesystem::remove(file);
    const report::ProcessResult ended = report::runProcess(process);
    return std::filesystem::exists(file) ? resultOf(job, file)
                                         : SuiteReport{{explain(job, ended, seconds())}};
  } catch (const std::exception& error) {
    return {{undecided(job, error.what(), seconds())}};
  }
}

} // namespace suite
} // namespace summbv
