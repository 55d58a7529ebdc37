#include "command_line.h"

#include "config_file.h"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>

namespace summbv::tool {
namespace {

namespace po = boost::program_options;

/// `-1`, `-` and `-x > 0` are values.
bool looksLikeOption(std::string_view name) {
  std::size_t dashes = name.find_first_not_of('-');
  if (dashes != 1 && dashes != 2) return false;
  return std::isalpha(static_cast<unsigned char>(name[dashes])) && name.find(' ') == std::string_view::npos;
}

/// Gives every option two dashes, which is the one form that Boost is told of.
std::string normalise(const std::string& word, const OptionTable& table) {
  if (word == "-h") return "--help";
  std::string name = word.substr(0, word.find('='));
  if ((word.starts_with("-I") || word.starts_with("-D")) && name.size() > 2)
    return "--" + word.substr(1, 1) + "=" + word.substr(2);
  if (!looksLikeOption(name)) return word;
  return "--" + std::string(requireOption(table, name, {}).name()) + word.substr(name.size());
}

/// No value is required here, so that a missing one gets the same message as in a config file.
po::options_description describe(const OptionTable& table) {
  po::options_description description;
  for (const Option& option : table) {
    auto* value = po::value<std::string>();
    if (option.arity == Arity::Flag) value->zero_tokens();
    if (option.arity != Arity::Flag) value->implicit_value("");
    if (option.arity == Arity::Many) value->multitoken();
    description.add_options()(std::string(option.name()).c_str(), value);
  }
  return description;
}

} // namespace

const Setting* CommandLine::find(std::string_view name) const {
  auto found = std::find_if(settings.rbegin(), settings.rend(),
                            [&](const Setting& setting) { return setting.option->name() == name; });
  return found == settings.rend() ? nullptr : &*found;
}

void CommandLine::stopAtQuestion() const {
  if (find("help")) throw Question::Help;
  if (find("version")) throw Question::Version;
}

void CommandLine::addFile(std::string_view name, const OptionTable& table) {
  const Setting* file = find(name);
  if (!file) return;
  applySettings({*file});
  std::vector<Setting> added = readConfig(file->value(), table);
  std::erase_if(added, [&](const Setting& setting) { return find(setting.option->name()) != nullptr; });
  settings.insert(settings.begin(), added.begin(), added.end());
}

CommandLine parseCommandLine(std::span<const std::string> words, const OptionTable& table) {
  namespace style = po::command_line_style;
  std::vector<std::string> normalised;
  for (const std::string& word : words) normalised.push_back(normalise(word, table));
  po::options_description description = describe(table);
  po::command_line_parser parser(normalised);
  parser.options(description).style(style::allow_long | style::long_allow_adjacent | style::long_allow_next);

  CommandLine line;
  try {
    for (const po::option& parsed : parser.run().options) {
      if (parsed.string_key.empty())
        line.operands.push_back(parsed.value.front());
      else
        line.settings.push_back({findOption(table, parsed.string_key), parsed.value});
    }
  } catch (const po::error& error) {
    throw Error(error.what());
  }
  return line;
}

} // namespace summbv::tool
