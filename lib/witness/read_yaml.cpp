// YAML 2.0 violation sequences -> an automaton with one node for each segment.
#include "files/yaml_file.h"
#include "witness/automaton.h"

#include <llvm/ADT/StringSwitch.h>

namespace summbv::witness {
namespace {

class YamlReader : YamlFile {
public:
  YamlReader(const std::string& file, const std::string& text) : YamlFile(file, text) {
    automaton_.file = file;
  }

  Automaton read() {
    const YAML::Node& root = YamlFile::root();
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

  YAML::Node list(const YAML::Node& map, const std::string& key) {
    const YAML::Node value = get(map, key);
    if (!value.IsSequence() || value.size() == 0) fail(value, "'" + key + "' is a list of one item or more");
    return value;
  }

  std::string text(const YAML::Node& value) { return llvm::StringRef(YamlFile::text(value)).trim().str(); }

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
    if (const YAML::Node model = find(task, "data_model")) automaton_.dataModel = dataModel(model);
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
    Edge edge{.isAvoided = text(action) == "avoid", .line = where(waypoint).line};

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
};

} // namespace

Automaton readYaml(const std::string& file, const std::string& text) { return YamlReader(file, text).read(); }

} // namespace summbv::witness
