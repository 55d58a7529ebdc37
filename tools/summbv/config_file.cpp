#include "config_file.h"

#include "files/extensions.h"
#include "values.h"

#include <summbv/files.h>

#include <iomanip>
#include <sstream>

namespace summbv::tool {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view blanks = " \t\r";
constexpr std::size_t npos = std::string_view::npos;

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

bool isQuote(char c) { return c == '"' || c == '\''; }

/// The index of the quote that closes the one at `open`.
std::size_t closingQuote(std::string_view text, std::size_t open) {
  for (std::size_t i = open + 1; i < text.size(); i += text[i] == '\\' ? 2 : 1)
    if (text[i] == text[open]) return i;
  return npos;
}

std::string_view withoutComment(std::string_view line) {
  if (trim(line).starts_with('#')) return {};
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line.substr(i).starts_with("//")) return line.substr(0, i);
    // A quote inside a word, as in it's.c, opens nothing.
    bool opens = isQuote(line[i]) && (i == 0 || !std::isalnum(static_cast<unsigned char>(line[i - 1])));
    if (std::size_t close = opens ? closingQuote(line, i) : npos; close != npos) i = close;
  }
  return line;
}

/// Only the quote and the backslash are unescaped, so that `'\n'` in a C expression stays as it is.
std::string unquote(std::string_view quoted) {
  std::string text;
  for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
    if (quoted[i] == '\\' && (quoted[i + 1] == quoted[0] || quoted[i + 1] == '\\')) ++i;
    text += quoted[i];
  }
  return text;
}

std::vector<std::string> splitValues(std::string_view text, ValueKind kind, const SourceLocation& where) {
  if (text.empty()) return {};
  if (kind == ValueKind::Text) {
    bool isQuoted = isQuote(text[0]) && closingQuote(text, 0) == text.size() - 1;
    return {isQuoted ? unquote(text) : std::string(text)};
  }
  std::vector<std::string> words;
  while (!text.empty()) {
    std::size_t size = std::min(text.find_first_of(blanks), text.size());
    if (isQuote(text[0])) {
      if (closingQuote(text, 0) == npos)
        throw Error("the quote in " + std::string(text) + " is not closed", where);
      size = closingQuote(text, 0) + 1;
    }
    words.push_back(isQuote(text[0]) ? unquote(text.substr(0, size)) : std::string(text.substr(0, size)));
    text = trim(text.substr(size));
  }
  return words;
}

/// `-` stands for standard output, and an empty value is reported later.
bool isPath(const Option& option, const std::string& value) {
  return option.kind == ValueKind::Path && value != "-" && !value.empty();
}

std::string_view keyOf(std::string_view line) { return line.substr(0, line.find_first_of(" \t=")); }

Setting parseLine(std::string_view line, const OptionTable& table, const SourceLocation& where) {
  std::string_view key = keyOf(line);
  std::string_view rest = trim(line.substr(key.size()));
  if (rest.starts_with('=')) rest = trim(rest.substr(1));

  const Option& option = requireConfigKey(table, key, where);
  return settingIn(option, splitValues(rest, option.kind, where), where);
}

std::string savedValue(const Option& option, std::string value, const fs::path& folder) {
  if (isPath(option, value)) {
    // The file itself may be a link, whose folder is where its own #includes are found.
    fs::path file = fs::absolute(value);
    value = (fs::proximate(file.parent_path(), fs::absolute(folder)) / file.filename())
                .lexically_normal()
                .string();
  }
  if (option.kind == ValueKind::Text) std::ranges::replace(value, '\n', ' ');
  if (value.find('\n') != npos) throw Error("a job cannot be saved with a line break in " + value);
  if (value.find_first_of(" \t\r\"'") == npos && value.find("//") == npos && !value.starts_with('='))
    return value;
  return (std::ostringstream() << std::quoted(value)).str();
}

} // namespace

const Option& requireConfigKey(const OptionTable& table, std::string_view key, const SourceLocation& where) {
  const Option& option = requireOption(table, key, where);
  if (option.group == Group::General)
    throw Error("'" + std::string(key) + "' is for the command line only", where);
  return option;
}

Setting settingIn(const Option& option, std::vector<std::string> values, const SourceLocation& where) {
  for (std::string& value : values)
    if (isPath(option, value)) value = (fs::path(where.file).parent_path() / value).string();
  return {&option, std::move(values), where};
}

std::vector<Setting> readConfig(const fs::path& file, const OptionTable& table, OtherKeys others) {
  if (isYaml(file)) return readYamlConfig(file, table, others);
  std::istringstream stream(readText(existingFile(file), largestConfig));
  std::vector<Setting> settings;
  SourceLocation where{file.string()};
  for (std::string line; std::getline(stream, line);) {
    ++where.line;
    if (line.find('\0') != npos) throw Error("this is not a config file: it has a NUL in it", where);
    const std::string_view text = trim(withoutComment(line));
    if (text.empty() || (others == OtherKeys::Skip && !findOption(table, keyOf(text)))) continue;
    settings.push_back(parseLine(text, table, where));
  }
  return settings;
}

std::string savedJob(const std::vector<Setting>& settings, const fs::path& folder) {
  std::string text = "// A job saved by summbv. Run it again with: summbv --binary THIS_FILE\n";
  for (const Setting& setting : settings) {
    const Option& option = *setting.option;
    if (option.group == Group::Output || option.group == Group::General) continue;
    text += option.name();
    // Text is one value, however many words the shell made of it.
    for (const std::string& value :
         option.kind == ValueKind::Text ? std::vector{setting.joined()} : setting.values)
      text += " " + savedValue(option, value, folder);
    text += "\n";
  }
  return text;
}

} // namespace summbv::tool
