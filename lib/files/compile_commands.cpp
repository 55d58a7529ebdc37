// A compilation database -> the flags that decide what each file means.
#include <summbv/files.h>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

namespace summbv {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

/// The beginnings of flags that change the types, the arithmetic or the headers in ways that we do not
/// follow.
constexpr std::array refusedFlags{"-funsigned-char",
                                  "-fno-signed-char",
                                  "-funsigned-bitfields",
                                  "-fshort-enums",
                                  "-fshort-wchar",
                                  "-fpack-struct",
                                  "-mms-bitfields",
                                  "-malign-double",
                                  "-mlong-double-",
                                  "-mx32",
                                  "-m16",
                                  "-ffast-math",
                                  "-Ofast",
                                  "-imacros",
                                  "--sysroot",
                                  "-isysroot",
                                  "-Wp,-include",
                                  "@"};

struct Compilation {
  std::vector<CompilerFlag> flags;
  DataModel dataModel = DataModel::LP64;
};

class FlagReader {
public:
  FlagReader(std::vector<std::string> words, fs::path directory, SourceLocation where)
      : words_(std::move(words)), directory_(std::move(directory)), where_(std::move(where)) {
    // CMake names a precompiled header's source as `-Xclang -include -Xclang FILE`.
    std::erase(words_, "-Xclang");
  }

  Compilation read() {
    while (next_ < words_.size()) readFlag(words_[next_++]);
    return std::move(result_);
  }

private:
  void readFlag(StringRef word) {
    if (llvm::any_of(refusedFlags, [&](StringRef start) { return word.starts_with(start); })) refuse(word);
    if (word == "-include-pch") {
      ++next_;
    } else if (word == "-m32" || word == "-m64") {
      result_.dataModel = word == "-m32" ? DataModel::ILP32 : DataModel::LP64;
    } else if (word == "-fwrapv" || word == "-fno-strict-overflow") {
      result_.flags.push_back({"-fwrapv"});
    } else if (word == "-fno-wrapv" || word == "-fstrict-overflow") {
      std::erase(result_.flags, CompilerFlag{"-fwrapv"});
    } else if (word.consume_front("--target=") || word.consume_front("-target")) {
      readTarget(valueAfter(word));
    } else if (word.consume_front("-Wp,")) {
      for (const StringRef part : llvm::split(word, ',')) readPreprocessorFlag(part);
    } else {
      readPreprocessorFlag(word);
    }
  }

  void readPreprocessorFlag(StringRef word) {
    for (const char* name : {"-D", "-U"})
      if (word.consume_front(name)) return result_.flags.push_back({name, valueAfter(word)});
    for (const char* name : {"-I", "-iquote", "-isystem", "-idirafter"})
      if (word.consume_front(name)) return result_.flags.push_back({name, directory_ / valueAfter(word)});
    if (!word.consume_front("-include")) return;
    // A compiler looks in its working folder, and then where it looks for headers.
    const std::string header = valueAfter(word);
    std::error_code missing;
    const bool isHere = fs::exists(directory_ / header, missing);
    result_.flags.push_back({"-include", isHere ? (directory_ / header).string() : header});
  }

  void readTarget(StringRef triple) {
    const StringRef processor = triple.split('-').first;
    const bool is32Bit = llvm::is_contained({"i386", "i486", "i586", "i686"}, processor);
    if ((!is32Bit && processor != "x86_64") || !triple.contains("linux") || triple.ends_with("x32"))
      refuse("--target=" + triple);
    result_.dataModel = is32Bit ? DataModel::ILP32 : DataModel::LP64;
  }

  /// What is left of the flag's own word, or else the next word.
  std::string valueAfter(StringRef rest) {
    if (!rest.empty()) return rest.str();
    if (next_ == words_.size()) throw Error("its command ends where a value is due", where_);
    return words_[next_++];
  }

  [[noreturn]] void refuse(const llvm::Twine& flag) const {
    throw Error(("it is compiled with " + flag + ", which summbv does not support").str(), where_);
  }

  std::vector<std::string> words_;
  std::size_t next_ = 1;
  fs::path directory_;
  SourceLocation where_;
  Compilation result_;
};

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

  std::optional<Compilation> find(const fs::path& source) const {
    const fs::path folder = fs::absolute(file_).parent_path();
    for (const DatabaseEntry& entry : entries_) {
      const fs::path directory = folder / member(entry, "directory");
      if (std::error_code missing; fs::equivalent(directory / member(entry, "file"), source, missing))
        return FlagReader(wordsOf(entry), directory, {source.string()}).read();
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
    const std::optional<Compilation> found = entries.find(file);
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
