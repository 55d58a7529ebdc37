// SummBoundVerify's `config.yaml`: a key for each option.
#include "config_file.h"
#include "files/yaml_file.h"

#include <iomanip>

namespace summbv::tool {
namespace {

/// Keys of SummBoundVerify's for its fuzzer, which a suggestion would take for slips.
constexpr std::string_view foreignKeys[] = {"execs", "fuzz_timeout", "se_timeout", "libc"};
/// As in `concretearray: [{1: [0]}]`.
constexpr unsigned deepestValue = 3;

/// The value as it would be written on the command line.
std::string literalOf(YamlFile& file, const YAML::Node& node, unsigned depth) {
  if (node.IsNull()) file.fail(node, "a value is missing; for a null pointer, write 'NULL' in quotes");
  if (node.IsScalar()) {
    const bool wasQuoted = node.Tag() == "!";
    if (depth == 0 || !wasQuoted) return file.text(node);
    return (std::ostringstream() << std::quoted(file.text(node))).str();
  }
  if (depth == deepestValue) file.fail(node, "no option takes a value that is nested this deep");
  std::string text;
  const auto add = [&](const std::string& item) { text.append(text.empty() ? "" : ",").append(item); };
  if (node.IsSequence()) {
    for (const YAML::Node& item : file.items(node)) add(literalOf(file, item, depth + 1));
    return "[" + text + "]";
  }
  for (const auto& entry : file.entries(node))
    add(entry.name + ":" + literalOf(file, entry.value, depth + 1));
  return "{" + text + "}";
}

std::vector<std::string> valuesOf(YamlFile& file, const Option& option, const YAML::Node& node) {
  if (node.IsNull()) {
    // A bare flag means true, but to SummBoundVerify an empty key means false.
    if (option.arity == Arity::Flag) return {"false"};
    return {};
  }
  if (bool isOn = false; option.arity == Arity::Flag && YAML::convert<bool>::decode(node, isOn))
    return {isOn ? "true" : "false"};
  std::vector<std::string> values;
  for (const YAML::Node& item : file.items(node)) values.push_back(literalOf(file, item, 0));
  return values;
}

} // namespace

std::vector<Setting> readYamlConfig(const std::filesystem::path& path, const OptionTable& table,
                                    OtherKeys others) {
  YamlFile file(path);
  std::vector<Setting> settings;
  for (const auto& [name, key, node] : file.entries(file.root())) {
    if (others == OtherKeys::Skip && !findOption(table, name)) continue;
    if (std::ranges::count(foreignKeys, name) > 0)
      file.fail(key, "SummBoundVerify's '" + name + "' is not supported");
    const Option& option = requireConfigKey(table, name, file.where(key));
    const std::vector<std::string> values = valuesOf(file, option, node);
    // A key cannot be repeated, so a list stands for several uses of an option such as -I.
    if (option.arity == Arity::Each && values.size() > 1)
      for (const std::string& value : values) settings.push_back(settingIn(option, {value}, file.where(key)));
    else
      settings.push_back(settingIn(option, values, file.where(key)));
  }
  return settings;
}

} // namespace summbv::tool
