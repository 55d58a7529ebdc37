// JUnit's XML: a test suite for each command, and a test case for each record.
#include "report/markup.h"
#include "report/standings.h"

namespace summbv {
namespace {

using namespace report;

/// An Unknown is an error and no skip: it makes the command fail, so it must not look harmless.
const char* junitTagOf(Standing standing) {
  if (standing == Standing::Passed) return "system-out";
  if (standing == Standing::Failed) return "failure";
  return standing == Standing::Skipped ? "skipped" : "error";
}

Markup::Attributes junitTotals(std::string name, const std::vector<const Record*>& records) {
  double seconds = 0;
  std::map<std::string_view, std::size_t> counts;
  for (const Record* record : records) {
    seconds += record->seconds;
    ++counts[junitTagOf(record->standing)];
  }
  return {{"name", std::move(name)},
          {"tests", std::to_string(records.size())},
          {"failures", std::to_string(counts["failure"])},
          {"errors", std::to_string(counts["error"])},
          {"skipped", std::to_string(counts["skipped"])},
          {"time", secondsText(seconds)}};
}

void writeTestCase(Markup& xml, const Record& record, const std::string& suite) {
  const bool isAtExample = record.standing == Standing::Failed && !record.examples.empty();
  const SourceLocation& where = isAtExample ? record.examples.front().where : record.where;
  const std::string text =
      record.text + (record.invocation.empty() ? "" : "\nTo run it again: " + record.invocation + "\n");
  Markup::Attributes outcome{{"message", outcomeText(record)}};
  if (record.standing == Standing::Passed)
    outcome.clear();
  else if (record.standing != Standing::Skipped)
    outcome.push_back({"type", record.verdict.empty() ? std::string(name(record.standing)) : record.verdict});
  xml.literal("\n    ");
  xml.element("testcase",
              {{"name", record.name},
               {"classname", suite},
               {"file", where.file},
               {"line", where.line == 0 ? "" : std::to_string(where.line)},
               {"time", secondsText(record.seconds)}},
              [&] { xml.leaf(junitTagOf(record.standing), outcome, text); });
}

} // namespace

std::string toJUnit(std::span<const Record> records) {
  std::vector<const Record*> all;
  std::map<std::string, std::vector<const Record*>> suites;
  for (const Record& record : records) {
    all.push_back(&record);
    suites["summbv." + (record.command.empty() ? "suite" : record.command)].push_back(&record);
  }
  Markup xml;
  xml.literal("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  xml.element("testsuites", junitTotals("summbv", all), [&] {
    for (const auto& suite : suites) {
      xml.literal("\n  ");
      xml.element("testsuite", junitTotals(suite.first, suite.second), [&] {
        for (const Record* record : suite.second) writeTestCase(xml, *record, suite.first);
        xml.literal("\n  ");
      });
    }
    xml.literal("\n");
  });
  return xml.finish() + "\n";
}

} // namespace summbv
