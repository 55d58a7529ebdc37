#include "yaml_file.h"

#include <yaml-cpp/emitfromevents.h>

#include <set>

namespace summbv::tool {

YamlFile::YamlFile(const std::filesystem::path& file) : file_(file.string()) {
  const std::string text = readText(file, largestConfig);
  try {
    root_ = YAML::Load(text);
    // Load ignores what follows the first document, and LoadAll never ends on a stray comma.
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    YAML::Emitter unused;
    if (YAML::EmitFromEvents skip(unused); parser.HandleNextDocument(skip) && parser.HandleNextDocument(skip))
      throw Error("expected one YAML document, with its keys all indented alike", {file_});
  } catch (const YAML::Exception& error) {
    throw Error("malformed YAML: " + error.msg, where(error.mark));
  }
}

SourceLocation YamlFile::where(const YAML::Mark& mark) const {
  return {file_, static_cast<unsigned>(std::max(mark.line, 0) + 1)};
}

void YamlFile::fail(const YAML::Node& node, const std::string& message) const {
  throw Error(message, where(node));
}

void YamlFile::spend(const YAML::Node& node, std::size_t amount) {
  if (amount > budget_) fail(node, "its aliases make the file too large");
  budget_ -= amount;
}

std::string YamlFile::text(const YAML::Node& node) {
  if (!node.IsScalar()) fail(node, "expected a single value");
  if (node.Scalar().find('\0') != std::string::npos) fail(node, "a value has a NUL in it");
  spend(node, node.Scalar().size());
  return node.Scalar();
}

std::vector<YAML::Node> YamlFile::items(const YAML::Node& node) {
  if (!node.IsSequence()) return {node};
  spend(node, node.size());
  return {node.begin(), node.end()};
}

std::vector<YamlFile::Entry> YamlFile::entries(const YAML::Node& node) {
  if (!node.IsMap() && !node.IsNull()) fail(node, "expected lines of the form 'key: value'");
  spend(node, node.size());
  std::vector<Entry> all;
  std::set<std::string> names;
  for (const auto& entry : node) {
    all.push_back({text(entry.first), entry.first, entry.second});
    if (!names.insert(all.back().name).second) fail(entry.first, "'" + all.back().name + "' is given twice");
  }
  return all;
}

} // namespace summbv::tool
