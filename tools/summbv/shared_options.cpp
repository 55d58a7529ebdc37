#include "shared_options.h"

#include "files/extensions.h"
#include "output_files.h"
#include "values.h"

#include <summbv/files.h>

namespace summbv::tool {
namespace {

using enum Arity;
using enum ValueKind;

constexpr Range nodeCounts{1, 1000};
constexpr Range jobCounts{0, 1024};

template <typename Value, typename Target>
void pick(const std::vector<Value>& values, std::size_t test, Target& target) {
  if (!values.empty()) target = static_cast<Target>(values[std::min(test, values.size() - 1)]);
}

std::vector<std::string> parseOverlap(const std::string& text) {
  std::vector<std::string> names = parseNames(text);
  if (names.size() < 2) throw Error("'" + text + "' is not two or more names with commas between them");
  return names;
}

std::string parseDefinition(const std::string& text) {
  if (text.find_first_of(" \t") < text.find_first_of("=("))
    throw Error("'" + text + "' has a blank in the macro's name; give NAME or NAME=VALUE, one at a time");
  return text;
}

std::vector<std::filesystem::path> thoseSet(CommonRequest::Files files) {
  std::vector<std::filesystem::path> paths;
  for (const auto& file : files)
    if (file) paths.push_back(*file);
  return paths;
}

Option reportOption(std::string_view spelling, std::string_view help,
                    std::optional<std::filesystem::path>& file) {
  return {spelling, "FILE", help, Group::Output, One, Path, [&file](const Setting& s) {
            if (s.value() == "-") throw Error("needs a file; only --json can go to standard output");
            file = s.value();
          }};
}

} // namespace

std::vector<std::filesystem::path> ReportRequest::files() const {
  return thoseSet({junit, sarif, html, record});
}

Option expectOption(CommonRequest& request, std::string_view verdicts, std::string_view help) {
  return {"--expect", verdicts, help, Group::Search, One, Word, [&](const Setting& s) {
            request.expected = s.value();
            for (char& letter : request.expected)
              letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
          }};
}

Option libraryOption(std::string_view help, std::vector<std::filesystem::path>& files) {
  return {"--lib", "FILE...", help, Group::Sources, Many, Path, [&files](const Setting& s) {
            std::ranges::transform(s.values, std::back_inserter(files), existingFile);
          }};
}

Option flag(std::string_view spelling, std::string_view help, Group group, bool& target) {
  return {spelling, "", help, group, Flag, Word, [&target](const Setting& s) { target = s.enabled(); }};
}

void CommonRequest::takeTask(std::vector<std::filesystem::path>& files) {
  if (std::ranges::none_of(files, isYaml)) return;
  if (files.size() > 1) throw Error("a task file names all of its sources, so give no other file");
  taskFile = files.front();
  task = readTask(*taskFile);
  if (task.files.empty()) throw Error("the task has no input file", {taskFile->string()});
  files = task.files;
  if (!compile.dataModel) compile.dataModel = task.dataModel;
}

std::vector<std::filesystem::path> CommonRequest::inputs(Files own) const {
  std::vector<std::filesystem::path> files = thoseSet({config, compileCommands, taskFile});
  append(files, task.propertyFiles);
  append(files, compilersFiles->paths());
  append(files, thoseSet(own));
  return files;
}

std::vector<std::filesystem::path>
CommonRequest::outputs(const std::optional<std::filesystem::path>& resultFile, Files own) const {
  std::vector<std::filesystem::path> files = reports.files();
  if (resultFile) files.push_back(*resultFile);
  // The JSON and the result file have the same contents, so they may be one file.
  if (json && !jsonOnStandardOutput() && !sameFile(*json, resultFile.value_or(""))) files.push_back(*json);
  append(files, thoseSet(own));
  return files;
}

void CommonRequest::writeJson(const std::string& text,
                              const std::optional<std::filesystem::path>& resultFile) const {
  if (json && !jsonOnStandardOutput()) writeWhole(*json, text);
  if (resultFile) writeWhole(*resultFile, text);
}

CompileOptions CommonRequest::compileOptionsFor(std::vector<std::filesystem::path> files) const {
  CompileOptions options = compile;
  options.onFile = std::bind_front(&PathLog::add, compilersFiles);
  std::erase(files, std::filesystem::path());
  if (compileCommands) useCompileCommands(*compileCommands, files, options);
  return options;
}

OptionTable commonOptions(CommonRequest& request) {
  CompileOptions& compile = request.compile;
  Limits& limits = request.limits;
  return {
      {"-I", "DIR", "Search this folder for headers", Group::Sources, Each, Path,
       [&](const Setting& s) { compile.includeDirectories.push_back(existingFolder(s.value())); }},
      {"-D", "NAME[=VALUE]", "Define a macro", Group::Sources, Each, Text,
       [&](const Setting& s) { compile.defines.push_back(parseDefinition(s.value())); }},
      {"--compile-commands", "FILE", "Take each source's flags from this compile_commands.json",
       Group::Sources, One, Path,
       [&](const Setting& s) { request.compileCommands = existingFile(s.value()); }},
      {"--data-model", "ILP32|LP64", "The target: 32-bit x86 or x86-64", Group::Sources, One, Word,
       [&](const Setting& s) {
         compile.dataModel =
             parseChoice<DataModel>(s.value(), {{"ILP32", DataModel::ILP32}, {"LP64", DataModel::LP64}});
       }},
      {"--command", "NAME", "In a config file: the command that runs it (default validate)", Group::Sources,
       One, Word,
       [](const Setting& s) {
         constexpr std::string_view names[] = {"validate", "check", "prove", "witness"};
         if (s.where.file.empty()) throw Error("is for config files; here, name the command first");
         if (std::ranges::count(names, s.value()) == 0)
           throw Error("'" + s.value() + "' is not one of validate, check, prove, witness");
       }},
      {"--timeout", "SECONDS", "Give Unknown after this long (default 1800)", Group::Limits, One, Word,
       [&](const Setting& s) { limits.timeout = parseSeconds(s.value()); }},
      {"--max-memory", "SIZE", "Give Unknown beyond this, such as 512M (default 4G)", Group::Limits, One,
       Word, [&](const Setting& s) { limits.maxMemory = parseBytes(s.value()); }},
      {"--jobs", "N", "The most threads at work (default 0: one for each core)", Group::Limits, One, Word,
       [&](const Setting& s) { limits.jobs = parseNumber(s.value(), jobCounts); }},
      flag("--cross-check", "Have Z3 confirm each answer of the faster solver stages", Group::Limits,
           limits.crossCheck),
      {"--json", "FILE", "Write the JSON here; - prints it instead of the text", Group::Output, One, Path,
       [&](const Setting& s) { request.json = s.value(); }},
      {"--results", "DIR", "Write the result file, in this folder (default .)", Group::Output, One, Path,
       [&](const Setting& s) { request.results = s.value(); }},
      reportOption("--html", "Write a report as one web page", request.reports.html),
      reportOption("--junit", "Write a report as JUnit XML", request.reports.junit),
      reportOption("--sarif", "Write a report as SARIF 2.1.0", request.reports.sarif),
      reportOption("--record", "Write all that the reports show, for suite --merge", request.reports.record),
      flag("-debug", "Print the job, its phases and statistics on standard error", Group::Output,
           request.debug),
      flag("--profile", "Print where the time went, and the lines that forked most", Group::Output,
           limits.profile),
      {"-config", "FILE", "Read options from a file; the command line wins", Group::General, One, Path,
       [&](const Setting& s) { request.config = existingFile(s.value()); }},
      {"--help", "", "Print this help; so does -h", Group::General, Flag},
      {"--version", "", "Print the version", Group::General, Flag},
  };
}

OptionTable inputOptions(InputRequest& request) {
  constexpr Group inputs = Group::Inputs;
  Bounds& shared = request.shared;
  return {
      {"--arraysize", "N...", "Elements for each pointer: 5 (default), 3 5 7, 1..8, [5,7]", inputs, Many,
       Text, [&](const Setting& s) { request.arraySizes = parsePerArgument(s.joined(), arraySizes); }},
      {"--nullbytes", "INDEX...", "Where each buffer's NUL is, in the same forms", inputs, Many, Text,
       [&](const Setting& s) { request.nullBytes = parsePerArgument(s.joined(), arrayIndices); }},
      {"--maxvalue", "N...", "Scalars are at most this, compared as unsigned", inputs, Many, Word,
       [&](const Setting& s) { request.maxValues = parseNumbers(s.joined(), {}); }},
      {"--maxnames", "NAME...", "Bound only these scalars", inputs, Many, Word,
       [&](const Setting& s) { append(shared.maxNames, parseNames(s.joined())); }},
      {"--defaultvalues", "MAP...", "C constants by position: {1:'NULL', 2:'&'}", inputs, Many, Text,
       [&](const Setting& s) { request.defaultValues = parseDefaultValues(s.joined()); }},
      {"--concretearray", "MAP...", "Elements that hold '1': {1:[0,1]}, or any two: {1:'2'}", inputs, Many,
       Text, [&](const Setting& s) { request.concreteElements = parseConcreteElements(s.joined()); }},
      {"--assume", "EXPRESSION", "A precondition in C, over the arguments", inputs, Each, Text,
       [&](const Setting& s) { shared.assumptions.push_back(s.value()); }},
      {"--overlap", "A,B...", "These may point anywhere into one buffer", inputs, Many, Word,
       [&](const Setting& s) {
         for (const std::string& group : s.values) shared.overlaps.push_back(parseOverlap(group));
       }},
      {"--nullable", "NAME...", "These may be null", inputs, Many, Word,
       [&](const Setting& s) { append(shared.nullable, parseNames(s.joined())); }},
      {"--unterminated", "NAME...", "These need not end in a NUL", inputs, Many, Word,
       [&](const Setting& s) { append(shared.unterminated, parseNames(s.joined())); }},
      {"--depth", "N...", "The most nodes in a list or tree (default 5)", inputs, Many, Word,
       [&](const Setting& s) { request.depths = parseNumbers(s.joined(), nodeCounts); }},
  };
}

std::vector<Bounds> InputRequest::tests() const {
  std::size_t count = std::max({std::size_t{1}, arraySizes.size(), nullBytes.size(), maxValues.size(),
                                defaultValues.size(), concreteElements.size(), depths.size()});
  std::vector<Bounds> all(count, shared);
  for (std::size_t i = 0; i < count; ++i) {
    pick(arraySizes, i, all[i].arraySize);
    pick(nullBytes, i, all[i].nullBytes);
    pick(maxValues, i, all[i].maxValue);
    pick(defaultValues, i, all[i].defaultValues);
    pick(concreteElements, i, all[i].concreteElements);
    pick(depths, i, all[i].depth);
  }
  return all;
}

} // namespace summbv::tool
