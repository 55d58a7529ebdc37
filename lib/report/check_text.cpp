// The result of a check, for a person to read.
#include "report/data.h"
#include "report/terminal.h"

#include <summbv/check_report.h>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <fstream>

namespace summbv {
namespace {

using namespace report;

constexpr std::size_t mostValuesShown = 32;
constexpr std::size_t longestLineShown = 200;

/// The source line, and a caret under the column.
std::string excerpt(const SourceLocation& where, TextStyle style) {
  std::error_code unreadable;
  if (where.line == 0 || !std::filesystem::is_regular_file(where.file, unreadable)) return "";
  std::ifstream file(where.file);
  std::string line;
  for (unsigned number = 0; number < where.line; ++number)
    if (!std::getline(file, line)) return "";
  if (line.size() > longestLineShown) return "";
  std::ranges::replace(line, '\t', ' ');
  std::string text = llvm::formatv("{0,5} | {1}\n", where.line, printable(llvm::StringRef(line).rtrim()));
  if (where.column == 0) return text;
  std::string gap(printable(line.substr(0, where.column - 1)).size(), ' ');
  return text + "      | " + gap + paint("^", Colour::Green, style) + "\n";
}

std::string valueText(const Datum& datum) {
  if (datum.kind == Datum::Kind::Array && datum.bytes.size() == datum.parts.size())
    return textLiteral(datum.bytes);
  return initialiser(datum, [](const Datum& scalar) { return scalar.text; });
}

std::string inputText(const Violation& finding) {
  std::vector<std::string> lines;
  if (!finding.entry.empty()) {
    std::string call = toCall(finding.entry, finding.input);
    for (llvm::StringRef line : llvm::split(call, '\n')) lines.push_back(line.str());
  }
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
  return field("input", lines);
}

std::string reasonText(const CheckReport& report) {
  return report.reason + (report.reasonWhere.file.empty() ? "" : " (" + place(report.reasonWhere) + ")");
}

std::string meaning(const CheckReport& report, TextStyle style) {
  std::string_view result = name(report.result);
  std::size_t count = report.findings.size();
  if (report.result == CheckResult::Unknown)
    return paint(result, Colour::Yellow, style) + ": " + printable(reasonText(report));
  if (report.result == CheckResult::False)
    return paint(result, Colour::Red, style) + ": " + std::to_string(count) +
           (count == 1 ? " finding." : " findings.");
  return paint(result, Colour::Green, style) + (report.property.kinds.empty()
                                                    ? ": no input leads to a fault."
                                                    : ": no input leads to a fault that was asked for.");
}

} // namespace

std::string_view name(CheckResult result) {
  return result == CheckResult::True ? "TRUE" : result == CheckResult::False ? "FALSE" : "UNKNOWN";
}

std::string toText(const Violation& finding, TextStyle style) {
  return headline(finding, paint("error:", Colour::Red, style), style) + excerpt(finding.where, style) +
         stackText(finding.stack) + inputText(finding);
}

std::string toText(const Replay& replayed, TextStyle style) { return replayText(replayed, style); }

std::string resultToText(const CheckReport& report, TextStyle style) {
  std::string text = meaning(report, style) + "\n";
  text += field("checked", {report.entry + ", on " + std::string(name(report.dataModel))});
  auto kinds =
      llvm::map_range(report.property.kinds, [](FindingKind kind) { return std::string(name(kind)); });
  text += field("property", {llvm::join(kinds, ", ")}) + field("for", report.bounds);
  for (const SummaryUsed& summary : report.summaries) {
    std::string source = summary.file.empty() ? "summbv's own" : summary.file.string();
    text += field("summary", {llvm::formatv("{0} ({1}): {2} for {3}", summary.function, source,
                                            name(summary.verdict), llvm::join(summary.bounds, "; "))});
  }
  text += field("models", {llvm::join(report.models, ", ")});
  if (report.result == CheckResult::False && !report.reason.empty())
    text += field("note", {"There may be more: " + reasonText(report)});
  for (const std::string& note : report.notes) text += field("note", {note});
  return text;
}

std::string toText(const CheckReport& report, TextStyle style, std::span<const Replay> replays) {
  std::string text;
  for (std::size_t i = 0; i < report.findings.size(); ++i)
    text += toText(report.findings[i], style) + (i < replays.size() ? toText(replays[i], style) : "") + "\n";
  return text + resultToText(report, style);
}

} // namespace summbv
