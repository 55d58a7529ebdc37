// The result of a check, for a person to read.
#include "report/data.h"
#include "report/wording.h"
#include "support/count_of.h"

#include <summbv/check_report.h>
#include <summbv/files.h>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <sstream>

namespace summbv {
namespace {

using namespace report;

constexpr std::size_t mostValuesShown = 32;
constexpr std::size_t longestLineShown = 200;

/// The source line, and a caret under the column.
std::string excerpt(const SourceLocation& where, TextStyle style) try {
  std::error_code unreadable;
  if (where.line == 0 || !std::filesystem::is_regular_file(where.file, unreadable)) return "";
  std::istringstream file(readText(where.file, largestSource));
  std::string line;
  for (unsigned number = 0; number < where.line; ++number)
    if (!std::getline(file, line)) return "";
  if (line.size() > longestLineShown) return "";
  std::ranges::replace(line, '\t', ' ');
  std::string text = llvm::formatv("{0,5} | {1}\n", where.line, printable(llvm::StringRef(line).rtrim()));
  if (where.column == 0) return text;
  std::string gap(printable(line.substr(0, where.column - 1)).size(), ' ');
  return text + "      | " + gap + paint("^", Colour::Green, style) + "\n";
} catch (const Error&) {
  return "";
}

std::string valueText(const Datum& datum) {
  if (datum.kind == Datum::Kind::Array && datum.bytes.size() == datum.parts.size())
    return textLiteral(datum.bytes);
  return initialiser(datum, [](const Datum& scalar) { return scalar.text; });
}

std::string meaning(const CheckReport& report) {
  if (report.result == CheckResult::Unknown) return reasonText(report.reason, report.reasonWhere);
  if (report.result == CheckResult::False) return countOf(report.findings.size(), "finding") + ".";
  return report.property.kinds.empty() ? "no input leads to a fault."
                                       : "no input leads to a fault that was asked for.";
}

Colour colourOf(CheckResult result) {
  if (result == CheckResult::Unknown) return Colour::Yellow;
  return result == CheckResult::True ? Colour::Green : Colour::Red;
}

} // namespace

std::vector<std::string> report::inputLines(const Violation& finding) {
  std::vector<std::string> lines;
  if (!finding.entry.empty()) lines = callLines(finding.entry, finding.input);
  const std::vector<NondetValue>& values = finding.trace.values;
  for (const NondetValue& drawn : std::span(values).first(std::min(values.size(), mostValuesShown))) {
    std::string label = drawn.value.name.empty() ? drawn.source + "()" : drawn.value.name;
    std::string origin =
        drawn.source.starts_with("--") ? drawn.source : "line " + std::to_string(drawn.where.line);
    lines.push_back(llvm::formatv("{0} = {1}  ({2})", label, valueText(drawn.value), origin));
  }
  if (values.size() > mostValuesShown)
    lines.push_back("... and " + std::to_string(values.size() - mostValuesShown) +
                    " more, which the JSON has");
  for (const Allocation& allocation : finding.trace.allocations)
    if (allocation.address == 0) lines.push_back("the allocation at " + place(allocation.where) + " fails");
  return lines;
}

std::string_view name(CheckResult result) {
  return result == CheckResult::True ? "TRUE" : result == CheckResult::False ? "FALSE" : "UNKNOWN";
}

std::string toText(const Violation& finding, TextStyle style) {
  return headline(finding, paint("error:", Colour::Red, style), style) + excerpt(finding.where, style) +
         stackText(finding.stack) + field("input", inputLines(finding));
}

std::string toText(const Replay& replayed, TextStyle style) { return replayText(replayed, style); }

Statement report::statementOf(const CheckReport& report) {
  const auto kinds =
      llvm::map_range(report.property.kinds, [](FindingKind kind) { return std::string(name(kind)); });
  Statement statement{std::string(name(report.result)),
                      colourOf(report.result),
                      meaning(report),
                      {{"checked", {report.entry + ", on " + std::string(name(report.dataModel))}},
                       {"property", {llvm::join(kinds, ", ")}},
                       {"for", report.bounds}}};
  for (const SummaryUsed& summary : report.summaries) {
    std::string source = summary.file.empty() ? "summbv's own" : summary.file.string();
    statement.facts.push_back({"summary",
                               {llvm::formatv("{0} ({1}): {2} for {3}", summary.function, source,
                                              name(summary.verdict), llvm::join(summary.bounds, "; "))
                                    .str()}});
  }
  statement.facts.push_back({"models", {llvm::join(report.models, ", ")}});
  if (report.result == CheckResult::False && !report.reason.empty())
    statement.addNotes({"There may be more: " + reasonText(report.reason, report.reasonWhere)});
  statement.addNotes(report.notes);
  return statement;
}

std::string resultToText(const CheckReport& report, TextStyle style) {
  return statementText(statementOf(report), style);
}

std::string toText(const CheckReport& report, TextStyle style, std::span<const Replay> replays) {
  std::string text;
  for (std::size_t i = 0; i < report.findings.size(); ++i)
    text += toText(report.findings[i], style) + (i < replays.size() ? toText(replays[i], style) : "") + "\n";
  return text + resultToText(report, style);
}

} // namespace summbv
