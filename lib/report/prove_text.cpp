// The result of a proof, for a person to read.
#include "report/tally.h"
#include "report/wording.h"
#include "support/count_of.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace summbv {
namespace {

using namespace report;

std::string methodText(const ProveReport& report) {
  if (report.engine == ProveEngine::Portfolio) return "";
  if (report.engine != ProveEngine::Search)
    return report.engine == ProveEngine::Learner ? "the learner" : "Spacer";
  return report.result == CheckResult::True
             ? "the search, which followed every run to its end or to a state seen before"
             : "the search";
}

std::string effortText(const ProofCounts& counts) {
  std::vector<std::string> parts;
  if (counts.clauses != 0)
    parts.push_back(countOf(counts.clauses, "clause") + " over " + countOf(counts.predicates, "predicate"));
  if (counts.positiveSamples + counts.rounds != 0)
    parts.push_back(llvm::formatv("{0} positive, {1} negative and {2} implication samples in {3}",
                                  counts.positiveSamples, counts.negativeSamples, counts.implicationSamples,
                                  countOf(counts.rounds, "round")));
  if (counts.states != 0) parts.push_back(countOf(counts.states, "state"));
  return llvm::join(parts, "; ");
}

} // namespace

std::string_view name(ProveEngine engine) {
  constexpr std::array names{"portfolio", "learner", "spacer", "search"};
  return names[static_cast<std::size_t>(engine)];
}

std::string_view name(Invariant::Kind kind) {
  constexpr std::array names{"loop invariant", "precondition", "summary"};
  return names[static_cast<std::size_t>(kind)];
}

std::string report::labelOf(const Invariant& invariant) {
  std::string label = std::string(name(invariant.kind)) +
                      (invariant.kind == Invariant::Kind::Loop ? " in " : " of ") + invariant.function;
  for (const auto& [index, call] : llvm::enumerate(invariant.calledFrom))
    label += (index == 0 ? ", called from line " : ", from line ") + std::to_string(call.line);
  return label;
}

Statement report::statementOf(const ProveReport& report) {
  Statement statement = statementOf(static_cast<const CheckReport&>(report));
  if (report.result != CheckResult::Unknown)
    statement.meaning = report.result == CheckResult::True ? "no run reaches an error, for any input."
                                                           : "this input reaches an error.";
  // After what was checked, and in place of the property, which is always the same.
  const auto place =
      statement.facts.erase(std::ranges::find(statement.facts, "property", &Record::Fact::label));
  statement.facts.insert(place, {{"by", {methodText(report)}}, {"effort", {effortText(report.counts)}}});
  return statement;
}

std::string toText(const ProveReport& report, TextStyle style) {
  std::string text;
  for (const Violation& finding : report.findings) text += toText(finding, style);
  for (const Invariant& invariant : report.invariants)
    text += paint(place(invariant.where) + ":", Colour::Bold, style) + " " +
            paint(printable(labelOf(invariant)) + ":", Colour::Cyan, style) + " " +
            printable(invariant.expression) + "\n";
  return text + (text.empty() ? "" : "\n") + statementText(statementOf(report), style);
}

std::string toText(const ProvedFile& proved, TextStyle style) {
  const std::string file = printable(proved.file.string());
  if (proved.error) return file + ": " + paint("ERROR", Colour::Red, style) + "\n";
  const Statement statement = statementOf(proved.report);
  return llvm::formatv("{0}: {1} ({2:f2} s)\n", file, paint(statement.verdict, statement.colour, style),
                       proved.report.statistics.seconds);
}

std::string toTally(std::span<const ProvedFile> files) {
  const ResultCounts tally(files);
  std::string text = countOf(files.size(), "file") + ":";
  for (const auto& [result, count] : tally.counts) text += llvm::formatv(" {0} {1},", count, name(result));
  double seconds = 0;
  for (const ProvedFile& each : files) seconds += each.report.statistics.seconds;
  return text + llvm::formatv(" {0}, in {1:f1} s\n", countOf(tally.errors, "error"), seconds).str();
}

std::string toLog(std::span<const ProvedFile> files) {
  std::string text;
  for (const ProvedFile& each : files)
    text += "== " + toText(each) + (each.error ? toText(*each.error) : toText(each.report)) + "\n";
  return text + toTally(files);
}

} // namespace summbv
