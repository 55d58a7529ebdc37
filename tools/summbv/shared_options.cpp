#include "shared_options.h"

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

} // namespace

Option flag(std::string_view spelling, std::string_view help, Group group, bool& target) {
  return {spelling, "", help, group, Flag, Word, [&target](const Setting& s) { target = s.enabled(); }};
}

CompileOptions CommonRequest::compileOptionsFor(std::vector<std::filesystem::path> files) const {
  CompileOptions options = compile;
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
       [&](const Setting& s) { compile.defines.push_back(s.value()); }},
      {"--compile-commands", "FILE", "Take each source's flags from this compile_commands.json",
       Group::Sources, One, Path,
       [&](const Setting& s) { request.compileCommands = existingFile(s.value()); }},
      {"--data-model", "ILP32|LP64", "The target: 32-bit x86 or x86-64", Group::Sources, One, Word,
       [&](const Setting& s) {
         compile.dataModel =
             parseChoice<DataModel>(s.value(), {{"ILP32", DataModel::ILP32}, {"LP64", DataModel::LP64}});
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
      flag("-debug", "Print the job, its phases and statistics on standard error", Group::Output,
           request.debug),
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
