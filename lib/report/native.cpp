#include "report/native.h"

#include <summbv/report.h>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>

#include <fstream>
#include <set>

namespace summbv::report {

namespace fs = std::filesystem;

namespace {

constexpr std::chrono::seconds compileTimeout{120};

std::string shellWord(const std::string& word) {
  auto isPlain = [](char c) { return llvm::isAlnum(c) || llvm::StringRef("-_=,./").contains(c); };
  if (std::ranges::all_of(word, isPlain)) return word;
  std::string result = "'";
  for (char c : word) result += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return printable(result) + "'";
}

/// The linker's complaint comes before the compiler's report that the linker failed.
std::string firstComplaint(llvm::StringRef errors) {
  for (llvm::StringRef line : llvm::split(errors, '\n'))
    if (line.contains("error") || line.contains("undefined") || line.contains("cannot")) return line.str();
  return errors.split('\n').first.str();
}

} // namespace

std::string includeLine(const fs::path& file) {
  std::string path = fs::absolute(file).string();
  if (path.find_first_of("\"\r\n") == std::string::npos) return "#include \"" + path + "\"\n";
  if (path.find_first_of(">\r\n") == std::string::npos) return "#include <" + path + ">\n";
  throw Error("C cannot #include a file with this path", {file.string()});
}

std::string comment(std::string_view text) {
  std::string result;
  for (llvm::StringRef line : llvm::split(text, '\n'))
    result += (line.empty() ? "//" : "// ") + printable(line) + (line.rtrim().ends_with("\\") ? ".\n" : "\n");
  return result;
}

std::string shellCommand(const Command& command) {
  return llvm::join(llvm::map_range(command, shellWord), " ");
}

std::string instructions(const std::vector<Command>& commands) {
  std::string text = "With this file as " + std::string(sourceName) + ":\n\n";
  for (const Command& command : commands) text += shellCommand(command) + "\n";
  return text.append(programName);
}

std::string_view installedCompiler() {
  return llvm::sys::findProgramByName(preferredCompiler) ? preferredCompiler : "cc";
}

Command nativeCompiler(std::string_view compiler, DataModel model, const CompileOptions& options) {
  Command command{std::string(compiler),
                  model == DataModel::ILP32 ? "-m32" : "-m64",
                  "-g",
                  "-w",
                  "-fno-sanitize-recover=all",
                  "-fno-builtin",
                  "-fgnu89-inline",
                  "-fcommon",
                  "-ffp-contract=off",
                  "-msse2",
                  "-mfpmath=sse",
                  "-fvisibility=hidden",
                  "-ffunction-sections",
                  "-fdata-sections",
                  "-Wno-implicit",
                  "-Wno-int-conversion",
                  "-Wno-return-mismatch",
                  "-Wno-incompatible-function-pointer-types"};
  for (const fs::path& directory : options.includeDirectories)
    command.push_back("-I" + fs::absolute(directory).string());
  // One command builds all the files, so it gets the flags of each. A file's own order is kept.
  std::set<Command> added;
  for (const auto& [file, flags] : options.flags) {
    Command words;
    for (const auto& [name, value] : flags)
      if (name != "-fwrapv") words.insert(words.end(), {name, value});
    if (added.insert(words).second) llvm::append_range(command, words);
  }
  for (const std::string& define : options.defines) command.push_back("-D" + define);
  return command;
}

ProcessResult buildAndRun(const std::string& source, const std::vector<Command>& commands,
                          std::chrono::duration<double> timeout, const std::stop_token& stop) {
  const TemporaryFolder temporary("summbv-replay");
  const fs::path& folder = temporary.path();
  const auto run = [&](const Command& command, std::chrono::duration<double> limit) {
    return runProcess({.command = command,
                       .folder = folder,
                       .errorFile = folder / "errors.txt",
                       .timeout = limit,
                       .stop = stop});
  };
  if (!(std::ofstream(folder / sourceName) << source << std::flush))
    throw Error("cannot write in " + folder.string());

  for (const Command& command : commands) {
    ProcessResult built = run(command, compileTimeout);
    if (built.status != 0) throw Error("the native build failed: " + firstComplaint(built.errors));
  }
  return run({std::string(programName)}, timeout);
}

std::optional<std::string> after(llvm::StringRef text, llvm::StringRef mark) {
  std::size_t at = text.find(mark);
  if (at == llvm::StringRef::npos) return std::nullopt;
  return text.drop_front(at + mark.size()).split('\n').first.str();
}

std::optional<std::string> sanitizerFinding(llvm::StringRef errors) {
  for (const char* mark : {"runtime error: ", "SUMMARY: AddressSanitizer: ", "SUMMARY: MemorySanitizer: "})
    if (auto finding = after(errors, mark)) return finding;
  return std::nullopt;
}

} // namespace summbv::report
