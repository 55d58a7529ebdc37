// YAML 2.0 violation sequences -> an automaton with one node for each segment.
#include "witness/automaton.h"

#include <llvm/ADT/StringSwitch.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace summbv::witness {
namespace {

class YamlReader {
public:
  /// An alias is a reference until it is read. What is read may be this many times the file's size.
  static constexpr std::size_t mostGrowth = 16;

  YamlReader(const std::string& file, std::size_t size) : budget_(mostGrowth * size) {
    automaton_.file = file;
  }

  Automaton read(const YAML::Node& root) {
    if (!root.IsSequence() || root.size() == 0) fail(root, "a witness is GraphML, or a YAML list of entries");
    for (const YAML::Node& entry : root) requireViolation(entry);
    if (root.size() > 1) fail(root[1], "a witness with more than one violation sequence cannot be checked");
    if (const YAML::Node metadata = find(root[0], "metadata")) readMetadata(metadata);
    readSegments(list(root[0], "content"));
    return std::move(automaton_);
  }

private:
  struct Waypoint {
    Guard guard;
    Edge edge;
  };

  static unsigned lineOf(const YAML::Node& node) { return std::max(node.Mark().line, 0) + 1; }

  [[noreturn]] void fail(const YAML::Node& node, const std::string& message) const {
    throw Error(message, {automaton_.file, lineOf(node)});
  }

  void spend(const YAML::Node& node, std::size_t bytes) {
    if (bytes > budget_) fail(node, "its aliases make the witness too large");
    budget_ -= bytes;
  }

  /// Undefined if the key is missing or has no value.
  YAML::Node find(const YAML::Node& map, const std::string& key) {
    if (!map.IsMap()) fail(map, "expected a mapping with the key '" + key + "'");
    spend(map, map.size());
    const YAML::Node value = map[key];
    return value && !value.IsNull() ? value : YAML::Node(YAML::NodeType::Undefined);
  }

  YAML::Node get(const YAML::Node& map, const std::string& key) {
    const YAML::Node value = find(map, key);
    if (!value) fail(map, "'" + key + "' is missing");
    return value;
  }

  YAML::Node list(const YAML::Node& map, const std::string& key) {
    const YAML::Node value = get(map, key);
    if (!value.IsSequence() || value.size() == 0) fail(value, "'" + key + "' is a list of one item or more");
    return value;
  }

  std::string text(const YAML::Node& value) {
    if (!value.IsScalar()) fail(value, "expected a single value");
    spend(value, value.Scalar().size() + 1);
    return llvm::StringRef(value.Scalar()).trim().str();
  }

  unsigned position(const YAML::Node& value) {
    unsigned number = 0;
    if (llvm::StringRef(text(value)).getAsInteger(10, number) || number == 0)
      fail(value, "lines and columns count from 1, and '" + text(value) + "' is none");
    return number;
  }

  void requireViolation(const YAML::Node& entry) {
    const YAML::Node type = get(entry, "entry_type");
    const std::string name = text(type);
    if (name == "violation_sequence") return;
    if (name.find("invariant") != std::string::npos || name == "ghost_instrumentation")
      fail(type, "this is a correctness witness (" + name + "), and only violation witnesses can be checked");
    fail(type, "'" + name + "' is no type of entry");
  }

  void readMetadata(const YAML::Node& metadata) {
    if (const YAML::Node version = find(metadata, "format_version");
        version && !text(version).starts_with('2'))
      fail(version, "version " + text(version) + " of the format cannot be read, only version 2");
    const YAML::Node task = find(metadata, "task");
    if (!task) return;
    if (const YAML::Node language = find(task, "language"); language && text(language) != "C")
      fail(language, "the witness is for " + text(language) + ", and not for C");
    if (const YAML::Node specification = find(task, "specification"))
      automaton_.specification = text(specification);
    if (const YAML::Node model = find(task, "data_model")) {
      if (text(model) != "ILP32" && text(model) != "LP64")
        fail(model, "'data_model' is ILP32 or LP64, not '" + text(model) + "'");
      automaton_.dataModel = text(model) == "LP64" ? DataModel::LP64 : DataModel::ILP32;
    }
    if (const YAML::Node files = find(task, "input_files"); files.IsSequence())
      for (const YAML::Node& file : files) automaton_.programs[text(file)];
    if (const YAML::Node hashes = find(task, "input_file_hashes"); hashes.IsMap())
      for (const auto& entry : hashes) automaton_.programs[text(entry.first)] = text(entry.second);
  }

