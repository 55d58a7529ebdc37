#include "options.h"

#include "values.h"

#include <array>
#include <numeric>

namespace summbv::tool {
namespace {

std::string_view withoutDashes(std::string_view word) {
  return word.substr(std::min(word.find_first_not_of('-'), word.size()));
}

/// Case and the marks between words do not count: `Array_Size` is `arraysize`.
std::string lettersOf(std::string_view word) {
  std::string letters;
  for (const unsigned char c : word)
    if (c != '-' && c != '_' && c != ':') letters += static_cast<char>(std::tolower(c));
  return letters;
}

/// A swap of two neighbours is one edit.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> last = before;
  std::vector<std::size_t> row = before;
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 0; i < a.size(); ++i) {
    before.swap(last);
    last.swap(row);
    row[0] = i + 1;
    for (std::size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({last[j + 1] + 1, row[j] + 1, last[j] + (a[i] != b[j])});
      if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j])
        row[j + 1] = std::min(row[j + 1], before[j - 1] + 1);
    }
  }
  return row.back();
}

void checkArity(const Setting& setting) {
  const Option& option = *setting.option;
  bool needsValue = option.arity != Arity::Flag && option.arity != Arity::Optional;
  if ((needsValue && setting.values.empty()) || std::ranges::count(setting.values, "") > 0)
    throw Error("needs a value: " + std::string(option.valueName));
  if (option.arity != Arity::Many && setting.values.size() > 1)
    throw Error("takes one value, but has " + std::to_string(setting.values.size()) +
                "; quote it if it has spaces");
}

} // namespace

std::string Setting::joined() const {
  std::string text;
  for (const std::string& word : values) text.append(text.empty() ? "" : " ").append(word);
  return text;
}

bool Setting::enabled() const {
  return values.empty() || parseChoice<bool>(value(), {{"true", true}, {"false", false}});
}

const Option* findOption(const OptionTable& table, std::string_view word) {
  auto found = std::ranges::find(table, withoutDashes(word), &Option::name);
  return found == table.end() ? nullptr : &*found;
}

const Option& requireOption(const OptionTable& table, std::string_view word, const SourceLocation& where) {
  if (const Option* option = findOption(table, word)) return *option;
  std::vector<std::string_view> names;
  for (const Option& option : table) names.push_back(where.file.empty() ? option.spelling : option.name());
  throw Error("unknown option '" + std::string(word) + "'" + suggestion(word, names), where);
}

std::string suggestion(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string typed = lettersOf(word);
  auto distance = [&](std::string_view candidate) {
    const std::string name = lettersOf(candidate);
    // A name that is cut short, or spelled out as in `-function`.
    const bool isPrefix =
        std::min(typed.size(), name.size()) > 2 && (name.starts_with(typed) || typed.starts_with(name));
    const std::size_t edits = editDistance(typed, name);
    return std::pair(isPrefix ? std::min<std::size_t>(edits, 1) : edits, edits);
  };
  auto nearest = std::ranges::min_element(candidates, {}, distance);
  if (nearest == candidates.end() || distance(*nearest).first > std::min<std::size_t>(typed.size() / 2, 3))
    return "";
  return "; did you mean '" + std::string(*nearest) + "'?";
}

void applySettings(const std::vector<Setting>& settings) {
  for (const Setting& setting : settings) {
    try {
      checkArity(setting);
      if (setting.option->apply) setting.option->apply(setting);
    } catch (const Error& error) {
      std::string name(setting.where.file.empty() ? setting.option->spelling : setting.option->name());
      throw Error(name + ": " + error.what(), setting.where);
    }
  }
}

std::string describeOptions(const OptionTable& table) {
  static constexpr std::array titles{"Sources", "Inputs", "Comparison", "Search",
                                     "Limits",  "Output", "General"};
  constexpr std::size_t helpColumn = 30;
  std::string text;
  for (std::size_t group = 0; group < titles.size(); ++group) {
    std::string lines;
    for (const Option& option : table) {
      if (option.group != static_cast<Group>(group)) continue;
      std::string usage = "  " + std::string(option.spelling) + " " + std::string(option.valueName);
      usage.resize(std::max(usage.size() + 2, helpColumn), ' ');
      lines.append(usage).append(option.help).append("\n");
    }
    if (!lines.empty()) text.append("\n").append(titles[group]).append(":\n").append(lines);
  }
  return text;
}

} // namespace summbv::tool
