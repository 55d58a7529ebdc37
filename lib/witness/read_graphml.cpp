// GraphML 1.0 -> an automaton. pugixml neither fetches nor expands entities that a document defines.
#include "witness/automaton.h"
#include "witness/listing.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/ADT/Twine.h>
#include <pugixml.hpp>

namespace summbv::witness {
namespace {

using llvm::StringRef;

/// Calls `visit(child)` for the elements of this name, in any namespace.
void forEach(pugi::xml_node parent, StringRef name, llvm::function_ref<void(pugi::xml_node)> visit) {
  for (const pugi::xml_node child : parent.children())
    if (const StringRef own = child.name(); own.substr(own.find(':') + 1) == name) visit(child);
}

/// Producers choose the ids of their keys, and some go by the attribute's name instead.
StringRef standardName(StringRef name) {
  return llvm::StringSwitch<StringRef>(name)
      .Case("isEntryNode", "entry")
      .Case("isSinkNode", "sink")
      .Case("isViolationNode", "violation")
      .Case("originFileName", "originfile")
      .Case("programFile", "programfile")
      .Case("programHash", "programhash")
      .Case("sourcecodeLanguage", "sourcecodelang")
      .Case("returnFrom", "returnFromFunction")
      .Default(name);
}

class GraphmlReader {
public:
  GraphmlReader(const std::string& file, std::string_view text) : lines_(text) {
    automaton_.file = file;
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
      throw Error(std::string("malformed XML: ") + parsed.description(),
                  {file, lines_.lineOf(parsed.offset)});
  }

  Automaton read() {
    pugi::xml_node graph;
    forEach(document_, "graphml", [&](pugi::xml_node root) {
      forEach(root, "key", [&](pugi::xml_node key) { declare(key); });
      forEach(root, "graph", [&](pugi::xml_node found) {
        if (!graph.empty()) fail(found, "a witness has only one <graph>");
        graph = found;
      });
    });
    if (graph.empty()) fail(document_.document_element(), "there is no <graph> in a <graphml> element");
    readMetadata(graph);
    forEach(graph, "node", [&](pugi::xml_node node) { readNode(node); });
    if (!hasEntry_) fail(graph, "no node is the entry");
    if (llvm::none_of(automaton_.nodes, [](const Node& node) { return node.kind == Node::Kind::Violation; }))
      fail(graph, "no node is a violation, so this is no violation witness");
    forEach(graph, "edge", [&](pugi::xml_node edge) { readEdge(edge); });
    return std::move(automaton_);
  }

private:
  struct Datum {
    StringRef key;
    StringRef value;
    pugi::xml_node element;
  };

  unsigned lineOf(pugi::xml_node element) const { return lines_.lineOf(element.offset_debug()); }

  [[noreturn]] void fail(pugi::xml_node element, const llvm::Twine& message) const {
    throw Error(message.str(), {automaton_.file, lineOf(element)});
  }

  void declare(pugi::xml_node key) {
    const StringRef id = key.attribute("id").value();
    names_[id] = standardName(key.attribute("attr.name").as_string(key.attribute("id").value()));
    forEach(key, "default", [&](pugi::xml_node value) {
      const StringRef text = StringRef(value.text().get()).trim();
      if (!text.empty()) defaults_[key.attribute("for").value()].push_back({id, text, value});
    });
  }

  /// The defaults come first. `visit` says whether it knows the key.
  void forEachDatum(pugi::xml_node owner, StringRef domain, llvm::function_ref<bool(const Datum&)> visit) {
    const auto offer = [&](const Datum& datum) {
      if (!visit({standardName(datum.key), datum.value, datum.element}))
        visit({names_.lookup(datum.key), datum.value, datum.element});
    };
    for (const Datum& datum : defaults_[domain]) offer(datum);
    forEach(owner, "data", [&](pugi::xml_node data) {
      if (llvm::hasNItemsOrMore(data.children(), 2)) joinText(data);
      offer({data.attribute("key").value(), StringRef(data.text().get()).trim(), data});
    });
  }

  /// A comment or a CDATA section cuts text into pieces.
  static void joinText(pugi::xml_node element) {
    std::string whole;
    for (const pugi::xml_node piece : element.children()) whole += piece.value();
    element.text().set(whole.c_str());
  }

  bool truthOf(const Datum& datum) const {
    if (datum.value.equals_insensitive("true") || datum.value == "1") return true;
    if (datum.value.equals_insensitive("false") || datum.value == "0") return false;
    fail(datum.element, "'" + datum.key + "' is true or false, not '" + datum.value + "'");
  }

  unsigned numberOf(const Datum& datum) const {
    unsigned number = 0;
    if (datum.value.getAsInteger(10, number))
      fail(datum.element, "'" + datum.key + "' is a natural number, not '" + datum.value + "'");
    return number;
  }

  bool controlOf(const Datum& datum) const {
    if (datum.value != "condition-true" && datum.value != "condition-false")
      fail(datum.element, "'control' is condition-true or condition-false, not '" + datum.value + "'");
    return datum.value == "condition-true";
  }

