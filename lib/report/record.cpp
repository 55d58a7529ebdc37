// Each command's report as a record.
#include "report/listings.h"
#include "report/regions.h"
#include "report/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv {
namespace {

using namespace report;

constexpr std::size_t mostStepsKept = 500;
constexpr std::size_t lastStepsKept = 100;
constexpr std::size_t mostFramesKept = 64;

Record stated(std::string command, Statement statement, const Statistics& statistics) {
  std::erase_if(statement.facts, [](const Record::Fact& fact) {
    return std::ranges::all_of(fact.lines, &std::string::empty);
  });
  return {.command = std::move(command),
          .verdict = std::move(statement.verdict),
          .message = std::move(statement.meaning),
          .seconds = statistics.seconds,
          .facts = std::move(statement.facts)};
}

/// A long path keeps every line that it has, but not every turn of its loops.
Record::Path abridged(std::string title, const SourcePath& path) {
  Record::Path kept{std::move(title), path.isCutShort ? "This is only the start of a long run. " : ""};
  const std::size_t size = path.lines.size();
  std::set<SourceLocation> seen;
  for (const auto& [index, line] : llvm::enumerate(path.lines))
    if (seen.insert(line).second || size <= mostStepsKept || index + lastStepsKept >= size)
      kept.lines.push_back(line);
  if (kept.lines.size() < size) kept.note += "Repeated lines are left out, except near the end. ";
  return kept;
}

std::string replayWords(const Replay& replayed) {
  return llvm::StringRef(replayText(replayed, {})).trim().str();
}

Record::Example exampleOf(const Finding& finding, std::vector<std::string> input) {
  return {.rule = std::string(name(finding.kind)),
          .message = finding.message,
          .where = finding.where,
          .stack = llvm::ArrayRef(finding.stack).take_front(mostFramesKept).vec(),
          .input = std::move(input),
          .memory = regionsOf(finding.input)};
}

Record::Example exampleOf(const Exhibit& exhibit, const Report& report, const SourceLocation& otherwise) {
  const Counterexample& shown = *exhibit.example;
  const std::vector<SourceLocation>& lines = shown.summaryPath.lines;
  Record::Example example{.rule = std::string(exhibit.rule),
                          .isError = report.verdict == Verdict::Neither || report.coversNothing,
                          .message = exhibit.title,
                          .where = lines.empty() ? otherwise : lines.back()};
  if (shown.faults && !report.findings.empty()) example = exampleOf(report.findings.front(), {});
  example.input = callLines(report.function.name, shown.input);
  example.memory = regionsOf(shown);
  example.paths = {abridged("function", shown.functionPath), abridged("summary", shown.summaryPath)};
  if (exhibit.replay) example.replay = replayWords(*exhibit.replay);
  return example;
}

void addExamples(Record& record, const TestResult& test) {
  const Report& report = test.report;
  for (const Exhibit& exhibit : exhibitsOf(test))
    record.examples.push_back(exampleOf(exhibit, report, record.where));
  // The counterexample of a summary that faults has shown the first finding.
  const bool isFirstShown = report.extra && report.extra->faults && !report.findings.empty();
  for (const Finding& finding : llvm::drop_begin(report.findings, isFirstShown ? 1 : 0))
    record.examples.push_back(exampleOf(finding, callLines(report.summary.name, finding.input)));
  for (const auto& [index, finding] : llvm::enumerate(report.undefined)) {
    Record::Example example = exampleOf(finding, callLines(report.function.name, finding.input));
    example.rule = "undefined-input";
    example.isError = false;
    example.message = "Left out, as the function faults: " + example.message;
    if (index < test.undefinedReplays.size()) example.replay = replayWords(test.undefinedReplays[index]);
    record.examples.push_back(std::move(example));
  }
}

/// A function with several `return`s ends at its closing brace, which says less than the line before.
void placeAtReturns(Record& record) {
  for (Record::Example& example : record.examples) {
    if (!example.stack.empty() || example.paths.empty()) continue;
    const std::vector<SourceLocation>& lines = example.paths.back().lines;
    const Record::Line* last = findLine(record, example.where);
    if (lines.size() > 1 && last && llvm::StringRef(last->text).trim() == "}")
      example.where = lines.end()[-2];
  }
}

/// What a record of any command on a whole program has.
void addProgram(Record& record, const std::vector<std::filesystem::path>& files, const CheckReport& report,
                std::span<const Replay> replays) {
  record.name = files.empty() ? "" : files.front().string();
  record.where = report.reasonWhere.file.empty() ? SourceLocation{record.name} : report.reasonWhere;
  for (const auto& [index, finding] : llvm::enumerate(report.findings)) {
    Record::Example& example = record.examples.emplace_back(exampleOf(finding, inputLines(finding)));
    example.paths = {abridged("path", finding.trace.path)};
    if (index < replays.size()) example.replay = replayWords(replays[index]);
  }
  for (const std::filesystem::path& file : files) record.listings.push_back({file.string()});
  fillListings(record, report.coverage.lines);
}

Standing standingOf(CheckResult result) {
  if (result == CheckResult::Unknown) return Standing::Unknown;
  return result == CheckResult::True ? Standing::Passed : Standing::Failed;
}

bool hasFinding(const Record& record, const std::string& property) {
  const std::set<FindingKind> kinds = propertyNamed({property}).kinds;
  return llvm::any_of(kinds, [&](FindingKind kind) {
    return std::ranges::count(record.examples, name(kind), &Record::Example::rule) > 0;
  });
}

} // namespace

