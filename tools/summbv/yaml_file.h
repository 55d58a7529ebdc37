// A YAML file whose errors have a line, and whose aliases cannot make it grow without bound.
#pragma once

#include <summbv/files.h>

#include <yaml-cpp/yaml.h>

namespace summbv::tool {

class YamlFile {
public:
  explicit YamlFile(const std::filesystem::path& file);

  const YAML::Node& root() const { return root_; }
  SourceLocation where(const YAML::Node& node) const { return where(node.Mark()); }
  [[noreturn]] void fail(const YAML::Node& node, const std::string& message) const;

  /// A single value.
  std::string text(const YAML::Node& node);
  /// The items of a list, or else the node itself.
  std::vector<YAML::Node> items(const YAML::Node& node);

  struct Entry {
    std::string name;
    YAML::Node key;
    YAML::Node value;
  };
  /// Those of a mapping, which may be left empty. No key may come twice.
  std::vector<Entry> entries(const YAML::Node& node);

private:
  SourceLocation where(const YAML::Mark& mark) const;
  void spend(const YAML::Node& node, std::size_t amount);

  std::string file_;
  YAML::Node root_;
  std::size_t budget_ = 2 * largestConfig;
};

} // namespace summbv::tool
