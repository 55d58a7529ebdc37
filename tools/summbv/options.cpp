#include "options.h"

#include "files/suggestion.h"
#include "values.h"

#include <array>

namespace summbv::tool {
namespace {

std::string_view withoutDashes(std::string_view word) {
  return word.substr(std::min(word.find_first_not_of('-'), word.size()));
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
