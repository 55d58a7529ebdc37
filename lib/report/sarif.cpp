// SARIF 2.1.0: a result for each example, invariant and open question, and a notification for each job that
// did not run.
#include "report/json_writer.h"
#include "report/listings.h"
#include "report/standings.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv {
namespace {

using namespace report;

struct Rule {
  std::string_view id;
  std::string_view description;
  /// In MITRE's Common Weakness Enumeration.
  unsigned weakness = 0;
};

constexpr Rule sarifRules[] = {
    {"out-of-bounds", "An access leaves its object.", 119},
    {"null-dereference", "A null pointer is dereferenced.", 476},
    {"use-after-free", "An object is used after its lifetime has ended.", 416},
    {"invalid-free", "What is freed is not a live heap block.", 763},
    {"read-only-write", "Read-only memory is written."},
    {"leak", "A heap block is lost or never freed.", 401},
    {"uninitialised", "A decision, an address or an outcome depends on uninitialised memory.", 457},
    {"division-by-zero", "An integer is divided by zero.", 369},
    {"signed-overflow", "A signed operation overflows.", 190},
    {"invalid-shift", "A shift goes too far.", 1335},
    {"assertion", "An assertion fails.", 617},
    {"reach-error", "The error function is called."},
    {"different-behaviour", "The summary and the function differ on an input."},
    {"missed-behaviour", "The summary misses a behaviour of the function."},
    {"extra-behaviour", "The summary has a behaviour that the function does not."},
    {"undefined-input", "The function faults on an input, which the verdict leaves out."},
    {"unexpected-verdict", "The verdict is not the one that was wanted."},
    {"undecided", "The job has no verdict."},
    {"invariant", "A fact that the proof rests on."},
};

std::string uriOf(const std::filesystem::path& path) {
  std::string uri = path.is_absolute() ? "file://" : "";
  for (const char c : path.native())
    uri += llvm::isAlnum(c) || llvm::StringRef("/-._~").contains(c)
               ? std::string(1, c)
               : "%" + llvm::toHex(llvm::StringRef(&c, 1));
  return uri;
}

/// Braces would be placeholders, and `[a](b)` a link, for which SARIF has no escape.
std::string sarifText(llvm::StringRef text) {
  std::vector<std::string> lines;
  for (const llvm::StringRef line : llvm::split(text, '\n')) lines.push_back(printable(line));
  std::string result;
  for (const char c : llvm::join(lines, "\n")) {
    if (c == '(' && result.ends_with(']')) result += ' ';
    result.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return result;
}

/// Ours count bytes.
unsigned columnInCodePoints(const Record::Line& line, unsigned column) {
  const auto startsCharacter = [](char c) { return (c & 0xC0) != 0x80; };
  return 1 + llvm::count_if(llvm::StringRef(line.text).take_front(column - 1), startsCharacter);
}

class SarifWriter {
public:
  SarifWriter(std::span<const Record> records, const std::filesystem::path& root)
      : records_(records), root_((std::filesystem::absolute(root) / "").lexically_normal()) {}

  std::string write() {
    json_.object([&] {
      json_.key("$schema").string(
          "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
      json_.key("version").string("2.1.0");
      writeOne("runs", [&] { writeRun(); });
    });
    return json_.finish();
  }

private:
  /// An array of one object.
  void writeOne(std::string_view key, llvm::function_ref<void()> writeMembers) {
    json_.key(key).array(std::array{0}, [&](int) { json_.object(writeMembers); });
  }

  void writeRun() {
    json_.key("tool").object([&] {
      json_.key("driver").object([&] {
        json_.key("name").string("summbv");
        json_.key("semanticVersion").string(SUMMBV_VERSION);
        json_.key("rules").objects(sarifRules, [&](const Rule& rule) { writeRule(rule); });
      });
    });
    json_.key("originalUriBaseIds").object([&] {
      json_.key("SRCROOT").object([&] { json_.key("uri").string(uriOf(root_)); });
    });
    json_.key("columnKind").string("unicodeCodePoints");
    writeOne("invocations", [&] { writeInvocation(); });
    json_.key("results").array(records_, [&](const Record& record) { writeResults(record); });
    json_.key("properties").object([&] {
      json_.key("jobs").objects(records_, [&](const Record& record) { writeJob(record); });
    });
  }

  void writeRule(const Rule& rule) {
    json_.key("id").string(rule.id);
    writeMessage("shortDescription", rule.description);
    if (rule.weakness == 0) return;
    json_.key("properties").object([&] {
      json_.key("tags").array(std::array{rule.weakness},
                              [&](unsigned id) { json_.string("external/cwe/cwe-" + std::to_string(id)); });
    });
  }

  void writeJob(const Record& record) {
    json_.key("job").string(record.name);
    json_.key("command").string(record.command);
    json_.key("verdict").string(record.verdict);
    if (!record.expected.empty()) json_.key("expected").string(record.expected);
    json_.key("status").string(name(record.standing));
  }

  void writeInvocation() {
    const auto didNotRun = [](const Record& record) {
      return record.standing == Standing::Error || record.standing == Standing::Pending;
    };
    json_.key("executionSuccessful").boolean(std::ranges::none_of(records_, didNotRun));
    json_.key("toolExecutionNotifications").array(records_, [&](const Record& record) {
      if (!didNotRun(record) && record.standing != Standing::Skipped) return;
      json_.object([&] {
        json_.key("level").string(didNotRun(record) ? "error" : "note");
        writeMessage("message", record.name + ": " + record.message);
        writeLocations(record, record.where);
      });
    });
  }

  void writeResults(const Record& record) {
    for (const Record::Example& example : record.examples)
      json_.object([&] { writeExample(record, example); });
    for (const Record::Invariant& invariant : record.invariants)
      json_.object([&] {
        writeResult(record, "invariant", "informational", "none", invariant.label + ": " + invariant.text,
                    invariant.where);
      });
    const std::string outcome = record.name + ": " + outcomeText(record);
    const bool isExplained =
        record.expected.empty() && std::ranges::any_of(record.examples, &Record::Example::isError);
    if (record.standing == Standing::Failed && !isExplained)
      json_.object(
          [&] { writeResult(record, "unexpected-verdict", "fail", "error", outcome, record.where); });
    if (record.standing == Standing::Unknown)
      json_.object([&] { writeResult(record, "undecided", "open", "none", outcome, record.where); });
  }

  void writeResult(const Record& record, std::string_view rule, std::string_view kind, std::string_view level,
                   const std::string& message, const SourceLocation& where) {
    json_.key("ruleId").string(rule);
    json_.key("kind").string(kind);
    json_.key("level").string(level);
    writeMessage("message", message);
    writeLocations(record, where);
    json_.key("properties").object([&] { writeJob(record); });
  }

  void writeExample(const Record& record, const Record::Example& example) {
    const bool isExpected =
        example.isError && record.standing == Standing::Passed && !record.expected.empty();
    const std::string input = example.input.empty() ? "" : "\nInput: " + llvm::join(example.input, "\n");
    writeResult(record, example.rule, "fail", example.isError && !isExpected ? "error" : "note",
                example.message + input, example.where.file.empty() ? record.where : example.where);
    if (!example.stack.empty()) writeOne("stacks", [&] { writeStack(record, example.stack); });
    const auto hasLines = [](const Record::Path& path) { return !path.lines.empty(); };
    if (std::ranges::none_of(example.paths, hasLines)) return;
    json_.key("codeFlows")
        .objects(llvm::make_filter_range(example.paths, hasLines),
                 [&](const Record::Path& path) { writeFlow(record, path); });
  }

  void writeStack(const Record& record, const std::vector<StackFrame>& stack) {
    json_.key("frames").objects(stack, [&](const StackFrame& frame) {
      json_.key("location").object([&] {
        writePhysicalLocation(record, frame.where);
        writeOne("logicalLocations", [&] {
          json_.key("name").string(frame.function);
          json_.key("kind").string("function");
        });
      });
    });
  }

  void writeFlow(const Record& record, const Record::Path& path) {
    writeMessage("message", llvm::StringRef(path.title + ". " + path.note).rtrim(". "));
    writeOne("threadFlows", [&] {
      json_.key("locations").objects(path.lines, [&](const SourceLocation& where) {
        json_.key("location").object([&] { writePhysicalLocation(record, where); });
      });
    });
  }

  void writeMessage(std::string_view key, llvm::StringRef text) {
    json_.key(key).object([&] { json_.key("text").string(sarifText(text)); });
  }

  void writeLocations(const Record& record, const SourceLocation& where) {
    if (!where.file.empty()) writeOne("locations", [&] { writePhysicalLocation(record, where); });
  }

  void writePhysicalLocation(const Record& record, const SourceLocation& where) {
    if (where.file.empty()) return;
    json_.key("physicalLocation").object([&] {
      json_.key("artifactLocation").object([&] { writeArtifact(where.file); });
      if (where.line == 0) return;
      json_.key("region").object([&] {
        json_.key("startLine").natural(where.line);
        if (const Record::Line* line = where.column == 0 ? nullptr : findLine(record, where))
          json_.key("startColumn").natural(columnInCodePoints(*line, where.column));
      });
    });
  }

  void writeArtifact(const std::filesystem::path& file) {
    const std::filesystem::path whole = (root_ / file).lexically_normal();
    const std::filesystem::path below = whole.lexically_relative(root_);
    const bool isBelow = !below.empty() && *below.begin() != "..";
    json_.key("uri").string(uriOf(isBelow ? below : whole));
    if (isBelow) json_.key("uriBaseId").string("SRCROOT");
  }

  std::span<const Record> records_;
  std::filesystem::path root_;
  JsonWriter json_;
};

} // namespace

std::string toSarif(std::span<const Record> records, const std::filesystem::path& root) {
  return SarifWriter(records, root).write();
}

} // namespace summbv
