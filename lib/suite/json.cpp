// Results as JSON and back. Each type lists its members once, for both ways.
#include <summbv/files.h>
#include <summbv/suite.h>

#include "report/json_writer.h"
#include "report/standings.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

namespace summbv {
namespace {

/// It goes up when a change would make an older summbv misread the file.
constexpr unsigned resultsFormat = 1;
constexpr std::uint64_t largestResults = std::uint64_t{16} << 30;

template <typename Type>
using Tag = std::type_identity<Type>;

void members(Tag<SourceLocation>, auto& it, auto visit) {
  visit("file", it.file);
  visit("line", it.line);
  visit("column", it.column);
}

void members(Tag<StackFrame>, auto& it, auto visit) {
  visit("function", it.function);
  visit("where", it.where);
}

void members(Tag<Record::Fact>, auto& it, auto visit) {
  visit("label", it.label);
  visit("lines", it.lines);
}

void members(Tag<Record::Value>, auto& it, auto visit) {
  visit("text", it.text);
  visit("bytes", it.bytes);
}

void members(Tag<Record::Slot>, auto& it, auto visit) {
  visit("label", it.label);
  visit("before", it.before);
  visit("function", it.function);
  visit("summary", it.summary);
  visit("differs", it.differs);
}

void members(Tag<Record::Region>, auto& it, auto visit) {
  visit("name", it.name);
  visit("note", it.note);
  visit("slots", it.slots);
}

void members(Tag<Record::Path>, auto& it, auto visit) {
  visit("title", it.title);
  visit("note", it.note);
  visit("lines", it.lines);
}

void members(Tag<Record::Example>, auto& it, auto visit) {
  visit("rule", it.rule);
  visit("is_error", it.isError);
  visit("message", it.message);
  visit("where", it.where);
  visit("stack", it.stack);
  visit("input", it.input);
  visit("memory", it.memory);
  visit("paths", it.paths);
  visit("replay", it.replay);
}

void members(Tag<Record::Invariant>, auto& it, auto visit) {
  visit("where", it.where);
  visit("label", it.label);
  visit("text", it.text);
}

void members(Tag<Record::Line>, auto& it, auto visit) {
  visit("number", it.number);
  visit("text", it.text);
}

void members(Tag<Record::Listing>, auto& it, auto visit) {
  visit("file", it.file);
  visit("role", it.role);
  visit("lines", it.lines);
  visit("reached", it.reached);
  visit("unreached", it.unreached);
}

void members(Tag<Record>, auto& it, auto visit) {
  visit("name", it.name);
  visit("status", it.standing);
  visit("command", it.command);
  visit("verdict", it.verdict);
  visit("expected", it.expected);
  visit("message", it.message);
  visit("where", it.where);
  visit("seconds", it.seconds);
  visit("cached", it.isCached);
  visit("invocation", it.invocation);
  visit("text", it.text);
  visit("facts", it.facts);
  visit("examples", it.examples);
  visit("invariants", it.invariants);
  visit("listings", it.listings);
}

void members(Tag<Shard>, auto& it, auto visit) {
  visit("index", it.index);
  visit("count", it.count);
}

void members(Tag<SuiteReport>, auto& it, auto visit) {
  visit("shard", it.shard);
  visit("plan", it.plan);
  visit("seconds", it.seconds);
  visit("jobs", it.records);
  visit("files", it.files);
}

class ResultsWriter {
public:
  std::string finish(const SuiteReport& results) {
    json_.object([&] {
      json_.key("result").string(name(standingOf(results.records)));
      json_.key("counts").object([&] {
        for (const auto& [standing, count] : report::tallyOf(results.records))
          json_.key(name(standing)).natural(count);
      });
      json_.key("format").natural(resultsFormat);
      writeMembers(results);
    });
    return json_.finish();
  }

private:
  void write(const std::string& text) { json_.string(text); }
  void write(unsigned number) { json_.natural(number); }
  void write(double number) { json_.real(number); }
  void write(bool value) { json_.boolean(value); }
  void write(Standing standing) { json_.string(name(standing)); }

  void write(const FileStates& files) {
    json_.object([&] {
      for (const auto& [file, state] : files) json_.key(file).string(state);
    });
  }

  template <typename Item>
  void write(const std::vector<Item>& items) {
    json_.array(items, [&](const Item& item) { write(item); });
  }

