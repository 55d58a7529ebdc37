// A report for a program to read. A counterexample has SummBoundVerify's keys, which include the names of the
// arguments, so ours begin with `@`, as no name in C can.
#include "report/data.h"
#include "report/json_parts.h"

#include <summbv/report.h>

namespace summbv {
namespace {

using namespace report;

std::string_view nameOf(Outcome::Ending ending) {
  if (ending == Outcome::Ending::Returned) return "returned";
  return ending == Outcome::Ending::Exited ? "exited" : "aborted";
}

class ReportWriter : PartWriter {
public:
  ReportWriter(JsonWriter& json, const TestResult& test, JsonStyle style)
      : PartWriter(json, style), test_(test), report_(test.report), spelling_(style.spelling) {}

  void write() {
    json_.key("result").string(name(report_.verdict, spelling_));
    if (report_.verdict == Verdict::Unknown) writeReason(report_.reason, report_.reasonWhere);
    json_.key("counterexamples").object([&] { writeCounterexamples(); });
    json_.key("findings").objects(report_.findings, [&](const Finding& finding) {
      writeFinding(finding, report_.summary.name);
    });
    writeUndefined();
    writeScope();
    writeStatistics(json_.key("stats"), report_.statistics);
  }

private:
  void writeScope() {
    auto context = [&](Context item) { json_.string(name(item)); };
    writeSource("function", report_.function);
    writeSource("summary", report_.summary);
    json_.key("data_model").string(name(report_.dataModel));
    json_.key("bounds").strings(report_.bounds);
    json_.key("contexts").array(report_.contexts, context);
    json_.key("sampled").array(report_.sampled, context);
    json_.key("covers_nothing").boolean(report_.coversNothing);
    json_.key("unreached").objects(report_.unreached, [&](const SourceLocation& where) {
      writePlace(where);
    });
    json_.key("models").strings(report_.models);
    json_.key("notes").strings(report_.notes);
  }

  void writeSource(std::string_view key, const FunctionSource& source) {
    json_.key(key).object([&] {
      json_.key("name").string(source.name);
      json_.key("file").string(source.file.native());
    });
  }

  void writeFinding(const Finding& finding, const std::string& function) {
    writeFault(finding);
    json_.key("call").string(toCall(function, finding.input));
    writeInput("input", finding.input);
  }

  void writeUndefined() {
    std::size_t index = 0;
    json_.key("undefined").objects(report_.undefined, [&](const Finding& finding) {
      writeFinding(finding, report_.function.name);
      if (index < test_.undefinedReplays.size()) writeReplay("replay", test_.undefinedReplays[index++]);
    });
  }

  /// A key names the property that its example refutes.
  void writeCounterexamples() {
    if (const auto& missing = report_.missing)
      json_.key(name(Verdict::Over, spelling_)).object([&] {
        writeExample(*missing, &missing->function, test_.missingReplay);
      });
    if (const auto& extra = report_.extra) {
      const Outcome* shown = extra->summary ? &*extra->summary : nullptr;
      json_.key(name(Verdict::Under, spelling_)).object([&] {
        writeExample(*extra, shown, test_.extraReplay);
      });
    }
  }

  void writeExample(const Counterexample& example, const Outcome* shown,
                    const std::optional<Replay>& replayed) {
    for (std::size_t i = 0; i < example.input.arguments.size(); ++i) writeFlatArgument(example.input, i);
    if (shown) writeFlatOutcome(*shown);
    json_.key("@call").string(toCall(report_.function.name, example.input));
    json_.key("@context").string(name(example.context));
    if (example.context == Context::Mixed) json_.key("@concrete_argument").string(example.concreteArgument);
    writeInput("@input", example.input);
    writeOutcome("@function", example.function);
    if (example.summary)
      writeOutcome("@summary", *example.summary);
    else
      json_.key("@summary").null();
    if (const auto& difference = example.difference)
      json_.key("@difference").object([&] {
        json_.key("place").string(difference->place);
        json_.key("function").string(difference->function);
        json_.key("summary").string(difference->summary);
      });
    json_.key("@faults").boolean(example.faults);
    if (replayed) writeReplay("@replay", *replayed);
  }

  /// `"n": 2`, or `"s": {"s_0": 97, "s_1": 0}` from where the pointer points.
  void writeFlatArgument(const Input& input, std::size_t index) {
    const Datum& argument = input.arguments[index];
    std::string key = keyOf(argument, index);
    json_.key(key == "ret" || key == "memory" ? key + " (argument)" : key);
    const Buffer* buffer = findNamed(input.buffers, argument.target);
    if (!buffer || argument.offset < 0) return writeValue(argument);
    std::size_t first = std::min(argument.offset / elementSize(*buffer), buffer->elements.size());
    writeFlatElements(key, std::span(buffer->elements).subspan(first));
  }

  void writeFlatOutcome(const Outcome& outcome) {
    if (outcome.ending == Outcome::Ending::Returned && outcome.result) {
      json_.key("ret");
      writeValue(*outcome.result);
    }
    if (outcome.memory.empty()) return;
    json_.key("memory").object([&] {
      for (const Buffer& buffer : outcome.memory) {
        json_.key(buffer.name);
        writeFlatElements("mem_" + buffer.name, buffer.elements);
      }
    });
  }

  void writeFlatElements(const std::string& prefix, std::span<const Datum> elements) {
    json_.object([&] {
      for (std::size_t i = 0; i < elements.size(); ++i) {
        json_.key(prefix + "_" + std::to_string(i));
        writeValue(elements[i]);
      }
    });
  }

  void writeOutcome(std::string_view key, const Outcome& outcome) {
    json_.key(key).object([&] {
      json_.key("ending").string(nameOf(outcome.ending));
      if (outcome.result) {
        json_.key("value");
        writeValue(*outcome.result);
      }
      writeBuffers("memory", outcome.memory);
      json_.key("globals").object([&] { writeMembers(outcome.globals); });
    });
  }

  const TestResult& test_;
  const Report& report_;
  Spelling spelling_;
};

} // namespace

std::string toJson(std::span<const TestResult> tests, JsonStyle style) {
  JsonWriter json;
  json.object([&] {
    for (const TestResult& test : tests)
      json.key(test.name).object([&] { ReportWriter(json, test, style).write(); });
  });
  return json.finish();
}

std::string statisticsToJson(std::string_view job, std::span<const TestResult> tests) {
  Statistics total;
  for (const TestResult& test : tests) {
    total.seconds += test.report.statistics.seconds;
    total.paths += test.report.statistics.paths;
  }
  JsonWriter json;
  json.object([&] {
    json.key(job).object([&] {
      json.key("Time").real(total.seconds);
      json.key("N_Paths").natural(total.paths);
      json.key("tests").object([&] {
        for (const TestResult& test : tests) writeStatistics(json.key(test.name), test.report.statistics);
      });
    });
  });
  return json.finish();
}

} // namespace summbv
