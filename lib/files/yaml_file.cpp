#include "files/yaml_file.h"

#include <llvm/ADT/StringExtras.h>
#include <yaml-cpp/eventhandler.h>

#include <set>

namespace summbv {
namespace {

/// An alias is a reference until it is read. What is read may be this many times the file's size.
constexpr std::size_t mostGrowth = 16;

struct EventSink : YAML::EventHandler {
  using Mark = const YAML::Mark&;
  using Text = const std::string&;

  void OnDocumentStart(Mark) override {}
  void OnDocumentEnd() override {}
  void OnNull(Mark, YAML::anchor_t) override {}
  void OnAlias(Mark, YAML::anchor_t) override {}
  void OnScalar(Mark, Text, YAML::anchor_t, Text) override {}
  void OnSequenceStart(Mark, Text, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnSequenceEnd() override {}
  void OnMapStart(Mark, Text, YAML::anchor_t, YAML::EmitterStyle::value) override {}
  void OnMapEnd() override {}
};

/// `YAML::Load` ignores what follows the first document, and `YAML::LoadAll` never ends on a stray comma.
bool hasSecondDocument(const YAML::Node& root, const std::string& text) {
  // Only a marker can end a list in the first column, which spares most witnesses the second reading.
  const auto lacks = [&](const char* marker) { return text.find(marker) == std::string::npos; };
  if (root.IsSequence() && root.Style() == YAML::EmitterStyle::Block && root.Mark().column == 0 &&
      lacks("\n---") && lacks("\n..."))
    return false;
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  EventSink skip;
  return parser.HandleNextDocument(skip) && parser.HandleNextDocument(skip);
}

/// Two causes that no editor shows, and that the parser's messages do not name.
std::string unseenCauseIn(llvm::StringRef text) {
  unsigned number = 0;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    const std::string start = "; line " + std::to_string(++number);
    if (line.ltrim(' ').starts_with('\t') && !line.trim().empty())
      return start + " is indented with a tab, which YAML forbids";
    if (line.contains("\u00A0")) return start + " has a no-break space, which YAML takes for a letter";
  }
  return "";
}

} // namespace

YamlFile::YamlFile(std::string name, const std::string& text)
    : name_(std::move(name)), budget_(mostGrowth * text.size()) {
  try {
    root_ = YAML::Load(text);
    if (hasSecondDocument(root_, text))
      fail(root_, "expected one YAML document, with its keys all indented alike");
  } catch (const YAML::Exception& error) {
    throw Error("malformed YAML: " + error.msg + unseenCauseIn(text), where(error.mark));
  }
}

SourceLocation YamlFile::where(const YAML::Mark& mark) const {
  return {name_, static_cast<unsigned>(std::max(mark.line, 0) + 1)};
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
  spend(node, node.Scalar().size() + 1);
  return node.Scalar();
}

DataModel YamlFile::dataModel(const YAML::Node& node) {
  const std::string name = text(node);
  if (name != "ILP32" && name != "LP64") fail(node, "'data_model' is ILP32 or LP64, not '" + name + "'");
  return name == "LP64" ? DataModel::LP64 : DataModel::ILP32;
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

YAML::Node YamlFile::find(const YAML::Node& map, const std::string& key) {
  if (!map.IsMap()) fail(map, "expected a mapping with the key '" + key + "'");
  spend(map, map.size());
  const YAML::Node value = map[key];
  return value && !value.IsNull() ? value : YAML::Node(YAML::NodeType::Undefined);
}

YAML::Node YamlFile::get(const YAML::Node& map, const std::string& key) {
  const YAML::Node value = find(map, key);
  if (!value) fail(map, "'" + key + "' is missing");
  return value;
}

} // namespace summbv
