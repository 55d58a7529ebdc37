#include "report/source_names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>

namespace summbv::report {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Removes the next word, literal or punctuator from `text`. Empty at the end.
StringRef takeToken(StringRef& text) {
  for (text = text.ltrim(); text.starts_with("//") || text.starts_with("/*"); text = text.ltrim())
    text = text.drop_front(2).split(text[1] == '/' ? "\n" : "*/").second;
  if (text.empty()) return text;

  std::size_t size = std::max<std::size_t>(text.take_while(isWordCharacter).size(), 1);
  if (text[0] == '"' || text[0] == '\'') {
    while (size < text.size() && text[size] != text[0] && text[size] != '\n')
      size += text[size] == '\\' ? 2 : 1;
    ++size;
  }
  StringRef token = text.take_front(size);
  text = text.drop_front(token.size());
  return token;
}

/// Follows declarations token by token, and notes the names that they define.
class DefinitionFinder {
public:
  explicit DefinitionFinder(std::set<std::string>& defined) : defined_(defined) {}

  void see(StringRef token) {
    if (token == "typedef" && braces_ == 0) inTypedef_ = true;
    if (token == "enum") enumDistance_ = 0;
    if (token == "(" && parentheses_++ == 0) callee_ = previous_;
    if (token == ")") --parentheses_;
    if (token == "{") openBrace();
    if (token == "}") {
      --braces_;
      inEnum_ = false;
    }
    if (inEnum_ && (previous_ == "{" || previous_ == ",")) defined_.emplace(token);
    if (inTypedef_ && braces_ == 0 && parentheses_ == 0 && (token == ";" || token == ",")) {
      defined_.emplace(previous_);
      inTypedef_ = token == ",";
    }
    previous_ = token;
    ++enumDistance_;
  }

private:
  void openBrace() {
    inEnum_ = enumDistance_ <= 2; // `enum {` or `enum tag {`
    if (braces_++ == 0 && previous_ == ")") defined_.emplace(callee_);
  }

  std::set<std::string>& defined_;
  StringRef previous_;
  StringRef callee_;
  int braces_ = 0;
  int parentheses_ = 0;
  std::size_t enumDistance_ = 3;
  bool inTypedef_ = false;
  bool inEnum_ = false;
};

} // namespace

SourceNames namesIn(const fs::path& file, const CompileOptions& options) {
  std::vector<fs::path> includeDirectories = options.includeDirectories;
  if (const auto own = options.flags.find(file); own != options.flags.end())
    for (const auto& [name, value] : own->second)
      if (name == "-I" || name == "-iquote") includeDirectories.emplace_back(value);
  SourceNames names;
  std::set<fs::path> seen;
  std::vector<fs::path> pending{file};
  while (!pending.empty()) {
    std::error_code missing;
    fs::path path = fs::canonical(pending.back(), missing);
    pending.pop_back();
    if (missing || !fs::is_regular_file(path) || !seen.insert(path).second) continue;
    auto contents = llvm::MemoryBuffer::getFile(path.native());
    if (!contents) continue;

    DefinitionFinder finder(names.defined);
    StringRef text = (*contents)->getBuffer();
    for (StringRef token = takeToken(text); !token.empty(); token = takeToken(text)) {
      names.mentioned.emplace(token);
      finder.see(token);
      if (token != "include") continue;
      std::string header = text.ltrim(" \t\"<").take_until([](char c) { return c == '"' || c == '>'; }).str();
      pending.push_back(path.parent_path() / header);
      for (const fs::path& directory : includeDirectories) pending.push_back(directory / header);
    }
  }
  return names;
}

} // namespace summbv::report
