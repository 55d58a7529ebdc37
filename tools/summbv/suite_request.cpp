#include "suite_request.h"

#include "command_line.h"
#include "output_files.h"
#include "values.h"

namespace summbv::tool {
namespace {

namespace fs = std::filesystem;
using enum Arity;
using enum ValueKind;

Shard parseShard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) throw Error("'" + std::string(text) + "' is not I/N, such as 1/4");
  const unsigned count = parseNumber(text.substr(slash + 1), {1, Shard::mostCount});
  return {static_cast<unsigned>(parseNumber(text.substr(0, slash), {1, count})), count};
}

std::set<Standing> parseRerun(std::string_view text) {
  using enum Standing;
  return parseChoice<std::set<Standing>>(text,
                                         {{"unknown", {Failed, Passed}}, {"failed", {Passed}}, {"all", {}}});
}

OptionTable ownSuiteOptions(SuiteRequest& request) {
  Suite& suite = request.suite;
  return {
      {"--match", "PATTERN", "Take only the jobs whose names match, such as '*/str*'", Group::Sources, Each,
       Word, [&](const Setting& s) { request.matches.push_back(s.value()); }},
      {"--exclude", "PATTERN", "Leave out the jobs whose names match", Group::Sources, Each, Word,
       [&](const Setting& s) { request.exclusions.push_back(s.value()); }},
      {"--shard", "I/N", "Take the I-th of N equal shares, counted from 1", Group::Sources, One, Word,
       [&](const Setting& s) {
         suite.shard = parseShard(s.value());
         request.isSharded = true;
       }},
      {"--reachability", "prove|check", "The command for unreach-call tasks (default prove)", Group::Search,
       One, Word,
       [&](const Setting& s) {
         request.reachability = parseChoice<const char*>(s.value(), {{"prove", "prove"}, {"check", "check"}});
       }},
      {"--rerun", "unknown|failed|all", "Run these again, though nothing has changed", Group::Search, One,
       Word, [&](const Setting& s) { suite.reuses = parseRerun(s.value()); }},
      {"--jobs", "N", "How many jobs run at once (default 0: one for each core)", Group::Limits, One, Word,
       [&](const Setting& s) { suite.workers = parseNumber(s.value(), {0, 1024}); }},
      {"--cache", "DIR", "Keep results here (default .summbv-cache in the results folder)", Group::Output,
       One, Path, [&](const Setting& s) { suite.cache = s.value(); }},
      {"--no-cache", "", "Neither use nor keep results", Group::Output, Flag, Word,
       [](const Setting& s) { s.enabled(); }},
      flag("--quiet", "List only the jobs that need a look, and show no progress", Group::Output,
           request.isQuiet),
      {"--list", "", "Print each job's name and command, and run none", Group::General, Flag},
      {"--merge", "", "Run nothing: report on the results in these JSON files", Group::General, Flag},
  };
}

/// The common options that say what a job is, or how far it may go.
bool isForEachJob(const Option& option) {
  SuiteRequest unused;
  return option.group < Group::Output && !findOption(ownSuiteOptions(unused), option.name());
}

void checkMerge(const CommandLine& line) {
  for (const Setting& setting : line.settings)
    if (setting.where.file.empty() && setting.option->group < Group::Output)
      throw Error(std::string(setting.option->spelling) + " has no meaning with --merge, which runs nothing");
}

} // namespace

std::optional<fs::path> SuiteRequest::resultFile() const {
  if (!common.results) return std::nullopt;
  const auto [index, count] = suite.shard;
  const std::string part = !isSharded ? "" : "-" + std::to_string(index) + "-of-" + std::to_string(count);
  return *common.results / ("suite" + part + ".json");
}

OptionTable suiteOptions(SuiteRequest& request) {
  OptionTable table = ownSuiteOptions(request);
  constexpr std::string_view forOneJob[] = {"command", "jobs", "record"};
  for (const Option& option : commonOptions(request.common))
    if (std::ranges::count(forOneJob, option.name()) == 0) table.push_back(option);
  return table;
}

std::string wordOf(const Setting& setting) {
  std::string spelling(setting.option->spelling);
  if (setting.option->arity == Flag) return spelling;
  return spelling + (spelling.size() == 2 ? "" : "=") + setting.joined();
}

SuiteRequest parseSuiteRequest(std::span<const std::string> words) {
  using Action = SuiteRequest::Action;
  SuiteRequest request;
  const OptionTable table = suiteOptions(request);
  CommandLine line = parseCommandLine(words, table);
  line.stopAtQuestion();
  request.action = line.find("merge") ? Action::Merge : line.find("list") ? Action::List : Action::Run;
  if (line.operands.empty())
    throw Error(request.action == Action::Merge ? "no results to merge (see summbv suite --help)"
                                                : "no folder of jobs is given (see summbv suite --help)");
  append(request.paths, line.operands);
  line.addFile("config", table);
  applySettings(line.settings);
  if (request.action == Action::Merge) checkMerge(line);

  for (const Setting& setting : line.settings) {
    const Option& option = *setting.option;
    if (isForEachJob(option) && (option.arity != Flag || setting.enabled()))
      request.passed.push_back(
          {std::string(option.name()), wordOf(setting), option.kind == Path ? setting.value() : ""});
  }
  if (request.suite.cache.empty())
    request.suite.cache = request.common.results.value_or("") / ".summbv-cache";
  if (const Setting* none = line.find("no-cache"); none && none->enabled()) request.suite.cache.clear();
  return request;
}

std::string suiteHelp() {
  SuiteRequest unused;
  return "Usage: summbv suite DIR... [OPTIONS]\n"
         "       summbv suite --merge RESULTS.json... [OPTIONS]\n"
         "\n"
         "Runs each config.txt and each SV-COMP task below the folders, and compares its verdict with\n"
         "the one that it expects. A job that has not changed is not run again. The options for\n"
         "sources and limits apply to each job.\n"
         "\n"
         "  summbv suite tests --html report.html\n"
         "  summbv suite tests --shard 1/4 --json 1.json\n" +
         describeOptions(suiteOptions(unused)) +
         "\n"
         "Exit status: 2 a job's input is wrong; else 1 a job failed; else 3 one is undecided; else 0.\n";
}

void checkOutputs(const SuiteRequest& request, std::vector<fs::path> inputs) {
  const CommonRequest& common = request.common;
  append(inputs, common.inputs({}));
  checkWritable(common.outputs(request.resultFile(), {}), inputs);
}

} // namespace summbv::tool
