// The parts of text that the reports of all commands share.
#include "report/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace summbv::report {
namespace {

/// Of a deep stack, this many frames at each end are shown.
constexpr std::size_t shownFrames = 5;

} // namespace

std::string reasonText(const std::string& reason, const SourceLocation& where) {
  return printable(reason) + (where.file.empty() ? "" : " (" + place(where) + ")");
}

std::vector<std::string> callLines(const std::string& function, const Input& input) {
  const std::string call = toCall(function, input);
  std::vector<std::string> lines;
  for (const llvm::StringRef line : llvm::split(call, '\n')) lines.push_back(line.str());
  return lines;
}

std::string field(std::string_view label, const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines)
    if (!line.empty()) text += llvm::formatv("  {0,-10} {1}\n", std::exchange(label, ""), printable(line));
  return text;
}

std::string statementText(const Statement& statement, TextStyle style) {
  std::string text =
      paint(statement.verdict, statement.colour, style) + ": " + printable(statement.meaning) + "\n";
  for (const auto& [label, lines] : statement.facts) text += field(label, lines);
  return text;
}

std::string headline(const Finding& finding, const std::string& severity, TextStyle style) {
  std::string where =
      finding.where.file.empty() ? "" : paint(place(finding.where) + ":", Colour::Bold, style) + " ";
  return where + severity + " " + printable(finding.message) + " [" + std::string(name(finding.kind)) + "]\n";
}

std::string stackText(const std::vector<StackFrame>& stack) {
  std::string text;
  for (std::size_t i = 0; i < stack.size(); ++i) {
    if (i == shownFrames && stack.size() > 2 * shownFrames + 1) {
      text += "    ... " + std::to_string(stack.size() - 2 * shownFrames) + " more calls\n";
      i = stack.size() - shownFrames;
    }
    text += (i == 0 ? "    in " : "    called from ") + printable(stack[i].function);
    text += stack[i].where.file.empty() ? "\n" : " at " + place(stack[i].where) + "\n";
  }
  return text;
}

std::string replayText(const Replay& replayed, TextStyle style) {
  Colour colour = replayed.result == Replay::Result::Agrees ? Colour::Green : Colour::Yellow;
  return "  Native replay " + paint(name(replayed.result), colour, style) +
         (replayed.detail.empty() ? ".\n" : ": " + printable(replayed.detail) + "\n");
}

} // namespace summbv::report
