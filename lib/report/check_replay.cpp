// A finding as a native program: the user's files, and one more that plays the driver's part.
#include "files/extensions.h"
#include "report/data.h"
#include "report/harness.h"
#include "report/native.h"
#include "report/source_names.h"

#include <summbv/check_report.h>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <csignal>

namespace summbv {
namespace {

using namespace report;
using Result = Replay::Result;
namespace fs = std::filesystem;

constexpr std::pair<std::string_view, std::string_view> driverHeaders[] = {
#include "driver_headers.inc"
};

constexpr std::string_view strayMark = "replay strays: ";

constexpr std::string_view driverSupport = R"c(
static void stray(const char *how) {
  fprintf(stderr, "\n" STRAYS "%s\n", how);
  _Exit(2);
}

static void next(void *place, size_t size) {
  static size_t taken;
  if (!values[taken].bytes) stray("the program asks for more values");
  memcpy(place, values[taken].bytes, size < values[taken].size ? size : values[taken].size);
  taken++;
}

static char *copy(const char *bytes, size_t size) { return memcpy(malloc(size), bytes, size); }

void __VERIFIER_assume(int holds) { if (!holds) stray("an assumption fails"); }
void klee_assume(size_t holds) {}
void __VERIFIER_nondet_memory(void *place, size_t size) { next(place, size); }
void klee_make_symbolic(void *place, size_t size) { next(place, size); }
void klee_silent_exit(int status) { _Exit(0); }
void klee_check_memory_access(const char *place, size_t size) { free(copy(place, size)); }
int klee_is_replay(void) { return 0; }

// The program's own definitions come first.
#define CHECKS(name) __attribute__((weak)) void name(int holds) { if (!holds) abort(); }
#define FAILS(name) void name(void) { abort(); }
#define IDLES(name) __attribute__((weak)) void name(void) {}
CHECKS(assert) CHECKS(sassert) CHECKS(klee_assert) CHECKS(__VERIFIER_assert) IDLES(assume)
FAILS(reach_error) FAILS(__VERIFIER_error) FAILS(klee_abort) FAILS(klee_assert_fail) FAILS(klee_report_error)
IDLES(klee_prefer_cex) IDLES(klee_posix_prefer_cex) IDLES(klee_mark_global) IDLES(klee_set_forking)
IDLES(klee_open_merge) IDLES(klee_close_merge) IDLES(klee_warning) IDLES(klee_warning_once)
IDLES(klee_print_expr) IDLES(klee_print_range) IDLES(klee_stack_trace)
)c";

class ProgramReproducer {
public:
  ProgramReproducer(const Check& job, const CheckReport& report, const Violation& finding)
      : job_(job), report_(report), finding_(finding) {
    if (finding.entry.empty()) return;
    auto found = llvm::find_if(job.files, [&](const fs::path& file) {
      return !isBitcode(file) && namesIn(file, job.compile).defined.contains(finding.entry);
    });
    if (found == job.files.end()) throw Error("a reproducer needs the C source of '" + finding.entry + "'");
    entryFile_ = *found;
  }

  std::string source() const {
    std::string text = comment(llvm::formatv("summbv found this fault, so a sanitizer or abort should stop "
                                             "the program:\n\n{0}:{1}: {2}\n\n{3}",
                                             finding_.where.file, finding_.where.line, finding_.message,
                                             instructions(commands(preferredCompiler)))
                                   .str());
    text += "\n#if __INCLUDE_LEVEL__ == 0 && !defined SUMMBV_CALL\n\n" + driver() + "\n";
    if (!entryFile_.empty())
      text += "#elif __INCLUDE_LEVEL__ == 0\n\n" + harnessSupport() + "\n#define main summbv_source_main\n" +
              includeLine(entryFile_) + "#undef main\n\n" +
              harnessMain(finding_.entry, finding_.input, nullptr) + "\n";
    // A copy of this file is the header that a driver includes.
    return text.append("#else\n\n").append(header().second).append("\n#endif\n");
  }

  std::vector<Command> commands(std::string_view compiler) const {
    std::vector<Command> all{
        {"install", "-D", std::string(sourceName), "include/" + std::string(header().first)}};
    Command link = nativeCompiler(compiler, report_.dataModel, job_.compile);
    llvm::append_range(link, sanitizers());
    link.insert(link.end(), {"-Iinclude", std::string(sourceName)});
    if (!entryFile_.empty()) {
      Command& call = all.emplace_back(link);
      call.insert(call.end(), {"-DSUMMBV_CALL", "-c", "-o", "call.o"});
      link.emplace_back("call.o");
    }
    for (const fs::path& file : job_.files)
      if (file != entryFile_) link.push_back(fs::absolute(file).string());
    // The first definition of a name wins, and code that is not reached may call anything.
    link.insert(link.end(),
                {"-no-pie", "-Wl,--wrap=main,--allow-multiple-definition,--unresolved-symbols=ignore-all",
                 "-lm", "-o", std::string(programName)});
    all.push_back(link);
    return all;
  }

private:
  /// The path and text of the one that the program may include.
  std::pair<std::string_view, std::string_view> header() const {
    bool isForSeaHorn = llvm::any_of(job_.files, [&](const fs::path& file) {
      return !isBitcode(file) && namesIn(file, job_.compile).lacks("sassert");
    });
    return driverHeaders[isForSeaHorn];
  }

  Command sanitizers() const {
    if (finding_.kind == FindingKind::Uninitialised)
      return {"-fsanitize=memory", "-fno-sanitize-memory-param-retval"};
    return {"-fsanitize=address,shift-exponent,integer-divide-by-zero",
            report_.property.asks(FindingKind::SignedOverflow)
                ? "-fsanitize=signed-integer-overflow,shift-base"
                : "-fwrapv"};
  }

