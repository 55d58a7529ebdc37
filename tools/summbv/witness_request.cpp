#include "witness_request.h"

#include "command_line.h"
#include "output_files.h"

namespace summbv::tool {
namespace {

namespace fs = std::filesystem;
using enum Arity;
using enum ValueKind;

/// NITWIT's short forms. Without a letter, `-32` would be taken for a value.
std::vector<std::string> spelledOut(std::span<const std::string> words) {
  constexpr std::pair<std::string_view, std::string_view> forms[] = {
      {"-32", "--data-model=ILP32"}, {"-64", "--data-model=LP64"}, {"-w", "--witness"}, {"-p", "--property"}};
  std::vector<std::string> spelled(words.begin(), words.end());
  for (const auto& [brief, full] : forms) std::ranges::replace(spelled, brief, std::string(full));
  return spelled;
}

} // namespace

void checkOutputs(const WitnessRequest& request) {
  const CheckRequest& check = request.check;
  std::vector<fs::path> inputs = check.common.inputs({request.witness});
  append(inputs, check.propertyFiles);
  append(inputs, check.job.files);
  checkWritable(check.common.outputs(request.resultFile(), {check.emitTest}), inputs);
}

std::optional<fs::path> WitnessRequest::resultFile() const {
  if (!check.common.results) return std::nullopt;
  return *check.common.results / (witness.stem().string() + ".witness_result.json");
}

OptionTable witnessOptions(WitnessRequest& request) {
  OptionTable table{
      {"--witness", "FILE", "The witness, in GraphML 1.0 or YAML 2.0; also -w", Group::Sources, One, Path,
       [&](const Setting& s) { request.witness = s.value(); }},
      expectOption(request.check.common, "confirmed|refuted|unknown",
                   "Exit with 0 for this verdict, and with 1 for another"),
      flag("--trace", "Show each edge taken and each value resolved", Group::Output, request.trace),
      {"-v", "", "With a witness, --trace; alone, --version", Group::General, Flag, Word,
       [&](const Setting& /*setting*/) { request.trace = true; }},
  };
  // A witness of `check` is about the program as `check` started it.
  constexpr std::string_view searchOnly[] = {"keep-going", "summarize", "no-fuzz", "format",
                                             "tests",      "coverage",  "witness", "expect"};
  for (const Option& option : checkOptions(request.check))
    if (std::ranges::count(searchOnly, option.name()) == 0) table.push_back(option);
  return table;
}

WitnessRequest parseWitnessRequest(std::span<const std::string> words) {
  WitnessRequest request;
  OptionTable table = witnessOptions(request);
  CommandLine line = parseCommandLine(spelledOut(words), table);
  line.stopAtQuestion();
  if (line.find("v") && words.size() == 1) throw Question::Version;

  const auto usage = [] {
    return Error("give one program, and at most one error function (see summbv witness --help)");
  };
  // A config file names the program as the first of its sources.
  if ((line.operands.empty() && !line.find("config")) || line.operands.size() > 2) throw usage();
  if (!line.operands.empty()) request.check.job.files = {line.operands.front()};
  if (line.operands.size() == 2) request.errorFunction = line.operands.back();
  if (request.errorFunction.find_first_of("./") != std::string::npos)
    throw Error("'" + request.errorFunction + "' is no function; more sources go after --lib");
  line.addFile("config", table);
  applySettings(line.settings);
  if (request.check.job.files.empty()) throw usage();
  if (request.witness.empty()) throw Error("no witness is given; name it with -w");
  completeJob(request.check, line);
  checkOutputs(request);
  return request;
}

std::string witnessHelp() {
  WitnessRequest unused;
  return "Usage: summbv witness [-v] [-32|-64] -w WITNESS [-p PROPERTY] PROGRAM [ERROR_FUNCTION] [OPTIONS]\n"
         "\n"
         "Confirms a verifier's violation witness with a run that it accepts and that violates the\n"
         "property, or proves that there is none. The property and the data model are the witness's\n"
         "unless they are given; -32 and -64 give the data model.\n"
         "\n"
         "  summbv witness -w witness.graphml program.c\n"
         "  summbv witness -64 -w witness.yml -p no-overflow.prp program.i --trace\n" +
         describeOptions(witnessOptions(unused)) +
         "\n"
         "Exit status: 0 CONFIRMED. REFUTED: 241 a sink; 242 the run ends early; 245 a violation outside\n"
         "the witness; 250 no violation at its end. UNKNOWN: 244 an undeclared name; 247 an assumption\n"
         "that is not supported; 251 out of memory; 4 anything else. 2 a bad witness; 3 bad arguments.\n";
}

WitnessStatus statusOf(WitnessReport::Cause cause) {
  using Cause = WitnessReport::Cause;
  switch (cause) {
  case Cause::Violation: return WitnessStatus::Confirmed;
  case Cause::ViolationOutside: return WitnessStatus::ViolationOutside;
  case Cause::NoViolation: return WitnessStatus::NoViolation;
  case Cause::Sink: return WitnessStatus::Sink;
  case Cause::EarlyEnd: return WitnessStatus::EarlyEnd;
  case Cause::UndeclaredName: return WitnessStatus::UndeclaredName;
  case Cause::UnsupportedAssumption: return WitnessStatus::UnsupportedAssumption;
  case Cause::OutOfMemory: return WitnessStatus::OutOfMemory;
  case Cause::Undecided: break;
  }
  return WitnessStatus::Unknown;
}

} // namespace summbv::tool
