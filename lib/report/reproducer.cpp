#include "report/reproducer.h"

#include "files/extensions.h"
#include "report/harness.h"

#include <summbv/report.h>

#include <llvm/ADT/StringExtras.h>

#include <array>

namespace summbv {
namespace report {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view renamedMain = "summbv_source_main";

/// What a file of a validation may use without declaring it.
constexpr auto suppliedNames = std::to_array<std::pair<const char*, const char*>>({
    {"size_t", "typedef __SIZE_TYPE__ size_t;"},
    {"ssize_t", "typedef __PTRDIFF_TYPE__ ssize_t;"},
    {"symbolic", "typedef void *symbolic;"},
    {"cnstr_t", "typedef __SIZE_TYPE__ cnstr_t;"},
    {"list_t", "typedef __SIZE_TYPE__ list_t;"},
    {"NULL", "#define NULL ((void *)0)"},
    {"true", "#define true 1"},
    {"false", "#define false 0"},
    {"CHAR_SIZE", "#define CHAR_SIZE 8"},
    {"INT_SIZE", "#define INT_SIZE (8 * __SIZEOF_INT__)"},
    {"LONG_SIZE", "#define LONG_SIZE (8 * __SIZEOF_LONG__)"},
    {"PTR_SIZE", "#define PTR_SIZE (8 * __SIZEOF_POINTER__)"},
});

/// The calls of the reflection API that the function's side may make. Each holds on a valid input.
constexpr std::array suppliedChecks{"assert", "_assert", "__sra_assert", "assume", "__assume"};

bool sameFile(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

std::string inclusion(const fs::path& file, const SourceNames& names) {
  std::string text;
  for (const auto& [name, definition] : suppliedNames)
    if (names.lacks(name)) text.append(definition).append("\n");
  text.append("#define main ").append(renamedMain).append("\n" + includeLine(file) + "#undef main\n");
  for (const char* name : suppliedChecks) {
    if (!names.lacks(name)) continue;
    text.append("void summbv_").append(name).append("(long) __asm__(\"").append(name).append("\");\n");
    text.append("void summbv_")
        .append(name)
        .append("(long summbv_holds) { if (!summbv_holds) __builtin_abort(); }\n");
  }
  return text;
}

} // namespace

Reproducer::Reproducer(const Validation& job, const Report& report) : job_(job), report_(report) {
  const fs::path& file = report.function.file;
  hasSource_ = !isBitcode(file) && fs::exists(file);
  if (hasSource_) names_ = namesIn(file, job.compile);
  if (isBitcode(file)) bitcode_.push_back(file);
  for (const fs::path& library : job.libraries)
    if (needs(library)) (isBitcode(library) ? bitcode_ : sourceLibraries_).push_back(library);
}

/// The summary's file is left out, unless it also holds a helper that the function's file calls.
bool Reproducer::needs(const fs::path& library) const {
  if (sameFile(library, report_.function.file)) return false;
  if (!sameFile(library, report_.summary.file)) return true;
  if (!hasSource_ || isBitcode(library)) return false;
  return std::ranges::any_of(namesIn(library, job_.compile).defined, [&](const auto& name) {
    return name != report_.summary.name && names_.lacks(name);
  });
}

std::string Reproducer::librarySections() const {
  std::string text;
  for (std::size_t i = 0; i < sourceLibraries_.size(); ++i) {
    text.append(i == 0 ? "#if" : "#elif").append(" SUMMBV_LIBRARY == " + std::to_string(i + 1) + "\n");
    if (sameFile(sourceLibraries_[i], report_.summary.file))
      text += "#define " + report_.summary.name + " summbv_summary\n";
    text += inclusion(sourceLibraries_[i], namesIn(sourceLibraries_[i], job_.compile));
  }
  return text.empty() ? text : text + "#else\n\n";
}

std::string Reproducer::heading(const Input& input, const Outcome* expected) const {
  std::string text = "Makes this call natively:\n\n" + toCall(report_.function.name, input) + "\n\n";
  text += expected
              ? "It exits with 0 if the outcome is the one that summbv computed for the function.\n"
              : "summbv found that the function faults, so a sanitizer or an assertion should stop it.\n";
  return comment(text + instructions(buildCommands(preferredCompiler)));
}

std::string Reproducer::source(const Input& input, const Outcome* expected) const {
  std::string function = report_.function.name;
  if (function == "main" && !hasSource_) throw Error("a reproducer needs the C source of main to call it");
  if (function == "main") function = renamedMain;
  const fs::path& file = report_.function.file;
  const std::string declarations =
      hasSource_ ? inclusion(file, names_) + globalDeclarations(input, expected, names_.mentioned)
                 : harnessDeclarations(report_, input, expected);
  return heading(input, expected) + "\n" + librarySections() + harnessSupport() + "\n" + declarations + "\n" +
         harnessMain(function, input, expected) + (sourceLibraries_.empty() ? "" : "\n#endif\n");
}

Command Reproducer::compilerCommand(std::string_view compiler) const {
  // The sanitizers are those for what a validation calls a fault; a misaligned load, for one, is none.
  Command command = nativeCompiler(compiler, report_.dataModel, job_.compile);
  command.insert(command.end(), {"-fsanitize=address,shift-exponent,integer-divide-by-zero", "-fwrapv"});
  if (job_.allowOverread) {
    bool isClang = compiler == preferredCompiler;
    command.insert(command.end(), {isClang ? "-mllvm" : "--param",
                                   isClang ? "-asan-instrument-reads=0" : "asan-instrument-reads=0"});
  }
  return command;
}

std::vector<Command> Reproducer::buildCommands(std::string_view compiler) const {
  std::vector<Command> commands;
  Command link = compilerCommand(compiler);
  link.emplace_back(sourceName);
  for (const fs::path& file : bitcode_) link.push_back(fs::absolute(file).string());
  for (std::size_t i = 1; i <= sourceLibraries_.size(); ++i) {
    std::string object = "library" + std::to_string(i) + ".o";
    Command& compile = commands.emplace_back(compilerCommand(compiler));
    compile.insert(compile.end(),
                   {"-DSUMMBV_LIBRARY=" + std::to_string(i), "-c", std::string(sourceName), "-o", object});
    link.push_back(object);
  }
  // As in a validation, the first definition of a name wins, and code that is not reached may call anything.
  link.insert(link.end(),
              {"-Wl,--allow-multiple-definition,--gc-sections", "-lm", "-o", std::string(programName)});
  commands.push_back(link);
  return commands;
}

} // namespace report

std::string reproducer(const Validation& job, const Report& report, const Counterexample& example) {
  return report::Reproducer(job, report).source(example.input, &example.function);
}

std::string reproducer(const Validation& job, const Report& report, const Finding& undefined) {
  return report::Reproducer(job, report).source(undefined.input, nullptr);
}

} // namespace summbv
