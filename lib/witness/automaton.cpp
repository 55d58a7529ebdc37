#include "witness/automaton.h"

#include <summbv/files.h>

#include <llvm/ADT/StringRef.h>

namespace summbv::witness {

NodeId Automaton::addNode(std::string name, Node::Kind kind) {
  nodes.push_back({std::move(name), kind, {}});
  return nodes.size() - 1;
}

void Automaton::addEdge(Edge edge, const Guard& guard) {
  edge.guard = &guards.try_emplace(guard, edge.line).first->first;
  nodes[edge.source].edges.push_back(edges.size());
  edges.push_back(std::move(edge));
}

std::string Automaton::describe(EdgeId id) const {
  const Edge& edge = edges[id];
  const std::string place = " (" + file + ":" + std::to_string(edge.line) + ")";
  if (edge.guard->type == Guard::Type::Operation)
    return "edge " + nodes[edge.source].name + " -> " + nodes[edge.target].name + place;
  return (edge.isAvoided ? "a waypoint to avoid in " : "the waypoint that ends ") + nodes[edge.source].name +
         place;
}

Automaton readWitness(const std::filesystem::path& file) {
  const std::string text = readText(file, largestWitness);
  return llvm::StringRef(text).ltrim().starts_with("<") ? readGraphml(file.string(), text)
                                                        : readYaml(file.string(), text);
}

} // namespace summbv::witness
