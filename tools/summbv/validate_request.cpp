#include "validate_request.h"

#include "argspec.h"
#include "command_line.h"
#include "config_file.h"
#include "files/extensions.h"
#include "output_files.h"
#include "values.h"

namespace summbv::tool {
namespace {

namespace fs = std::filesystem;
using enum Arity;
using enum ValueKind;

std::string baseName(const fs::path& path) {
  return (path.extension() == ".c" || path.extension() == ".test" ? path.stem() : path.filename()).string();
}

OptionTable sourceOptions(ValidateRequest& request) {
  constexpr Group sources = Group::Sources;
  Validation& job = request.job;
  return {
      {"-func", "FILE", "The concrete function's file: .c, .i, .ll or .bc", sources, One, Path,
       [&](const Setting& s) { job.function.file = existingFile(s.value()); }},
      {"-summ", "FILE", "The summary's file", sources, One, Path,
       [&](const Setting& s) { job.summary.file = existingFile(s.value()); }},
      {"--funcname", "NAME", "The function (default: the one that no other calls)", sources, One, Word,
       [&](const Setting& s) { job.function.name = s.value(); }},
      {"--summname", "NAME", "The summary; if no file defines it, the one summbv ships", sources, One, Word,
       [&](const Setting& s) { job.summary.name = s.value(); }},
      libraryOption("More sources, for both sides", job.libraries),
      {"--compile", "[x86|x64]", "The data model by another name (default x86)", sources, Optional, Word,
       [&](const Setting& s) {
         if (s.values.empty()) return;
         request.common.compile.dataModel =
             parseChoice<DataModel>(s.value(), {{"x86", DataModel::ILP32}, {"x64", DataModel::LP64}});
       }},
      {"-noapi", "", "No effect; SummBoundVerify takes it", sources, Flag, Word,
       [](const Setting& s) { s.enabled(); }},
      {"--argspec", "FILE", "Each argument's bounds, as in SummBoundVerify's argspec.yaml", Group::Inputs,
       One, Path, [&](const Setting& s) { request.argspec = existingFile(s.value()); }},
  };
}

OptionTable comparisonOptions(ValidateRequest& request) {
  constexpr Group comparison = Group::Comparison;
  Validation& job = request.job;
  return {
      {"--compare-return", "MODE", "Compare results by value (default), sign or truth", comparison, One, Word,
       [&](const Setting& s) {
         using enum ReturnComparison;
         job.compareReturn =
             parseChoice<ReturnComparison>(s.value(), {{"value", Value}, {"sign", Sign}, {"truth", Truth}});
       }},
      flag("-memory", "Compare memory too (the default)", comparison, job.compareMemory),
      {"--no-memory", "", "Do not compare memory", comparison, Flag, Word,
       [&](const Setting& s) { job.compareMemory = !s.enabled(); }},
      flag("--allow-overread", "Allow reads past an object that change no outcome", comparison,
           job.allowOverread),
      flag("--malloc-may-fail", "Let malloc return NULL", comparison, job.mallocMayFail),
      {"--engine", "se", "No effect; SummBoundVerify's other engine is not supported", comparison, Many, Word,
       [](const Setting& s) {
         for (const std::string& engine : s.values)
           if (engine != "se") throw Error("'" + engine + "' is not supported; summbv's one engine is 'se'");
       }},
      {"--spelling", "title|lower", "Name verdicts Exact or exact (default: lower with YAML)", comparison,
       One, Word,
       [&](const Setting& s) {
         request.spelling =
             parseChoice<Spelling>(s.value(), {{"title", Spelling::Title}, {"lower", Spelling::Lower}});
       }},
      {"--expect", "exact|under|over|neither|unknown",
       "Exit with 1 for another verdict; Exact meets under and over", comparison, One, Word,
       [&](const Setting& s) { request.expected = parseChoice<Verdict>(s.value(), expectedVerdicts); }},
  };
}

OptionTable outputOptions(ValidateRequest& request) {
  constexpr Group output = Group::Output;
  return {
      {"-o", "NAME.c", "Write NAME.test_result.json, and save the job as NAME.test", output, One, Word,
       [&](const Setting& s) {
         request.outputName = baseName(s.value());
         if (request.outputName->empty()) throw Error("'" + s.value() + "' has no base name");
       }},
      flag("-run", "Write the result file (default test.test_result.json)", output, request.run),
      {"--binary", "NAME.test", "Run a job that -o saved", output, One, Path,
       [&](const Setting& s) { request.binary = existingFile(s.value()); }},
      {"--stats", "DIR", "Write NAME.test_stats.json in this folder", output, One, Path,
       [&](const Setting& s) { request.statisticsFolder = s.value(); }},
      flag("-ascii", "In JSON, write printable bytes as characters", output, request.ascii),
      flag("--replay", "Run the function natively on each example, with sanitizers", output, request.replay),
      {"--emit-test", "FILE", "Write the first example as a C program", output, One, Path,
       [&](const Setting& s) { request.emitTest = s.value(); }},
  };
}

/// The versions of SummBoundVerify that read YAML answer in lower case. As a setting, it is saved with the
/// job.
void addSpelling(CommandLine& line, const OptionTable& table) {
  const Setting* config = line.find("config");
  if (!line.find("spelling") && (line.find("argspec") || (config && isYaml(config->value()))))
    line.settings.push_back({findOption(table, "spelling"), {"lower"}});
}

std::vector<fs::path> sourcesOf(const Validation& job) {
  std::vector<fs::path> files{job.function.file, job.summary.file};
  append(files, job.libraries);
  return files;
}

void checkSources(const Validation& job) {
  if (job.function.file.empty() && job.function.name.empty())
    throw Error("no concrete function: give -func FILE, --funcname NAME or -config FILE (see summbv --help)");
  if (job.summary.file.empty() && job.summary.name.empty())
    throw Error("no summary: give -summ FILE or --summname NAME");
}

} // namespace

std::string ValidateRequest::jobName() const {
  return outputName.value_or(binary ? baseName(*binary) : "test") + ".test";
}

std::optional<fs::path> ValidateRequest::resultFile() const {
  if (!outputName && !run && !common.results) return std::nullopt;
  return common.results.value_or("") / (jobName() + "_result.json");
}

std::optional<fs::path> ValidateRequest::jobFile() const {
  if (!outputName) return std::nullopt;
  return common.results.value_or("") / jobName();
}

std::optional<fs::path> ValidateRequest::statisticsFile() const {
  if (!statisticsFolder) return std::nullopt;
  return *statisticsFolder / (jobName() + "_stats.json");
}

OptionTable validateOptions(ValidateRequest& request) {
  OptionTable table = sourceOptions(request);
  append(table, inputOptions(request.inputs));
  append(table, comparisonOptions(request));
  append(table, outputOptions(request));
  append(table, commonOptions(request.common));
  return table;
}

ValidateRequest parseValidateRequest(std::span<const std::string> words) {
  ValidateRequest request;
  OptionTable table = validateOptions(request);
  CommandLine line = parseCommandLine(words, table);
  line.stopAtQuestion();
  if (!line.operands.empty())
    throw Error("'" + line.operands.front() +
                "' belongs to no option; name files with -func, -summ and --lib, " +
                "and quote a value that has spaces");

  line.addFile("config", table);
  line.addFile("binary", table);
  addSpelling(line, table);
  applySettings(line.settings);
  checkSources(request.job);
  if (request.argspec) request.job.arguments = readArgspec(*request.argspec);
  request.job.compile = request.common.compileOptionsFor(sourcesOf(request.job));
  request.job.limits = request.common.limits;
  if (request.outputName || request.common.debug)
    request.savedJob = savedJob(line.settings, request.common.results.value_or("."));
  return request;
}

std::string validateHelp() {
  ValidateRequest unused;
  return "Usage: summbv [validate] OPTIONS\n"
         "\n"
         "Proves that a summary has the behaviours of a C function, for all inputs within some\n"
         "bounds, or shows a call on which they differ.\n"
         "\n"
         "  summbv -func strlen.c -summ summary.c --arraysize 64\n"
         "  summbv -config config.txt\n" +
         describeOptions(validateOptions(unused)) +
         "\n"
         "Options take one dash or two, and = or a space. Several values make several tests.\n"
         "Exit status: 0 Exact, Under or Over; 1 Neither, or a miss of --expect; 2 bad input; 3 Unknown.\n";
}

void checkOutputs(const ValidateRequest& request) {
  std::vector<fs::path> inputs = request.common.inputs({request.argspec});
  append(inputs, sourcesOf(request.job));
  // A job that is run again may be saved again under its own name.
  if (request.binary && !(request.jobFile() && sameFile(*request.binary, *request.jobFile())))
    inputs.push_back(*request.binary);
  checkWritable(request.common.outputs(request.resultFile(),
                                       {request.jobFile(), request.statisticsFile(), request.emitTest}),
                inputs);
}

bool misses(const Report& report, Verdict expected) {
  if (expected == Verdict::Neither || expected == Verdict::Unknown)
    return report.verdict != expected && report.verdict != Verdict::Unknown;
  bool notOver = report.missing || report.verdict == Verdict::Under || report.verdict == Verdict::Neither;
  bool notUnder = report.extra || report.verdict == Verdict::Over || report.verdict == Verdict::Neither;
  return (notOver && expected != Verdict::Under) || (notUnder && expected != Verdict::Over);
}

ExitStatus statusOf(const Report& report, std::optional<Verdict> expected) {
  if (report.verdict == expected && !report.coversNothing) return ExitStatus::Holds;
  if (report.verdict == Verdict::Neither || report.coversNothing || (expected && misses(report, *expected)))
    return ExitStatus::Refuted;
  return report.verdict == Verdict::Unknown ? ExitStatus::Unknown : ExitStatus::Holds;
}

} // namespace summbv::tool
