#include "report/harness.h"
#include "report/process.h"
#include "report/reproducer.h"

#include <summbv/replay.h>

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <fstream>

namespace summbv {
namespace {

using namespace report;
using Result = Replay::Result;

constexpr std::chrono::seconds compileTimeout{120};

/// The rest of the first line that has `mark`.
std::optional<std::string> after(llvm::StringRef text, llvm::StringRef mark) {
  std::size_t at = text.find(mark);
  if (at == llvm::StringRef::npos) return std::nullopt;
  return text.drop_front(at + mark.size()).split('\n').first.str();
}

/// The linker's complaint comes before the compiler's report that the linker failed.
std::string firstComplaint(llvm::StringRef errors) {
  for (llvm::StringRef line : llvm::split(errors, '\n'))
    if (line.contains("error") || line.contains("undefined") || line.contains("cannot")) return line.str();
  return errors.split('\n').first.str();
}

ProcessResult buildAndRun(const Validation& job, const Report& report, const Input& input,
                          const Outcome* expected, std::chrono::duration<double> timeout) {
  Reproducer reproducer(job, report);
  std::string source = reproducer.source(input, expected);

  llvm::SmallString<128> name;
  if (std::error_code error = llvm::sys::fs::createUniqueDirectory("summbv-replay", name))
    throw Error("cannot make a temporary folder: " + error.message());
  auto remove = llvm::make_scope_exit([&] { std::ignore = llvm::sys::fs::remove_directories(name); });
  std::filesystem::path folder = name.c_str();
  if (!(std::ofstream(folder / Reproducer::sourceName) << source << std::flush))
    throw Error("cannot write in " + folder.string());

  std::string_view compiler = llvm::sys::findProgramByName(preferredCompiler) ? preferredCompiler : "cc";
  for (const Command& command : reproducer.buildCommands(compiler)) {
    ProcessResult built = runProcess(command, folder, compileTimeout, job.limits.stop);
    if (built.status != 0) throw Error("the native build failed: " + firstComplaint(built.errors));
  }
  return runProcess({std::string(Reproducer::programName)}, folder, timeout, job.limits.stop);
}

std::optional<std::string> sanitizerFinding(llvm::StringRef errors) {
  if (auto finding = after(errors, "runtime error: ")) return finding;
  if (auto finding = after(errors, "SUMMARY: AddressSanitizer: ")) return finding;
  return std::nullopt;
}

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
    Replay replayed = judge(buildAndRun(job, report, input, expected, timeout), expected);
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
