#include "prove_request.h"

#include "output_files.h"
#include "values.h"

#include <charconv>
#include <cmath>

namespace summbv::tool {
namespace {

namespace fs = std::filesystem;
using enum Arity;
using enum ValueKind;

double parsePenalty(const std::string& text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value) || value <= 0)
    throw Error("'" + text + "' is not a positive number");
  return value;
}

std::vector<unsigned> parseModuli(const std::string& text) {
  std::vector<unsigned> moduli;
  if (text != "none")
    for (const std::string& word : parseNames(text)) moduli.push_back(parseNumber(word, {2, 1 << 16}));
  return moduli;
}

OptionTable engineOptions(Prove& job) {
  constexpr Group search = Group::Search;
  LearnerSettings& learner = job.learner;
  return {
      {"--engine", "NAME", "portfolio (default), or learner, spacer or search alone", search, One, Word,
       [&](const Setting& s) {
         using enum ProveEngine;
         job.engine = parseChoice<ProveEngine>(
             s.value(),
             {{"portfolio", Portfolio}, {"learner", Learner}, {"spacer", Spacer}, {"search", Search}});
       }},
      {"--svm-c", "C", "The linear classifier's price for a misplaced sample (default 1)", search, One, Word,
       [&](const Setting& s) { learner.penalty = parsePenalty(s.value()); }},
      {"--coefficient-bound", "N", "Its largest coefficient (default 8); 0 leaves it out", search, One, Word,
       [&](const Setting& s) { learner.coefficientBound = parseNumber(s.value(), {0, 1 << 16}); }},
      {"--moduli", "N,...|none", "Remainders to test besides the program's own (default 2)", search, One,
       Word, [&](const Setting& s) { learner.moduli = parseModuli(s.value()); }},
      {"--degree", "N", "Of the equalities that are fitted to samples: 1 to 3 (default 3)", search, One, Word,
       [&](const Setting& s) { learner.degree = parseNumber(s.value(), {1, 3}); }},
      {"--samples", "N", "Steps of concrete runs for the first samples (default 600)", search, One, Word,
       [&](const Setting& s) { learner.samples = parseNumber(s.value(), {0, 100'000}); }},
      {"--seed", "N", "For the random inputs of those runs (default 0)", search, One, Word,
       [&](const Setting& s) { learner.seed = parseNumber(s.value()); }},
  };
}

} // namespace

Property ProveRequest::property() const {
  if (!propertyFiles.empty()) return readProperties(propertyFiles);
  for (const fs::path& file : common.task.propertyFiles) {
    try {
      if (Property property = readProperty(file); property.isReachability()) return property;
    } catch (const UnsupportedProperty&) { // NOLINT(bugprone-empty-catch): such as termination
    }
  }
  throw Error("the task has no reachability property");
}

std::optional<fs::path> ProveRequest::resultFile() const {
  if (!folders.empty()) return common.results.value_or(".") / "result.log";
  if (!common.results) return std::nullopt;
  return *common.results /
         (common.taskFile.value_or(job.files.front()).stem().string() + ".prove_result.json");
}

OptionTable proveOptions(ProveRequest& request) {
  constexpr Group output = Group::Output;
  OptionTable table{
      libraryOption("More sources; in a config file, the way to name any", request.job.files),
      {"--property", "FILE", "A .prp file for reachability, which names the error function", Group::Search,
       Each, Path, [&](const Setting& s) { request.propertyFiles.push_back(existingFile(s.value())); }},
      expectOption(request.common, "true|false|unknown", "Exit with 1 for another verdict"),
      {"--emit-chc", "FILE", "Write the Horn clauses, in CHC-COMP's format", output, One, Path,
       [&](const Setting& s) { request.clausesFile = s.value(); }},
      {"--emit-test", "FILE", "Write the counterexample as a C program", output, One, Path,
       [&](const Setting& s) { request.emitTest = s.value(); }},
      {"--witness", "FILE", "Write the counterexample as a witness: .graphml or .yml", output, One, Path,
       [&](const Setting& s) { request.witnessFile = s.value(); }},
  };
  append(table, engineOptions(request.job));
  append(table, commonOptions(request.common));
  return table;
}

ProveRequest parseProveRequest(std::span<const std::string> words) {
  ProveRequest request;
  OptionTable table = proveOptions(request);
  CommandLine line = parseCommandLine(words, table);
  line.stopAtQuestion();

  Prove& job = request.job;
  for (const std::string& operand : line.operands) {
    if (std::error_code unreadable; fs::is_directory(operand, unreadable))
      request.folders.emplace_back(operand);
    else
      job.files.push_back(existingFile(operand));
  }
  line.addFile("config", table);
  applySettings(line.settings);
  if (job.files.empty() && request.folders.empty()) throw Error("no file to prove (see summbv prove --help)");
  if (!job.files.empty() && !request.folders.empty())
    throw Error("give the files of one program, or folders, and not both");
  for (const char* name : {"emit-chc", "emit-test", "witness"})
    if (!request.folders.empty() && line.find(name))
      throw Error(std::string("--") + name + " is for one program, and not for a folder");
  request.common.takeTask(job.files);
  job.limits = request.common.limits;
  job.wantsClauses = request.clausesFile.has_value();
  return request;
}

std::string proveHelp() {
  ProveRequest unused;
  return "Usage: summbv prove FILE... [OPTIONS]\n"
         "       summbv prove DIR... [OPTIONS]\n"
         "\n"
         "Proves that no run of a C program reaches an error, however long it is, and gives the\n"
         "invariants; or shows an input that does. A FILE is .c, .i, .ll, .bc, or an SV-COMP task\n"
         "(.yml). Each .c file below a DIR is a program of its own, and the details go to result.log.\n"
         "\n"
         "  summbv prove loop.c\n"
         "  summbv prove programs --timeout 15\n" +
         describeOptions(proveOptions(unused)) +
         "\n"
         "Options take one dash or two, and = or a space.\n"
         "Exit status: 0 TRUE; 1 FALSE; 2 bad input; 3 UNKNOWN.\n";
}

void checkOutputs(const ProveRequest& request, std::vector<fs::path> sources) {
  append(sources, request.common.inputs({}));
  append(sources, request.propertyFiles);
  checkWritable(request.common.outputs(request.resultFile(),
                                       {request.clausesFile, request.emitTest, request.witnessFile}),
                sources);
}

} // namespace summbv::tool
