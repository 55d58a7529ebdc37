#include "check_request.h"

#include "output_files.h"
#include "values.h"

namespace summbv::tool {
namespace {

namespace fs = std::filesystem;
using enum Arity;
using enum ValueKind;

constexpr Range lengths{0, 1 << 20};
constexpr Range argumentCounts{0, 100};

/// For a value that is only sometimes a path: in a config file, it is relative to that file.
fs::path fileIn(const Setting& setting, const std::string& path) {
  return existingFile((fs::path(setting.where.file).parent_path() / path).string());
}

SymbolicArguments parseSymbolicArguments(const std::vector<std::string>& values) {
  if (values.size() != 3) throw Error("needs three numbers: MIN MAX N");
  const unsigned least = parseNumber(values[0], argumentCounts);
  return {least, static_cast<unsigned>(parseNumber(values[1], {least, argumentCounts.most})),
          static_cast<unsigned>(parseNumber(values[2], lengths))};
}

Substitution parseSubstitution(const Setting& setting) {
  const std::string& text = setting.value();
  const std::size_t equals = text.find('=');
  if (equals == 0) throw Error("'" + text + "' names no function");
  return {text.substr(0, equals),
          equals == std::string::npos ? "" : fileIn(setting, text.substr(equals + 1))};
}

OptionTable driverOptions(CheckRequest& request) {
  constexpr Group inputs = Group::Inputs;
  Check& job = request.job;
  return {
      libraryOption("More sources; in a config file, the way to name any", job.files),
      {"--entry", "NAME", "Start at this function, with arguments made as below", Group::Sources, One, Word,
       [&](const Setting& s) { job.entry = s.value(); }},
      {"--sym-arg", "N", "Give main an argument of up to N characters", inputs, Each, Word,
       [&](const Setting& s) { job.arguments.push_back(parseSymbolicArguments({"1", "1", s.value()})); }},
      {"--sym-args", "MIN MAX N", "Give main from MIN to MAX such arguments", inputs, Many, Word,
       [&](const Setting& s) { job.arguments.push_back(parseSymbolicArguments(s.values)); }},
      {"--sym-stdin", "N", "Put any N bytes on standard input", inputs, One, Word,
       [&](const Setting& s) { job.inputSize = parseNumber(s.value(), lengths); }},
      {"--max-len", "N", "The longest buffer for LLVMFuzzerTestOneInput (default 16)", inputs, One, Word,
       [&](const Setting& s) { job.maxLength = parseNumber(s.value(), lengths); }},
  };
}

OptionTable searchOptions(CheckRequest& request) {
  constexpr Group search = Group::Search;
  Check& job = request.job;
  return {
      {"--property", "FILE|KIND,...", "Look only for what a .prp file says, or for these kinds", search, Each,
       Word,
       [&](const Setting& s) {
         if (s.value().find_first_of("./") == std::string::npos)
           append(request.propertyNames, parseNames(s.value()));
         else
           request.propertyFiles.push_back(fileIn(s, s.value()));
       }},
      expectOption(request.common, "true|false|unknown",
                   "Exit with 1 for another verdict; a kind of finding works too"),
      flag("--keep-going", "Go on after a finding, and print each as it is found", search, job.keepGoing),
      {"--summarize", "F[=FILE]", "Validate a summary, and run it in F's place", search, Each, Word,
       [&](const Setting& s) { job.summaries.push_back(parseSubstitution(s)); }},
      flag("--malloc-may-fail", "Let malloc return NULL", search, job.mallocMayFail),
      {"--no-fuzz", "", "Make no runs on random inputs", search, Flag, Word,
       [&](const Setting& s) { job.fuzz = !s.enabled(); }},
  };
}

OptionTable outputOptions(CheckRequest& request) {
  constexpr Group output = Group::Output;
  return {
      {"--format", "summbv|map2check", "With map2check, the output and the JSON have its keys", output, One,
       Word,
       [&](const Setting& s) {
         request.isForMap2Check = parseChoice<bool>(s.value(), {{"summbv", false}, {"map2check", true}});
       }},
      {"--tests", "DIR", "Write .ktest files for the findings and the branches", output, One, Path,
       [&](const Setting& s) { request.testFolder = s.value(); }},
      {"--coverage", "FILE", "Write the lines and branches reached, as LCOV", output, One, Path,
       [&](const Setting& s) { request.coverageFile = s.value(); }},
      flag("--replay", "Run the program natively on each finding, with sanitizers", output, request.replay),
      {"--emit-test", "FILE", "Write the first finding as a C program", output, One, Path,
       [&](const Setting& s) { request.emitTest = s.value(); }},
      {"--witness", "FILE", "Write the first finding as a witness: .graphml or .yml", output, One, Path,
       [&](const Setting& s) { request.witnessFile = s.value(); }},
  };
}

/// The options for a function's inputs describe the entry's, or else those that summaries are validated for.
void applyBounds(CheckRequest& request, const CommandLine& line) {
  Check& job = request.job;
  std::vector<Bounds> tests = request.inputs.tests();
  if (!job.entry.empty() && job.entry != "main" && job.entry != "LLVMFuzzerTestOneInput") {
    if (tests.size() > 1) throw Error("--entry takes one value for each option of its inputs");
    job.bounds = tests.front();
    tests = {Bounds{.maxValue = job.bounds.maxNames.empty() ? job.bounds.maxValue : std::nullopt}};
    if (job.bounds.arraySize.values.size() == 1) tests.front().arraySize = job.bounds.arraySize;
  } else if (job.summaries.empty()) {
    InputRequest unused;
    for (const Option& option : inputOptions(unused))
      if (line.find(option.name()))
        throw Error(std::string(option.spelling) + " needs --entry or --summarize");
  }
  for (Substitution& summary : job.summaries) summary.tests = tests;
}

} // namespace

Property CheckRequest::property() const {
  if (!propertyFiles.empty()) return readProperties(propertyFiles);
  return common.taskFile && propertyNames.empty() ? firstProperty(common.task) : propertyNamed(propertyNames);
}

std::optional<fs::path> CheckRequest::resultFile() const {
  if (!common.results) return std::nullopt;
  return *common.results / (job.files.front().stem().string() + ".check_result.json");
}

fs::path CheckRequest::testFile(std::size_t number, std::string_view extension) const {
  constexpr std::size_t digits = 6;
  std::string name = std::to_string(number);
  name.insert(0, digits - std::min(digits, name.size()), '0');
  return *testFolder / ("test" + name + "." + std::string(extension));
}

OptionTable checkOptions(CheckRequest& request) {
  OptionTable table = driverOptions(request);
  append(table, inputOptions(request.inputs));
  append(table, searchOptions(request));
  append(table, outputOptions(request));
  append(table, commonOptions(request.common));
  return table;
}

void completeJob(CheckRequest& request, const CommandLine& line) {
  Check& job = request.job;
  if (!request.propertyFiles.empty() && !request.propertyNames.empty())
    throw Error("--property: give files or names, and not both");
  applyBounds(request, line);
  std::vector<fs::path> sources = job.files;
  for (const Substitution& summary : job.summaries) sources.push_back(summary.file);
  job.compile = request.common.compileOptionsFor(sources);
  job.limits = request.common.limits;
  job.wantsTests = request.testFolder.has_value();
  job.wantsCoverage = request.coverageFile.has_value();
}

CheckRequest parseCheckRequest(std::span<const std::string> words) {
  CheckRequest request;
  OptionTable table = checkOptions(request);
  CommandLine line = parseCommandLine(words, table);
  line.stopAtQuestion();

  Check& job = request.job;
  std::ranges::transform(line.operands, std::back_inserter(job.files), existingFile);
  line.addFile("config", table);
  applySettings(line.settings);
  if (job.files.empty()) throw Error("no file to check (see summbv check --help)");
  request.common.takeTask(job.files);
  completeJob(request, line);
  return request;
}

std::string checkHelp() {
  CheckRequest unused;
  return "Usage: summbv check FILE... [OPTIONS]\n"
         "\n"
         "Proves that no input within some bounds leads a C program to a fault, or shows one that\n"
         "does. The program has a driver for KLEE, SV-COMP or libFuzzer, or none. A FILE is .c, .i,\n"
         ".ll, .bc, or an SV-COMP task (.yml).\n"
         "\n"
         "  summbv check re.c driver.c\n"
         "  summbv check parse.c --entry parse --arraysize 8\n" +
         describeOptions(checkOptions(unused)) +
         "\n"
         "Options take one dash or two, and = or a space.\n"
         "Exit status: 0 TRUE; 1 FALSE; 2 bad input; 3 UNKNOWN.\n";
}

void checkOutputs(const CheckRequest& request) {
  std::vector<fs::path> inputs = request.common.inputs({});
  append(inputs, request.propertyFiles);
  append(inputs, request.job.files);
  for (const Substitution& summary : request.job.summaries) inputs.push_back(summary.file);

  std::vector<fs::path> outputs = request.common.outputs(
      request.resultFile(), {request.coverageFile, request.emitTest, request.witnessFile});
  if (request.testFolder) outputs.push_back(request.testFile(1));
  checkWritable(outputs, inputs);
}

} // namespace summbv::tool
