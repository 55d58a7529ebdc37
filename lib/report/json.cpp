// A report for a program to read. A counterexample has SummBoundVerify's keys, which include the names of the
// arguments, so ours begin with `@`, as no name in C can.
#include "report/data.h"
#include "report/json_writer.h"

#include <summbv/report.h>

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace summbv {
namespace {

using namespace report;

void writeStatistics(JsonWriter& json, const Statistics& statistics) {
  json.object([&] {
    json.key("seconds").real(statistics.seconds);
    json.key("instructions").natural(statistics.instructions);
    json.key("paths").natural(statistics.paths);
    json.key("forks").natural(statistics.forks);
    json.key("merges").natural(statistics.merges);
    json.key("terms").natural(statistics.terms);
    json.key("queries").object([&] {
      for (const auto& [stage, count] : statistics.queries) json.key(stage).natural(count);
    });
  });
}

std::string_view nameOf(Outcome::Ending ending) {
  if (ending == Outcome::Ending::Returned) return "returned";
  return ending == Outcome::Ending::Exited ? "exited" : "aborted";
}

std::string_view nameOf(Buffer::Kind kind) {
  if (kind == Buffer::Kind::Input) return "input";
  return kind == Buffer::Kind::Heap ? "heap" : "static";
}

/// A key for an argument or field that no other has.
std::string keyOf(const Datum& datum, std::size_t index) {
  return datum.name.empty() ? "#" + std::to_string(index + 1) : datum.name;
}

class ReportWriter {
public:
  ReportWriter(JsonWriter& json, const TestResult& test, JsonStyle style)
      : json_(json), test_(test), report_(test.report), style_(style) {}

  void write() {
    json_.key("result").string(name(report_.verdict));
    if (report_.verdict == Verdict::Unknown) {
      json_.key("reason").string(report_.reason);
      if (!report_.reasonWhere.file.empty())
        json_.key("reason_location").object([&] { writePlace(report_.reasonWhere); });
    }
    json_.key("counterexamples").object([&] { writeCounterexamples(); });
    json_.key("findings").array(report_.findings, [&](const Finding& finding) {
      json_.object([&] { writeFinding(finding, report_.summary.name); });
    });
    writeUndefined();
    writeScope();
    writeStatistics(json_.key("stats"), report_.statistics);
  }

private:
  void writeScope() {
    auto text = [&](const std::string& item) { json_.string(item); };
    auto context = [&](Context item) { json_.string(name(item)); };
    writeSource("function", report_.function);
    writeSource("summary", report_.summary);
    json_.key("data_model").string(name(report_.dataModel));
    json_.key("bounds").array(report_.bounds, text);
    json_.key("contexts").array(report_.contexts, context);
    json_.key("sampled").array(report_.sampled, context);
    json_.key("covers_nothing").boolean(report_.coversNothing);
    json_.key("unreached").array(report_.unreached, [&](const SourceLocation& where) {
      json_.object([&] { writePlace(where); });
    });
    json_.key("models").array(report_.models, text);
    json_.key("notes").array(report_.notes, text);
  }

  void writeSource(std::string_view key, const FunctionSource& source) {
    json_.key(key).object([&] {
      json_.key("name").string(source.name);
      json_.key("file").string(source.file.native());
    });
  }

  void writePlace(const SourceLocation& where) {
    json_.key("file").string(where.file);
    json_.key("line").natural(where.line);
    if (where.column != 0) json_.key("column").natural(where.column);
  }

  void writeFinding(const Finding& finding, const std::string& function) {
    json_.key("kind").string(name(finding.kind));
    writePlace(finding.where);
    json_.key("message").string(finding.message);
    json_.key("stack").array(finding.stack, [&](const StackFrame& frame) {
      json_.object([&] {
        json_.key("function").string(frame.function);
        writePlace(frame.where);
      });
    });
    json_.key("call").string(toCall(function, finding.input));
    writeInput("input", finding.input);
  }

  void writeUndefined() {
    std::size_t index = 0;
    json_.key("undefined").array(report_.undefined, [&](const Finding& finding) {
      json_.object([&] {
        writeFinding(finding, report_.function.name);
        if (index < test_.undefinedReplays.size()) writeReplay("replay", test_.undefinedReplays[index++]);
      });
    });
  }

  void writeReplay(std::string_view key, const Replay& replayed) {
    json_.key(key).object([&] {
      json_.key("result").string(name(replayed.result));
      json_.key("detail").string(replayed.detail);
    });
  }

  /// A key names the property that its example refutes.
  void writeCounterexamples() {
    if (const auto& missing = report_.missing)
      json_.key(name(Verdict::Over)).object([&] {
        writeExample(*missing, &missing->function, test_.missingReplay);
      });
    if (const auto& extra = report_.extra) {
      const Outcome* shown = extra->summary ? &*extra->summary : nullptr;
      json_.key(name(Verdict::Under)).object([&] { writeExample(*extra, shown, test_.extraReplay); });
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

  void writeInput(std::string_view key, const Input& input) {
    json_.key(key).object([&] {
      json_.key("arguments").object([&] { writeMembers(input.arguments); });
      writeBuffers("buffers", input.buffers);
      json_.key("globals").object([&] { writeMembers(input.globals); });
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

  void writeBuffers(std::string_view key, const std::vector<Buffer>& buffers) {
    json_.key(key).array(buffers, [&](const Buffer& buffer) {
      json_.object([&] {
        json_.key("name").string(buffer.name);
        json_.key("kind").string(nameOf(buffer.kind));
        json_.key("type").string(buffer.elementType);
        if (buffer.address) json_.key("address").natural(*buffer.address);
        if (buffer.freed) json_.key("freed").boolean(true);
        json_.key("elements").array(buffer.elements, [&](const Datum& element) { writeValue(element); });
      });
    });
  }

  void writeMembers(const std::vector<Datum>& members) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      json_.key(keyOf(members[i], i));
      writeValue(members[i]);
    }
  }

  void writeValue(const Datum& datum) {
    if (!datum.target.empty()) return json_.string(datum.text);
    switch (datum.kind) {
    case Datum::Kind::Integer:
    case Datum::Kind::Character: return writeInteger(datum);
    case Datum::Kind::Float: return writeFloat(datum);
    case Datum::Kind::Pointer: return json_.string(datum.text);
    case Datum::Kind::Array: return json_.array(datum.parts, [&](const Datum& part) { writeValue(part); });
    case Datum::Kind::Structure: return json_.object([&] { writeMembers(datum.parts); });
    case Datum::Kind::Unset: return json_.null();
    }
  }

  void writeInteger(const Datum& datum) {
    if (datum.bytes.size() > sizeof(std::uint64_t)) return json_.string(datum.text);
    if (datum.kind == Datum::Kind::Character) {
      char byte = static_cast<char>(unsignedValue(datum));
      if (style_.ascii && llvm::isPrint(byte)) return json_.string({&byte, 1});
      llvm::StringRef type = datum.type;
      if (!type.contains("unsigned") && !type.contains("uint")) return json_.integer(signedValue(datum));
    }
    if (datum.text.starts_with('-')) return json_.integer(signedValue(datum));
    json_.natural(unsignedValue(datum));
  }

  /// JSON has no number for an infinity, a NaN or all of a `long double`.
  void writeFloat(const Datum& datum) {
    double value = NAN;
    if (datum.bytes.size() == sizeof(double)) value = std::bit_cast<double>(unsignedValue(datum));
    if (datum.bytes.size() == sizeof(float))
      value = std::bit_cast<float>(static_cast<std::uint32_t>(unsignedValue(datum)));
    if (std::isfinite(value)) return json_.real(value);
    json_.string(datum.text);
  }

  JsonWriter& json_;
  const TestResult& test_;
  const Report& report_;
  JsonStyle style_;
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
