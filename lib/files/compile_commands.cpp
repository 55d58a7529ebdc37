// A compilation database -> the flags that decide what each file means.
#include <summbv/files.h>

#include "files/compiler_flags.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

namespace summbv {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

struct DatabaseEntry {
  std::map<std::string, std::string> members;
  std::vector<std::string> arguments;
};

/// Debian's `rapidjson/document.h` does not compile with Clang 19, and LLVM's parser recurses without a
/// limit.
struct EntryCollector : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, EntryCollector> {
  /// A list of entries, each of which may have a list of arguments.
  bool open(char bracket) { return StringRef("[{[").starts_with(brackets += bracket); }
  bool close() {
    brackets.pop_back();
    return true;
  }

  bool StartArray() { return open('['); }
  bool EndArray(unsigned /*count*/) { return close(); }
  bool StartObject() {
    entries.emplace_back();
    return open('{');
  }
  bool EndObject(unsigned /*count*/) { return close(); }
  bool Key(const char* text, unsigned /*size*/, bool /*isCopy*/) {
    key = text;
    return true;
  }
  bool String(const char* text, unsigned /*size*/, bool /*isCopy*/) {
    if (brackets == "[{") entries.back().members[key] = text;
    if (brackets == "[{[" && key == "arguments") entries.back().arguments.emplace_back(text);
    return brackets.size() > 1;
  }
  static bool Default() { return false; }

  std::vector<DatabaseEntry> entries;
  std::string brackets;
  std::string key;
};

class Database {
public:
  explicit Database(const fs::path& file) : file_(file) {
    const std::string text = readText(file, largestSource);
    rapidjson::StringStream stream(text.c_str());
    EntryCollector collector;
    if (const rapidjson::ParseResult result = rapidjson::Reader().Parse(stream, collector); result.IsError())
      throw Error(result.Code() == rapidjson::kParseErrorTermination
                      ? "a compilation database is a list of entries, whose values are strings"
                      : std::string("malformed JSON: ") + rapidjson::GetParseError_En(result.Code()),
                  {file.string(),
                   static_cast<unsigned>(StringRef(text).take_front(result.Offset()).count('\n') + 1)});
    entries_ = std::move(collector.entries);
  }

  std::optional<Compilation> find(const fs::path& source, const CompileOptions& given) const {
    for (const DatabaseEntry& entry : entries_) {
      const fs::path directory = file_.parent_path() / member(entry, "directory");
      if (std::error_code missing; fs::equivalent(directory / member(entry, "file"), source, missing))
        return readCompilation(wordsOf(entry), directory, given, {source.string()});
    }
    return std::nullopt;
  }

private:
  const std::string& member(const DatabaseEntry& entry, const std::string& key) const {
    const auto found = entry.members.find(key);
    if (found == entry.members.end()) throw Error("an entry has no '" + key + "'", {file_.string()});
    return found->second;
  }

  std::vector<std::string> wordsOf(const DatabaseEntry& entry) const {
    if (!entry.arguments.empty()) return entry.arguments;
    llvm::BumpPtrAllocator storage;
    llvm::StringSaver saver(storage);
    llvm::SmallVector<const char*> words;
    llvm::cl::TokenizeGNUCommandLine(member(entry, "command"), saver, words);
    return {words.begin(), words.end()};
  }

  fs::path file_;
  std::vector<DatabaseEntry> entries_;
};

} // namespace

void useCompileCommands(const fs::path& database, std::span<const fs::path> files, CompileOptions& options) {
  const Database entries(database);
  std::optional<Compilation> first;
  for (const fs::path& file : files) {
    const std::optional<Compilation> found = entries.find(file, options);
    if (!found) continue;
    if (!first) first = found;
    if (!options.dataModel && found->dataModel != first->dataModel)
      throw Error("the sources are compiled for both data models; choose one with --data-model",
                  {database.string()});
    options.flags[file] = found->flags;
  }
  if (!first) throw Error("it has no entry for any of the sources", {database.string()});
  for (const fs::path& file : files) options.flags.try_emplace(file, first->flags);
  if (!options.dataModel) options.dataModel = first->dataModel;
}

} // namespace summbv
