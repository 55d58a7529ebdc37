#include "files/compiler_flags.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace summbv {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

/// The beginnings of flags that change the types, the arithmetic or the headers in ways that we do not
/// follow.
constexpr std::array refusedFlags{"-funsigned-char",
                                  "--unsigned-char",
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
                                  "-mabi=ms",
                                  "-mcpu=",
                                  "-mthumb",
                                  "-arch",
                                  "-ffast-math",
                                  "-Ofast",
                                  "-imacros",
                                  "--imacros",
                                  "-iprefix",
                                  "-iwithprefix",
                                  "--include-prefix",
                                  "--include-with-prefix",
                                  "--sysroot",
                                  "-isysroot",
                                  "--config",
                                  "--driver-mode=cl",
                                  "@"};

constexpr std::pair<StringRef, StringRef> longSpellings[] = {{"--define-macro", "-D"},
                                                             {"--undefine-macro", "-U"},
                                                             {"--include", "-include"},
                                                             {"--include-directory", "-I"},
                                                             {"--include-directory-after", "-idirafter"},
                                                             {"--target", "-target"}};

/// Each flag in its short spelling, and outside any that only passes it on.
std::vector<std::string> plainWordsOf(llvm::ArrayRef<std::string> words) {
  std::vector<std::string> plain;
  const auto add = [&](StringRef word) {
    const auto [name, value] = word.split('=');
    const auto* found = std::ranges::find(longSpellings, name, &std::pair<StringRef, StringRef>::first);
    if (word != "-Xclang" && word != "-Xpreprocessor")
      plain.push_back(found == std::end(longSpellings) ? word.str() : (found->second + value).str());
  };
  for (StringRef word : words)
    if (word.consume_front("-Wp,"))
      llvm::for_each(llvm::split(word, ','), add);
    else
      add(word);
  return plain;
}

class FlagReader {
public:
  FlagReader(const std::vector<std::string>& words, const fs::path& directory, const CompileOptions& given,
             const SourceLocation& where)
      : words_(plainWordsOf(words)), directory_(directory), given_(given), where_(where) {}

  Compilation read() {
    readCompiler();
    while (next_ < words_.size()) readFlag(words_[next_++]);
    for (auto& [name, value] : flags_)
      if (name == "-include") value = findHeader(value);
    return {std::move(flags_), chosenModel_.value_or(targetModel_)};
  }

private:
  /// GCC has no `--target`: its name says what it compiles for.
  void readCompiler() {
    if (words_.empty()) throw Error("its command is empty", where_);
    StringRef name;
    do name = llvm::sys::path::filename(words_[next_++]);
    while (next_ < words_.size() &&
           (StringRef(words_[next_ - 1]).contains('=') ||
            llvm::is_contained({"env", "ccache", "sccache", "distcc", "icecc"}, name)));
    const std::string whole = name.str();
    name.consume_back(".exe");
    if (name == "cl" || name.starts_with("clang-cl")) refuse(whole);
    name = name.rtrim("0123456789.").rtrim('-');
    if (name.count('-') > 1) return readTarget(name.rsplit('-').first);
    if (!llvm::is_contained({"cc", "c", "gcc", "clang", "c++", "g++", "clang++"}, name) && !given_.dataModel)
      throw Error("it is compiled with " + whole + "; if that is for x86 Linux, say so with --data-model",
                  where_);
  }

  void readFlag(StringRef word) {
    if (llvm::any_of(refusedFlags, [&](StringRef start) { return word.starts_with(start); })) refuse(word);
    if (word == "-include-pch") {
      ++next_;
    } else if (word == "-m32" || word == "-m64") {
      chosenModel_ = word == "-m32" ? DataModel::ILP32 : DataModel::LP64;
    } else if (word == "-fwrapv" || word == "-fno-strict-overflow") {
      flags_.push_back({"-fwrapv"});
    } else if (word == "-fno-wrapv" || word == "-fstrict-overflow") {
      std::erase(flags_, CompilerFlag{"-fwrapv"});
    } else if (word.consume_front("-target")) {
      readTarget(valueAfter(word));
    } else {
      readPreprocessorFlag(word);
    }
  }

  void readPreprocessorFlag(StringRef word) {
    for (const char* name : {"-D", "-U", "-include"})
      if (word.consume_front(name)) return flags_.push_back({name, valueAfter(word)});
    for (const char* name : {"-I", "-iquote", "-isystem", "-idirafter"})
      if (word.consume_front(name)) return flags_.push_back({name, directory_ / valueAfter(word)});
  }

  void readTarget(StringRef triple) {
    const StringRef processor = triple.split('-').first;
    const bool is32Bit = llvm::is_contained({"i386", "i486", "i586", "i686"}, processor);
    if ((!is32Bit && processor != "x86_64") || !triple.contains("linux") || triple.ends_with("x32"))
      refuse("--target=" + triple);
    targetModel_ = is32Bit ? DataModel::ILP32 : DataModel::LP64;
  }

  /// A compiler looks in its working folder, which is not ours, and then where it looks for headers.
  std::string findHeader(const std::string& header) const {
    std::vector<fs::path> folders{directory_};
    for (const StringRef kind : {"-iquote", "-I", "-isystem", "-idirafter"}) {
      if (kind == "-I") llvm::append_range(folders, given_.includeDirectories);
      for (const auto& [name, value] : flags_)
        if (name == kind) folders.emplace_back(value);
    }
    const auto exists = [&](const fs::path& file) {
      if (given_.onFile) given_.onFile(file);
      std::error_code missing;
      return fs::exists(file, missing);
    };
    for (const fs::path& folder : folders)
      if (exists(folder / header)) return folder / header;
    if (exists(header))
      throw Error("its command includes '" + header + "', which is here, but not where that command looks",
                  where_);
    return header;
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
  std::size_t next_ = 0;
  const fs::path& directory_;
  const CompileOptions& given_;
  const SourceLocation& where_;
  std::vector<CompilerFlag> flags_;
  DataModel targetModel_ = DataModel::LP64;
  /// `-m32` and `-m64` win over a target, wherever they stand.
  std::optional<DataModel> chosenModel_;
};

} // namespace

Compilation readCompilation(const std::vector<std::string>& words, const fs::path& directory,
                            const CompileOptions& given, const SourceLocation& where) {
  return FlagReader(words, directory, given, where).read();
}

} // namespace summbv