std::string_view name(Standing standing) {
  static constexpr std::array names{"error", "failed", "unknown", "pending", "skipped", "passed"};
  return names.at(static_cast<std::size_t>(standing));
}

Record toRecord(const TestResult& test) {
  const Report& report = test.report;
  Record record = stated("validate", statementOf(report), report.statistics);
  record.name = test.name;
  if (report.verdict != Verdict::Unknown)
    record.standing =
        report.verdict == Verdict::Neither || report.coversNothing ? Standing::Failed : Standing::Passed;
  const FunctionSource& main = report.summary.file.empty() ? report.function : report.summary;
  record.where = report.reasonWhere.file.empty() ? SourceLocation{main.file.string()} : report.reasonWhere;
  record.text = toText({&test, 1});
  addExamples(record, test);
  record.listings = {{report.function.file.string(), "function"}, {report.summary.file.string(), "summary"}};
  std::map<SourceLocation, bool> coverage;
  for (const SourceLocation& line : report.unreached) coverage[line] = false;
  for (const SourceLocation& line : report.reached) coverage[line] = true;
  fillListings(record, coverage);
  placeAtReturns(record);
  return record;
}

Record toRecord(const Check& job, const CheckReport& report, std::span<const Replay> replays) {
  Record record = stated("check", statementOf(report), report.statistics);
  record.standing = standingOf(report.result);
  record.text = toText(report, {}, replays);
  const bool isComplete = report.reason.empty() && (report.findings.empty() || job.keepGoing);
  if (!isComplete && !report.coverage.lines.empty())
    record.facts.push_back({"coverage", {"only what was reached before the search stopped"}});
  addProgram(record, job.files, report, replays);
  return record;
}

Record toRecord(const ProveReport& report) {
  Record record = stated("prove", statementOf(report), report.statistics);
  record.standing = standingOf(report.result);
  record.text = toText(report);
  for (const Invariant& invariant : report.invariants)
    record.invariants.push_back({invariant.where, labelOf(invariant), invariant.expression});
  addProgram(record, report.program.files, report, {});
  return record;
}

Record toRecord(const ProvedFile& proved) {
  Record record = toRecord(proved.report);
  record.name = proved.file.string();
  if (!proved.error) return record;
  return {.name = record.name,
          .command = record.command,
          .standing = Standing::Error,
          .message = proved.error->what(),
          .where = proved.error->where(),
          .text = toText(*proved.error)};
}

Record toRecord(const WitnessReport& report, std::span<const Replay> replays) {
  Record record = stated("witness", statementOf(report), report.search.statistics);
  if (report.result() != WitnessResult::Unknown)
    record.standing = report.result() == WitnessResult::Confirmed ? Standing::Passed : Standing::Failed;
  record.text = toText(report, {}, replays);
  addProgram(record, report.program.files, report.search, replays);
  return record;
}

void expect(Record& record, const std::string& verdict) {
  const std::string word = llvm::StringRef(verdict).lower();
  const bool isVerdict = llvm::is_contained({"true", "false", "confirmed", "refuted", "unknown", "exact",
                                             "neither", "under-approximation", "over-approximation"},
                                            word);
  record.expected = verdict;
  if (isVerdict ? llvm::StringRef(record.verdict).lower() == word : hasFinding(record, word))
    record.standing = Standing::Passed;
  else if (record.standing != Standing::Unknown)
    record.standing = Standing::Failed;
}

} // namespace summbv