  template <typename Object>
  void write(const Object& object) {
    json_.object([&] { writeMembers(object); });
  }

  template <typename Object>
  void writeMembers(const Object& object) {
    members(Tag<Object>(), object, [&](const char* key, const auto& member) {
      json_.key(key);
      write(member);
    });
  }

  report::JsonWriter json_;
};

class ResultsReader {
public:
  using Json = llvm::json::Value;

  explicit ResultsReader(std::string file) : file_(std::move(file)) {}

  SuiteReport finish(const Json& root) {
    const llvm::json::Object* object = root.getAsObject();
    if (!object || !object->get("format"))
      throw Error("this is not what suite --json or --record writes", {file_});
    if (object->getInteger("format") != resultsFormat)
      throw Error("these results are in another version's format", {file_});
    SuiteReport results;
    read(root, results);
    key_ = "shard";
    const auto [index, count] = results.shard;
    require(index >= 1 && index <= count && count <= Shard::mostCount);
    return results;
  }

private:
  void require(bool isRight) const {
    if (!isRight)
      throw Error("the results are damaged: '" + std::string(key_) + "' is missing or wrong", {file_});
  }

  /// What an optional or a pointer holds.
  template <typename Maybe>
  decltype(auto) present(const Maybe& maybe) const {
    require(static_cast<bool>(maybe));
    return *maybe;
  }

  void read(const Json& json, std::string& text) const { text = present(json.getAsString()); }
  void read(const Json& json, bool& value) const { value = present(json.getAsBoolean()); }

  void read(const Json& json, double& seconds) const {
    seconds = present(json.getAsNumber());
    require(seconds >= 0 && seconds <= UINT_MAX);
  }

  void read(const Json& json, unsigned& number) const {
    const std::uint64_t wide = present(json.getAsUINT64());
    require(wide <= UINT_MAX);
    number = wide;
  }

  void read(const Json& json, Standing& standing) const {
    const std::string_view text = present(json.getAsString());
    for (standing = Standing::Error; name(standing) != text;
         standing = Standing{static_cast<int>(standing) + 1})
      require(standing != Standing::Passed);
  }

  void read(const Json& json, FileStates& files) const {
    for (const auto& file : present(json.getAsObject())) read(file.second, files[file.first.str()]);
  }

  template <typename Item>
  void read(const Json& json, std::vector<Item>& items) {
    for (const Json& item : present(json.getAsArray())) read(item, items.emplace_back());
  }

  template <typename Object>
    requires std::is_aggregate_v<Object>
  void read(const Json& json, Object& object) {
    const llvm::json::Object& given = present(json.getAsObject());
    members(Tag<Object>(), object, [&](const char* key, auto& member) {
      key_ = key;
      read(present(given.get(key)), member);
    });
  }

  std::string file_;
  const char* key_ = "";
};

/// LLVM's parser recurses without a limit, and Debian's `rapidjson/document.h` does not compile with
/// Clang 19.
struct DepthLimit : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, DepthLimit> {
  bool StartObject() { return --room > 0; }
  bool StartArray() { return --room > 0; }
  bool EndObject(unsigned /*size*/) { return ++room > 0; }
  bool EndArray(unsigned /*size*/) { return ++room > 0; }

  int room = 32;
};

} // namespace

std::string toJson(const SuiteReport& report) { return ResultsWriter().finish(report); }

SuiteReport readSuiteReport(const std::filesystem::path& file) {
  const std::string text = readText(file, largestResults);
  rapidjson::StringStream stream(text.c_str());
  DepthLimit limit;
  if (const rapidjson::ParseResult result = rapidjson::Reader().Parse(stream, limit); result.IsError()) {
    const auto line =
        static_cast<unsigned>(1 + llvm::StringRef(text).take_front(result.Offset()).count('\n'));
    throw Error(limit.room == 0
                    ? "the JSON is nested too deeply"
                    : std::string("this is not JSON: ") + rapidjson::GetParseError_En(result.Code()),
                {file.string(), line});
  }
  llvm::Expected<llvm::json::Value> root = llvm::json::parse(text);
  if (!root) throw Error("this is not JSON: " + llvm::toString(root.takeError()), {file.string()});
  return ResultsReader(file.string()).finish(*root);
}

} // namespace summbv
