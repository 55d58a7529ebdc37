// The result for a witness, for a person to read.
#include "report/terminal.h"

#include <summbv/witness.h>

#include <llvm/ADT/StringExtras.h>

namespace summbv {

using namespace report;

std::string_view name(WitnessResult result) {
  return result == WitnessResult::Confirmed ? "CONFIRMED"
         : result == WitnessResult::Refuted ? "REFUTED"
                                            : "UNKNOWN";
}

std::string toText(const WitnessReport& report, TextStyle style, std::span<const Replay> replays) {
  const CheckReport& search = report.search;
  std::string text;
  for (const WitnessStep& step : report.trace) text += printable(place(step.where) + ": " + step.text) + "\n";
  if (!text.empty()) text += "\n";
  for (const Violation& finding : search.findings)
    text += toText(finding, style) + (replays.empty() ? "" : toText(replays.front(), style)) + "\n";

  const WitnessResult result = report.result();
  if (result == WitnessResult::Confirmed)
    text += paint(name(result), Colour::Green, style) +
            ": a run that the witness accepts violates the property.\n";
  else if (result == WitnessResult::Refuted)
    text += paint(name(result), Colour::Red, style) +
            ": no run that the witness accepts violates the property.\n" + field("why", {search.reason});
  else
    text += paint(name(result), Colour::Yellow, style) + ": " + printable(search.reason) + "\n";
  if (!search.reasonWhere.file.empty()) text += field("at", {place(search.reasonWhere)});

  std::set<std::string> properties;
  for (const FindingKind kind : search.property.kinds) properties.emplace(subproperty(kind, search.property));
  if (!properties.empty())
    text += field("checked", {llvm::join(properties, ", ") + ", on " + std::string(name(search.dataModel))});
  for (const std::string& note : search.notes) text += field("note", {note});
  return text;
}

} // namespace summbv
