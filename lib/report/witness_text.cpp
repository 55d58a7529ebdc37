// The result for a witness, for a person to read.
#include "report/wording.h"

#include <summbv/witness.h>

#include <llvm/ADT/StringExtras.h>

namespace summbv {

using namespace report;

std::string_view name(WitnessResult result) {
  return result == WitnessResult::Confirmed ? "CONFIRMED"
         : result == WitnessResult::Refuted ? "REFUTED"
                                            : "UNKNOWN";
}

Statement report::statementOf(const WitnessReport& report) {
  const CheckReport& search = report.search;
  Statement statement{std::string(name(report.result())), Colour::Yellow, search.reason};
  if (report.result() == WitnessResult::Confirmed)
    statement = {statement.verdict, Colour::Green, "a run that the witness accepts violates the property."};
  if (report.result() == WitnessResult::Refuted)
    statement = {statement.verdict,
                 Colour::Red,
                 "no run that the witness accepts violates the property.",
                 {{"why", {search.reason}}}};
  if (!search.reasonWhere.file.empty()) statement.facts.push_back({"at", {place(search.reasonWhere)}});

  std::set<std::string> properties;
  for (const FindingKind kind : search.property.kinds) properties.emplace(subproperty(kind, search.property));
  if (!properties.empty())
    statement.facts.push_back(
        {"checked", {llvm::join(properties, ", ") + ", on " + std::string(name(search.dataModel))}});
  statement.addNotes(search.notes);
  return statement;
}

std::string toText(const WitnessReport& report, TextStyle style, std::span<const Replay> replays) {
  const CheckReport& search = report.search;
  std::string text;
  for (const WitnessStep& step : report.trace) text += printable(place(step.where) + ": " + step.text) + "\n";
  if (!text.empty()) text += "\n";
  for (const Violation& finding : search.findings)
    text += toText(finding, style) + (replays.empty() ? "" : toText(replays.front(), style)) + "\n";
  return text + statementText(statementOf(report), style);
}

} // namespace summbv