  void readSegments(const YAML::Node& segments) {
    const NodeId sink = automaton_.addNode("the sink", Node::Kind::Sink);
    automaton_.entry = automaton_.addNode("segment 1");
    NodeId node = automaton_.entry;
    std::size_t left = segments.size();
    for (const YAML::Node& segment : segments) {
      const NodeId next = --left == 0 ? automaton_.addNode("the target", Node::Kind::PastTarget)
                                      : automaton_.addNode("segment " + std::to_string(node + 1));
      readSegment(list(segment, "segment"), std::exchange(node, next), next, sink);
    }
  }

  void readSegment(const YAML::Node& waypoints, NodeId node, NodeId next, NodeId sink) {
    const bool isFinal = automaton_.nodes[next].kind == Node::Kind::PastTarget;
    bool isFollowed = false;
    for (const YAML::Node& item : waypoints) {
      auto [guard, edge] = readWaypoint(get(item, "waypoint"));
      if (!edge.isAvoided && std::exchange(isFollowed, true))
        fail(item, "a segment has only one waypoint to follow");
      if ((guard.type == Guard::Type::Target) != (isFinal && !edge.isAvoided))
        fail(item, "the last segment, and no other, ends with a target to follow");
      edge.source = node;
      edge.target = edge.isAvoided ? sink : next;
      automaton_.addEdge(edge, guard);
      if (edge.isAvoided || !guard.control) continue;
      // The first time that a run comes to a waypoint, it must pass it.
      guard.control = !*guard.control;
      edge.target = sink;
      automaton_.addEdge(edge, guard);
    }
    if (!isFollowed) fail(waypoints, "a segment needs a waypoint to follow");
  }

  Guard::Type typeOf(const YAML::Node& value) {
    const auto type = llvm::StringSwitch<std::optional<Guard::Type>>(text(value))
                          .Case("assumption", Guard::Type::Assumption)
                          .Case("branching", Guard::Type::Branching)
                          .Case("function_enter", Guard::Type::FunctionEnter)
                          .Case("function_return", Guard::Type::FunctionReturn)
                          .Case("target", Guard::Type::Target)
                          .Default(std::nullopt);
    if (!type) fail(value, "'" + text(value) + "' is no type of waypoint");
    return *type;
  }

  Waypoint readWaypoint(const YAML::Node& waypoint) {
    Guard guard{.type = typeOf(get(waypoint, "type"))};
    const YAML::Node action = get(waypoint, "action");
    if (text(action) != "follow" && text(action) != "avoid")
      fail(action, "'action' is follow or avoid, not '" + text(action) + "'");
    Edge edge{.isAvoided = text(action) == "avoid", .line = lineOf(waypoint)};

    const YAML::Node location = get(waypoint, "location");
    guard.line = position(get(location, "line"));
    if (const YAML::Node column = find(location, "column")) guard.column = position(column);
    if (const YAML::Node file = find(location, "file_name")) guard.file = text(file);
    if (guard.type == Guard::Type::Target || guard.type == Guard::Type::FunctionEnter) return {guard, edge};

    const YAML::Node value = get(get(waypoint, "constraint"), "value");
    if (guard.type == Guard::Type::Branching)
      readBranch(value, guard, edge);
    else
      edge.assumption = text(value);
    return {guard, edge};
  }

  void readBranch(const YAML::Node& value, Guard& guard, Edge& edge) {
    const std::string way = llvm::StringRef(text(value)).lower();
    guard.isSwitch = way != "true" && way != "false";
    if (!guard.isSwitch || way == "default") {
      guard.control = way != "false";
      return;
    }
    llvm::StringRef digits = way;
    digits.consume_front("-");
    if (std::uint64_t number = 0; digits.getAsInteger(0, number))
      fail(value, "a branch is true, false, default or an integer, not '" + way + "'");
    edge.assumption = "\\result == " + way;
  }

  Automaton automaton_;
  std::size_t budget_;
};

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

/// `YAML::LoadAll` would tell, but it never ends on a stray comma.
bool isOnlyDocument(const YAML::Node& root, const std::string& text) {
  // Only a marker can end a list in the first column, which spares most witnesses the second reading.
  const auto lacks = [&](const char* marker) { return text.find(marker) == std::string::npos; };
  if (root.Style() == YAML::EmitterStyle::Block && root.Mark().column == 0 && lacks("\n---") &&
      lacks("\n..."))
    return true;
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  EventSink skip;
  return parser.HandleNextDocument(skip) && !parser.HandleNextDocument(skip);
}

} // namespace

Automaton readYaml(const std::string& file, const std::string& text) {
  try {
    const YAML::Node root = YAML::Load(text);
    if (!isOnlyDocument(root, text)) throw Error("a witness is GraphML, or one YAML document", {file, 1});
    return YamlReader(file, text.size()).read(root);
  } catch (const YAML::Exception& error) {
    throw Error("malformed YAML: " + error.msg,
                {file, static_cast<unsigned>(std::max(error.mark.line, 0) + 1)});
  }
}

} // namespace summbv::witness
