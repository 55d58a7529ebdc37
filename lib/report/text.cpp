// A report for a person to read.
#include "report/outcome_table.h"
#include "report/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <set>

namespace summbv {
namespace {

using namespace report;

std::string meaning(const Report& report) {
  if (report.coversNothing) return "the summary covers no input at all, so it is of no use.";
  switch (report.verdict) {
  case Verdict::Exact: return "the summary has exactly the function's behaviours.";
  case Verdict::Under: return "the summary has only behaviours of the function, but misses some.";
  case Verdict::Over: return "the summary has every behaviour of the function, and more.";
  case Verdict::Neither:
    if (!report.findings.empty()) return "the summary faults on an input that the function accepts.";
    return "the summary misses behaviours of the function, and has some that the function does not.";
  case Verdict::Unknown: break;
  }
  return reasonText(report.reason, report.reasonWhere);
}

Colour colourOf(const Report& report) {
  if (report.verdict == Verdict::Neither || report.coversNothing) return Colour::Red;
  if (report.verdict == Verdict::Unknown) return Colour::Yellow;
  return report.verdict == Verdict::Exact ? Colour::Green : Colour::Cyan;
}

std::string describe(const FunctionSource& source) {
  return source.file.empty() ? source.name : source.name + " (" + source.file.string() + ")";
}

std::string describeContexts(const Report& report) {
  std::vector<std::string> names;
  names.reserve(report.contexts.size());
  for (Context context : report.contexts)
    names.push_back(std::string(name(context)) +
                    (llvm::is_contained(report.sampled, context) ? " (sampled)" : ""));
  return llvm::join(names, ", ");
}

std::string describeContext(const Counterexample& example) {
  if (example.context == Context::Mixed) return "with " + example.concreteArgument + " concrete";
  return "with " + std::string(name(example.context)) + " arguments";
}

/// `a.c:3-5, 9` for each file.
std::vector<std::string> lineRanges(const std::vector<SourceLocation>& places) {
  std::map<std::string, std::set<unsigned>> files;
  for (const SourceLocation& where : places) files[where.file].insert(where.line);
  std::vector<std::string> result;
  for (const auto& [file, lines] : files) {
    std::vector<std::string> ranges;
    for (unsigned first : lines) {
      if (lines.contains(first - 1)) continue;
      unsigned last = first;
      while (lines.contains(last + 1)) ++last;
      ranges.push_back(std::to_string(first) + (last == first ? "" : "-" + std::to_string(last)));
    }
    result.push_back(file + ":" + llvm::join(ranges, ", "));
  }
  return result;
}

bool showTheSame(const Counterexample& a, const Counterexample& b) {
  auto fields = [](const Counterexample& example) {
    return std::tie(example.context, example.concreteArgument, example.input.arguments, example.input.buffers,
                    example.input.globals, example.function, example.summary, example.faults);
  };
  return fields(a) == fields(b);
}

class TextWriter {
public:
  TextWriter(const TestResult& test, TextStyle style) : test_(test), report_(test.report), style_(style) {}

  std::string write() {
    out_ = statementText(statementOf(report_, style_.spelling), style_);
    for (const Exhibit& exhibit : exhibitsOf(test_)) writeCounterexample(exhibit);
    for (const Finding& finding : report_.findings) {
      out_ += "\n";
      writeFinding(finding, paint("error:", Colour::Red, style_), report_.summary.name);
    }
    writeUndefined();
    return std::move(out_);
  }

private:
  void writeCounterexample(const Exhibit& exhibit) {
    out_ += "\n" + paint(exhibit.title + ":", Colour::Bold, style_) + "\n";
    out_ += indent(toCall(report_.function.name, exhibit.example->input), "  ") + "\n";
    out_ += indent(outcomeTable(*exhibit.example, style_), "  ");
    if (exhibit.replay) out_ += replayText(*exhibit.replay, style_);
  }

  void writeFinding(const Finding& finding, const std::string& severity, const std::string& function) {
    out_ += headline(finding, severity, style_) + stackText(finding.stack);
    out_ += indent(toCall(function, finding.input), "  ");
  }

  void writeUndefined() {
    if (report_.undefined.empty()) return;
    out_ += "\n" + paint("Left out: the inputs on which the function faults.", Colour::Bold, style_) + "\n";
    for (std::size_t i = 0; i < report_.undefined.size(); ++i) {
      writeFinding(report_.undefined[i], paint("note:", Colour::Cyan, style_), report_.function.name);
      if (i < test_.undefinedReplays.size()) out_ += replayText(test_.undefinedReplays[i], style_);
    }
  }

  const TestResult& test_;
  const Report& report_;
  TextStyle style_;
  std::string out_;
};

} // namespace

Statement report::statementOf(const Report& report, Spelling spelling) {
  const bool isShortened = report.verdict == Verdict::Neither && spelling == Spelling::Title;
  Statement statement{std::string(isShortened ? "Neither" : name(report.verdict, spelling)),
                      colourOf(report),
                      meaning(report),
                      {{"compared",
                        {describe(report.summary) + " with " + describe(report.function) + ", on " +
                         std::string(name(report.dataModel))}},
                       {"for", report.bounds},
                       {"contexts", {describeContexts(report)}},
                       {"unreached", lineRanges(report.unreached)},
                       {"models", {llvm::join(report.models, ", ")}}}};
  statement.addNotes(report.notes);
  return statement;
}

std::vector<Exhibit> report::exhibitsOf(const TestResult& test) {
  const auto& missing = test.report.missing;
  const auto& extra = test.report.extra;
  std::vector<Exhibit> exhibits;
  const auto add = [&](const std::string& title, std::string_view rule, const Counterexample& example,
                       const std::optional<Replay>& replayed) {
    exhibits.push_back({(example.faults ? "The summary faults" : title) + ", " + describeContext(example),
                        rule, &example, replayed});
  };
  if (missing && extra && showTheSame(*missing, *extra)) {
    add("The two differ", "different-behaviour", *extra, test.extraReplay);
    return exhibits;
  }
  if (missing) add("The summary misses this behaviour", "missed-behaviour", *missing, test.missingReplay);
  if (extra) add("The function does not have this behaviour", "extra-behaviour", *extra, test.extraReplay);
  return exhibits;
}

std::string toText(const Report& report, TextStyle style) {
  return TextWriter({.report = report}, style).write();
}

std::string toText(std::span<const TestResult> tests, TextStyle style) {
  std::vector<std::string> texts;
  for (const TestResult& test : tests) {
    std::string heading = tests.size() > 1 ? paint(test.name, Colour::Bold, style) + "\n" : "";
    texts.push_back(heading + TextWriter(test, style).write());
  }
  return llvm::join(texts, "\n");
}

std::string toText(const Error& error, TextStyle style) {
  std::string where = error.where().file.empty() ? "summbv" : place(error.where());
  std::string text =
      paint(where + ":", Colour::Bold, style) + " " + paint("error:", Colour::Red, style) + " ";
  for (llvm::StringRef line : llvm::split(llvm::StringRef(error.what()).rtrim(), '\n'))
    text += printable(line) + "\n";
  return text;
}

} // namespace summbv
