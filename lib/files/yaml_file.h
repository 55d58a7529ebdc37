// A YAML file whose errors have a line, and whose aliases cannot make it grow without bound.
#pragma once

#include <summbv/files.h>

#include <yaml-cpp/yaml.h>

namespace summbv {

class YamlFile {
public:
  /// It has one document, or none.
  YamlFile(std::string name, const std::string& text);
  explicit YamlFile(const std::filesystem::path& config)
      : YamlFile(config, readText(config, largestConfig)) {}

  const YAML::Node& root() const { return root_; }
  SourceLocation where(const YAML::Node& node) const { return where(node.Mark()); }
  [[noreturn]] void fail(const YAML::Node& node, const std::string& message) const;

  /// A single value.
  std::string text(const YAML::Node& node);
  /// `ILP32` or `LP64`.
  DataModel dataModel(const YAML::Node& node);
  /// The items of a list, or else the node itself.
  std::vector<YAML::Node> items(const YAML::Node& node);

  struct Entry {
    std::string name;
    YAML::Node key;
    YAML::Node value;
  };
  /// Those of a mapping, which may be left empty. No key may come twice.
  std::vector<Entry> entries(const YAML::Node& node);
  /// Undefined if the key is missing or has no value.
  YAML::Node find(const YAML::Node& map, const std::string& key);
  /// The same for a key that must have one.
  YAML::Node get(const YAML::Node& map, const std::string& key);

private:
  SourceLocation where(const YAML::Mark& mark) const;
  void spend(const YAML::Node& node, std::size_t amount);

  std::string name_;
  YAML::Node root_;
  std::size_t budget_;
};

} // namespace summbv
