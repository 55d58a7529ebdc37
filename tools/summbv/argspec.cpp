#include "argspec.h"

#include "files/suggestion.h"
#include "files/yaml_file.h"
#include "values.h"

namespace summbv::tool {
namespace {

class ArgumentReader {
public:
  using Entry = YamlFile::Entry;

  ArgumentReader(YamlFile& file, const Entry& argument)
      : file_(file), bounds_{.name = argument.name, .where = file.where(argument.key)} {
    const std::vector<Entry> entries = file.entries(argument.value);
    // The other keys of a file would otherwise be the first to be refused, with less to say.
    for (const Entry& entry : entries)
      if (entry.name == "semantic") semantic_ = choice(entry, {"scalar", "memory", "file"});
    if (semantic_ == "file") fail(argument, "'semantic: file' is not supported: summbv has no file system");
    for (const Entry& entry : entries) readProperty(entry);
  }

  const ArgumentBounds& bounds() const { return bounds_; }

private:
  [[noreturn]] void fail(const Entry& entry, const std::string& message) const {
    file_.fail(entry.key, bounds_.name + ": " + message);
  }

  void requireKey(const Entry& entry, std::initializer_list<std::string_view> keys) const {
    if (std::ranges::count(keys, entry.name) == 0)
      fail(entry, "unknown key '" + entry.name + "'" + suggestion(entry.name, keys));
  }

  std::string text(const Entry& entry, const YAML::Node& value) {
    if (!value.IsScalar()) fail(entry, "'" + entry.name + "' needs a single value");
    return file_.text(value);
  }

  std::string choice(const Entry& entry, std::initializer_list<std::string_view> choices) {
    std::string value = text(entry, entry.value);
    if (std::ranges::count(choices, value) == 0)
      fail(entry, "'" + entry.name + ": " + value + "' is not supported" + suggestion(value, choices));
    return value;
  }

  std::uint64_t number(const Entry& entry, const YAML::Node& value, Range range = {}) {
    const std::string digits = text(entry, value);
    try {
      return parseNumber(digits, range);
    } catch (const Error& error) {
      fail(entry, entry.name + ": " + error.what());
    }
  }

  /// `type` is for the reader: the function's own types rule.
  void readProperty(const Entry& entry) {
    requireKey(entry,
               {"type", "semantic", "scalar", "memory", "file", "nullbytes", "default", "concretearray"});
    if (entry.name == "scalar" || entry.name == "memory" || entry.name == "file") readBlock(entry);
    if (entry.name == "nullbytes") readNullByte(entry);
    if (entry.name == "concretearray") readConcreteElements(entry);
    if (entry.name != "default") return;
    if (entry.value.IsNull())
      fail(entry, "'default' has no value; for a null pointer, write 'NULL' in quotes");
    bounds_.defaultValue = text(entry, entry.value);
  }

  /// All memory is compared, so that of `type: read` is too.
  void readBlock(const Entry& block) {
    if (block.name != semantic_)
      fail(block, "a '" + block.name + "' block needs 'semantic: " + block.name + "'");
    for (const Entry& entry : file_.entries(block.value)) {
      if (semantic_ == "scalar")
        requireKey(entry, {"maxvalue"});
      else
        requireKey(entry, {"type", "size"});
      if (entry.name == "maxvalue") bounds_.maxValue = number(entry, entry.value);
      if (entry.name == "size") bounds_.size = number(entry, entry.value, arraySizes);
      if (entry.name == "type") choice(entry, {"read", "write"});
    }
  }

  void readNullByte(const Entry& entry) {
    const std::vector<YAML::Node> indices = file_.items(entry.value);
    if (indices.size() > 1) fail(entry, "'nullbytes' with several indices is not supported; use --assume");
    for (const YAML::Node& index : indices) bounds_.nullByte = number(entry, index, arrayIndices);
  }

  /// A quoted number is a count, and a bare one is an index.
  void readConcreteElements(const Entry& entry) {
    ConcreteElements& elements = bounds_.concreteElements.emplace();
    for (const YAML::Node& item : file_.items(entry.value)) {
      if (item.Tag() == "!")
        elements.count = number(entry, item);
      else
        elements.indices.push_back(number(entry, item));
    }
  }

  YamlFile& file_;
  ArgumentBounds bounds_;
  std::string semantic_ = "scalar";
};

} // namespace

std::vector<ArgumentBounds> readArgspec(const std::filesystem::path& path) {
  YamlFile file(path);
  std::vector<ArgumentBounds> arguments;
  for (const YamlFile::Entry& entry : file.entries(file.root()))
    arguments.push_back(ArgumentReader(file, entry).bounds());
  return arguments;
}

} // namespace summbv::tool
