// A witness of either format, as an automaton that reads the operations of a run.
#pragma once

#include <summbv/job.h>

#include <map>

namespace summbv::witness {

using NodeId = std::uint32_t;
using EdgeId = std::uint32_t;

/// Which operations an edge speaks of. What is empty or 0 restricts nothing.
struct Guard {
  /// GraphML has only the first; the others are YAML's waypoints.
  enum class Type : std::uint8_t { Operation, Assumption, Branching, FunctionEnter, FunctionReturn, Target };

  unsigned line = 0;
  unsigned column = 0;
  unsigned endLine = 0;
  std::optional<unsigned> offset;
  std::optional<unsigned> endOffset;
  Type type = Type::Operation;
  /// The way that a branch goes. At a `switch`, true is `default`.
  std::optional<bool> control;
  bool isSwitch = false;
  bool entersLoopHead = false;
  std::string file;
  std::string entered;
  std::string returnedFrom;
  std::string resultFunction;
  std::string scope;

  bool hasPlace() const { return line != 0 || endLine != 0 || offset || endOffset; }
  friend auto operator<=>(const Guard&, const Guard&) = default;
};

struct Edge {
  NodeId source = 0;
  NodeId target = 0;
  /// One of `Automaton::guards`.
  const Guard* guard = nullptr;
  /// As it was written.
  std::string assumption;
  /// A run that can take it is rejected, and any other is not affected.
  bool isAvoided = false;
  /// In the witness file.
  unsigned line = 0;
};

struct Node {
  enum class Kind : std::uint8_t {
    Ordinary,
    Sink,
    /// Any violation from here on is accepted.
    Violation,
    /// The statement that must violate the property has begun. Only a leak can be noticed after its end.
    PastTarget,
  };

  std::string name;
  Kind kind = Kind::Ordinary;
  std::vector<EdgeId> edges;
};

struct Automaton {
  Automaton() = default;
  Automaton(Automaton&&) = default;

  std::string file;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  NodeId entry = 0;
  /// Each with the line of the first edge that has it.
  std::map<Guard, unsigned> guards;

  // The metadata, all of it optional.
  std::optional<DataModel> dataModel;
  std::string specification;
  /// The files that were verified, each with its hash if one is given.
  std::map<std::string, std::string> programs;

  NodeId addNode(std::string name, Node::Kind kind = Node::Kind::Ordinary);
  void addEdge(Edge edge, const Guard& guard);
  /// `edge a -> b (FILE:LINE)`
  std::string describe(EdgeId id) const;
};

/// Tells the format by the first character. Throws Error, with a line, on anything but a violation witness.
Automaton readWitness(const std::filesystem::path& file);

Automaton readGraphml(const std::string& file, std::string_view text);
Automaton readYaml(const std::string& file, const std::string& text);

} // namespace summbv::witness