  std::string driver() const {
    std::string text =
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n\n";
    text += llvm::formatv("#define STRAYS \"{0}\"\n\n", strayMark);
    text += "__attribute__((visibility(\"default\"))) const char *__asan_default_options(void) {\n";
    text += llvm::formatv("  return \"detect_leaks={0}:detect_stack_use_after_return=1\";\n",
                          int{finding_.kind == FindingKind::Leak});
    text += "}\n\nstatic const struct { const char *bytes; size_t size; } values[] = {\n";
    std::map<std::string, const Datum*> sources;
    for (const NondetValue& drawn : finding_.trace.values) {
      if (drawn.source.starts_with("--")) continue;
      text += "  {" + bytesAndSize(drawn.value.bytes) + "},\n";
      if (drawn.source != "klee_make_symbolic" && drawn.source != "__VERIFIER_nondet_memory")
        sources[drawn.source] = &drawn.value;
    }
    text.append("  {0}};\n").append(driverSupport).append("\n");
    for (const auto& [function, value] : sources) {
      // However wide the program takes an integer result to be, it finds it extended.
      bool isWidened = value->kind != Datum::Kind::Float && value->kind != Datum::Kind::Pointer &&
                       value->bytes.size() <= 8;
      text += llvm::formatv("{0} {1}(void) {{ {2} value; next(&value, sizeof value); return value; }\n",
                            isWidened ? "long long" : value->type, function, value->type);
    }
    if (const std::string& function = report_.property.errorFunction;
        !function.empty() && function != "reach_error" && function != "__VERIFIER_error")
      text += "FAILS(" + function + ")\n";
    return text + start();
  }

  static std::string bytesAndSize(const std::vector<std::uint8_t>& bytes, std::size_t more = 0) {
    return stringLiteral(bytes) + ", " + std::to_string(bytes.size() + more);
  }

  /// What the options made: the arguments and standard input.
  std::string start() const {
    std::string body;
    std::string strings;
    std::string call =
        "__real_main(sizeof argv / sizeof *argv - 1, argv, argv + sizeof argv / sizeof *argv - 1)";
    for (const NondetValue& drawn : finding_.trace.values) {
      const std::vector<std::uint8_t>& bytes = drawn.value.bytes;
      if (drawn.source == "--sym-arg") strings += "copy(" + bytesAndSize(bytes, 1) + "), ";
      if (drawn.source == "--sym-stdin")
        body += "  dup2(fileno(tmpfile()), 0);\n  pwrite(0, " + bytesAndSize(bytes) + ", 0);\n";
      if (drawn.source == "--max-len" && drawn.value.kind == Datum::Kind::Array) {
        body += "  static char *data;\n  data = copy(" + bytesAndSize(bytes) + ");\n";
        call = "LLVMFuzzerTestOneInput(data, " + std::to_string(bytes.size()) + ")";
      }
    }
    std::string name = job_.files.front().stem().string();
    return "\nint __real_main(int, char **, char **);\nint LLVMFuzzerTestOneInput(const char *, size_t);\n"
           "__attribute__((weak)) int LLVMFuzzerInitialize(int *count, char ***words) { return 0; }\n\n"
           "int __wrap_main(int count, char **words) {\n  LLVMFuzzerInitialize(&count, &words);\n" +
           body + "  char *argv[] = {" + stringLiteral(llvm::arrayRefFromStringRef(name)) + ", " + strings +
           "0};\n  exit(" + call + " & 0);\n}\n";
  }

  const Check& job_;
  const CheckReport& report_;
  const Violation& finding_;
  /// Where the entry has no driver, the file that defines it.
  fs::path entryFile_;
};

/// Why a native run could not show the finding, if it could not.
const char* obstacleTo(const CheckReport& report, const Violation& finding) {
  if (llvm::any_of(finding.trace.allocations, [](const Allocation& each) { return each.address == 0; }))
    return "the finding needs malloc to fail, and natively it does not";
  if (finding.kind == FindingKind::Leak && (report.property.needsCleanup || !finding.entry.empty()))
    return "the sanitizers look only for blocks that are lost when a whole program ends";
  if (finding.kind == FindingKind::Uninitialised && report.dataModel == DataModel::ILP32)
    return "no sanitizer sees uninitialised memory on x86";
  return nullptr;
}

Replay judge(const ProcessResult& run, FindingKind kind) {
  if (auto finding = sanitizerFinding(run.errors)) return {Result::Agrees, *finding};
  if (auto how = after(run.errors, strayMark)) return {Result::Disagrees, *how};
  bool isAborted = run.status == 128 + SIGABRT || after(run.errors, agreesMark);
  if (isAborted && (kind == FindingKind::Assertion || kind == FindingKind::ReachError))
    return {Result::Agrees, "the program aborts"};
  if (run.status == 0 || after(run.errors, differsMark))
    return {Result::Disagrees, "no sanitizer saw a fault"};
  return {Result::NotRun, "the program ended with status " + std::to_string(run.status) + " and no answer"};
}

} // namespace

std::string reproducer(const Check& job, const CheckReport& report, const Violation& finding) {
  return ProgramReproducer(job, report, finding).source();
}

Replay replay(const Check& job, const CheckReport& report, const Violation& finding,
              std::chrono::duration<double> timeout) try {
  if (const char* obstacle = obstacleTo(report, finding)) return {Result::NotRun, obstacle};
  ProgramReproducer reproducer(job, report, finding);
  return judge(
      buildAndRun(reproducer.source(), reproducer.commands(installedCompiler()), timeout, job.limits.stop),
      finding.kind);
} catch (const Error& error) {
  return {Result::NotRun, error.what()};
}

} // namespace summbv
