// A suite's results, for a person to read.
#include <summbv/suite.h>

#include "report/standings.h"
#include "report/terminal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Unicode.h>

namespace summbv {
namespace {

using report::Colour;
using report::paint;

using TableRow = std::array<std::string, 6>;

Colour colourOf(Standing standing) {
  if (standing <= Standing::Failed) return Colour::Red;
  if (standing == Standing::Skipped) return Colour::Cyan;
  return standing == Standing::Passed ? Colour::Green : Colour::Yellow;
}

TableRow rowOf(const Record& record) {
  const std::string time =
      record.verdict.empty() ? ""
                             : report::secondsText(record.seconds) + (record.isCached ? " s (cached)" : " s");
  return {std::string(name(record.standing)), printable(record.name),     printable(record.command),
          printable(record.verdict),          printable(record.expected), time};
}

std::string tableOf(const std::vector<const Record*>& records, TextStyle style) {
  if (records.empty()) return "";
  std::vector<TableRow> rows{{"status", "job", "command", "verdict", "expected", "time"}};
  for (const Record* record : records) rows.push_back(rowOf(*record));
  const auto widthOf = llvm::sys::unicode::columnWidthUTF8;
  std::array<int, std::tuple_size_v<TableRow>> widths{};
  for (const TableRow& row : rows)
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], widthOf(row[i]) + 2);

  std::string text;
  for (const auto& [number, row] : llvm::enumerate(rows)) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (number == 0 || i == 0)
        line += paint(row[i], number == 0 ? Colour::Bold : colourOf(records[number - 1]->standing), style);
      else
        line += row[i];
      line.append(widths[i] - widthOf(row[i]), ' ');
    }
    text += llvm::StringRef(line).rtrim().str() + "\n";
  }
  return text + "\n";
}

std::string detailsOf(const Record& record, TextStyle style) {
  std::string text = paint(name(record.standing), colourOf(record.standing), style) + " " +
                     paint(record.name, Colour::Bold, style) +
                     (record.expected.empty() ? "" : ", which expects " + printable(record.expected)) + "\n";
  if (!record.invocation.empty()) text += "  $ " + printable(record.invocation) + "\n";
  for (const llvm::StringRef line : llvm::split(llvm::StringRef(record.text).rtrim(), '\n'))
    text += line.empty() ? "\n" : "  " + printable(line) + "\n";
  return text + "\n";
}

std::string totalOf(const SuiteReport& results, TextStyle style) {
  std::string text = paint(report::tallyText(results.records), colourOf(standingOf(results.records)), style);
  if (results.shard.count > 1)
    text += " in shard " + std::to_string(results.shard.index) + "/" + std::to_string(results.shard.count);
  text += ", in " + report::secondsText(results.seconds) + " s";
  if (const auto cached = std::ranges::count(results.records, true, &Record::isCached))
    text += "; " + std::to_string(cached) + " from the cache";
  return text + "\n";
}

} // namespace

std::string toText(const SuiteReport& report, TextStyle style, bool isBrief) {
  std::vector<const Record*> shown;
  std::string details;
  for (const Record& record : report.records) {
    if (record.standing != Standing::Pending && !(isBrief && record.standing > Standing::Unknown))
      shown.push_back(&record);
    if (record.standing <= Standing::Unknown) details += detailsOf(record, style);
  }
  return tableOf(shown, style) + details + totalOf(report, style);
}

} // namespace summbv
