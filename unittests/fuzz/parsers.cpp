// One libFuzzer program for all our parsers; `--parser=NAME` picks one. Each may throw Error, and nothing
// else.
#include "argspec.h"
#include "command_line.h"
#include "config_file.h"
#include "report/source_names.h"
#include "tool/scratch.h"
#include "validate_request.h"
#include "witness/assumptions.h"
#include "witness/listing.h"

#include <summbv/files.h>
#include <summbv/property.h>
#include <summbv/suite.h>

#include <llvm/ADT/StringExtras.h>

using namespace summbv;
namespace fs = std::filesystem;

namespace {

/// Not in the working folder, which is where libFuzzer keeps an input that fails.
fs::path saved(const std::string& name, std::string_view text) {
  static const test::TemporaryFolder folder;
  return folder.write(name, text);
}

/// Paths are left out, so that no input names a file of the host's.
void applyAndSave(const std::function<std::vector<tool::Setting>(const tool::OptionTable&)>& read) {
  tool::ValidateRequest request;
  const tool::OptionTable table = tool::validateOptions(request);
  std::vector<tool::Setting> settings = read(table);
  std::erase_if(settings,
                [](const tool::Setting& each) { return each.option->kind == tool::ValueKind::Path; });
  tool::applySettings(settings);
  tool::savedJob(settings, ".");
}

void options(std::string_view text) {
  std::vector<std::string> words;
  for (const llvm::StringRef word : llvm::split(llvm::StringRef(text).split('\0').first, '\n'))
    words.push_back(word.str());
  applyAndSave([&](const auto& table) { return tool::parseCommandLine(words, table).settings; });
}

void config(const std::string& name, std::string_view text) {
  applyAndSave([&](const auto& table) { return tool::readConfig(saved(name, text), table); });
}

/// Without slashes, every path in the input stays in our folder.
std::string withoutSlashes(std::string_view text) {
  std::string plain(text);
  std::erase(plain, '/');
  return plain;
}

void compileCommands(std::string_view text) {
  CompileOptions options;
  useCompileCommands(saved("commands.json", withoutSlashes(text)), std::array{saved("a.c", "")}, options);
}

void assumptionsOf(const witness::Automaton& automaton) try {
  for (const auto rounding : {witness::Rounding::Exact, witness::Rounding::Interval})
    const witness::Assumptions assumptions(automaton, DataModel::ILP32, "int x, nan;", rounding);
} catch (const witness::Refusal&) { // NOLINT(bugprone-empty-catch)
}

void assumption(std::string_view text) {
  witness::Automaton automaton;
  automaton.addNode("only");
  automaton.addEdge({.assumption = std::string(text)}, {});
  assumptionsOf(automaton);
}

/// What reads C beside Clang.
void sourceText(std::string_view text) {
  witness::physicalLine(text, "a.c", {"b.c", 7, 1});
  witness::withoutLineMarkers(std::string(text));
  std::string alone(text);
  for (std::size_t at = 0; (at = alone.find("include", at)) != std::string::npos; ++at)
    alone.replace(at, std::string::npos, withoutSlashes(alone.substr(at)));
  report::namesIn(saved("a.c", alone), {});
}

/// Whatever `suite --merge` accepts, every report must be able to show.
void results(std::string_view text) {
  SuiteReport read = readSuiteReport(saved("results.json", text));
  // Each missing shard becomes a record, which would only make the run slow.
  read.shard.count = std::min(read.shard.count, 4U);
  const SuiteReport merged = merge({read});
  toText(merged);
  toJUnit(merged.records);
  toSarif(merged.records);
  toHtml(merged.records);
  toJson(merged);
}

using Parser = void (*)(std::string_view);
constexpr std::pair<std::string_view, Parser> parsers[] = {
    {"options", options},
    {"config", [](std::string_view text) { config("config.txt", text); }},
    {"yaml_config", [](std::string_view text) { config("config.yaml", text); }},
    {"argspec", [](std::string_view text) { tool::readArgspec(saved("argspec.yaml", text)); }},
    {"compile_commands", compileCommands},
    {"property", [](std::string_view text) { readProperty(saved("a.prp", text)); }},
    {"task", [](std::string_view text) { readTask(saved("task.yml", text)); }},
    {"graphml", [](std::string_view text) { assumptionsOf(witness::readGraphml("a.graphml", text)); }},
    {"yaml_witness",
     [](std::string_view text) { assumptionsOf(witness::readYaml("a.yml", std::string(text))); }},
    {"assumption", assumption},
    {"source_text", sourceText},
    {"results", results},
};

Parser chosen = nullptr;

} // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  for (const std::string_view word : std::span(*words, *count))
    for (const auto& [name, parser] : parsers)
      if (word == "--parser=" + std::string(name)) chosen = parser;
  if (chosen) return 0;
  std::fputs("give --parser=NAME, with the name of a folder in unittests/fuzz/seeds\n", stderr);
  std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  try {
    chosen({data, size});
  } catch (const Error&) { // NOLINT(bugprone-empty-catch)
  }
  return 0;
}