  DataModel dataModelOf(const Datum& datum) const {
    if (datum.value.contains("32") == datum.value.contains("64"))
      fail(datum.element, "'architecture' is 32bit or 64bit, not '" + datum.value + "'");
    return datum.value.contains("32") ? DataModel::ILP32 : DataModel::LP64;
  }

  void readMetadata(pugi::xml_node graph) {
    std::string program;
    std::string hash;
    forEachDatum(graph, "graph", [&](const Datum& datum) {
      const auto& [key, value, element] = datum;
      if (value.empty()) return true;
      if (key == "witness-type" && value == "correctness_witness")
        fail(element, "this is a correctness witness, and only violation witnesses can be checked");
      if (key == "witness-type" && value != "violation_witness")
        fail(element, "'" + value + "' is no type of witness");
      if (key == "sourcecodelang" && !value.equals_insensitive("C"))
        fail(element, "the witness is for " + value + ", and not for C");
      if (key == "architecture") automaton_.dataModel = dataModelOf(datum);
      if (key == "specification") automaton_.specification += value.str() + "\n";
      if (key == "programfile") program = value;
      if (key == "programhash") hash = value;
      return key == "specification";
    });
    automaton_.programs[program] = hash;
  }

  void readNode(pugi::xml_node element) {
    const StringRef name = element.attribute("id").value();
    if (name.empty()) fail(element, "a node has no id");
    // Some producers declare a node again to say more of it.
    const auto [known, isNew] = nodes_.try_emplace(name, automaton_.nodes.size());
    if (isNew) automaton_.addNode(name.str());
    Node& node = automaton_.nodes[known->second];
    bool isEntry = false;
    bool isSink = node.kind == Node::Kind::Sink;
    bool isViolation = node.kind == Node::Kind::Violation;
    forEachDatum(element, "node", [&](const Datum& datum) {
      bool* flag = llvm::StringSwitch<bool*>(datum.key)
                       .Case("entry", &isEntry)
                       .Case("sink", &isSink)
                       .Case("violation", &isViolation)
                       .Default(nullptr);
      if (flag) *flag = truthOf(datum);
      return flag != nullptr;
    });
    if (isSink && isViolation) fail(element, "node '" + name + "' is both a sink and a violation");
    if (isSink || isViolation) node.kind = isSink ? Node::Kind::Sink : Node::Kind::Violation;
    if (!isEntry) return;
    if (hasEntry_ && automaton_.entry != known->second) fail(element, "a second node is the entry");
    hasEntry_ = true;
    automaton_.entry = known->second;
  }

  NodeId endOf(pugi::xml_node edge, const char* end) const {
    const StringRef name = edge.attribute(end).value();
    const auto found = nodes_.find(name);
    if (found == nodes_.end()) fail(edge, llvm::Twine("the edge's ") + end + " '" + name + "' is no node");
    return found->second;
  }

  bool readGuard(const Datum& datum, Guard& guard) const {
    std::string* text = llvm::StringSwitch<std::string*>(datum.key)
                            .Case("originfile", &guard.file)
                            .Case("enterFunction", &guard.entered)
                            .Case("returnFromFunction", &guard.returnedFrom)
                            .Case("assumption.resultfunction", &guard.resultFunction)
                            .Case("assumption.scope", &guard.scope)
                            .Default(nullptr);
    if (text)
      *text = datum.value;
    else if (datum.key == "startline")
      guard.line = numberOf(datum);
    else if (datum.key == "endline")
      guard.endLine = numberOf(datum);
    else if (datum.key == "startoffset")
      guard.offset = numberOf(datum);
    else if (datum.key == "endoffset")
      guard.endOffset = numberOf(datum);
    else if (datum.key == "control")
      guard.control = controlOf(datum);
    else if (datum.key == "enterLoopHead")
      guard.entersLoopHead = truthOf(datum);
    else
      return false;
    return true;
  }

  void readEdge(pugi::xml_node element) {
    Edge edge{
        .source = endOf(element, "source"), .target = endOf(element, "target"), .line = lineOf(element)};
    Guard guard;
    forEachDatum(element, "edge", [&](const Datum& datum) {
      if (datum.key != "assumption") return readGuard(datum, guard);
      if (!edge.assumption.empty()) edge.assumption += "; ";
      edge.assumption += datum.value;
      return true;
    });
    automaton_.addEdge(std::move(edge), guard);
  }

  Lines lines_;
  pugi::xml_document document_;
  Automaton automaton_;
  llvm::DenseMap<StringRef, StringRef> names_;
  /// For `graph`, `node` and `edge`.
  llvm::DenseMap<StringRef, std::vector<Datum>> defaults_;
  llvm::DenseMap<StringRef, NodeId> nodes_;
  bool hasEntry_ = false;
};

} // namespace

Automaton readGraphml(const std::string& file, std::string_view text) {
  return GraphmlReader(file, text).read();
}

} // namespace summbv::witness
