// Where in the program each edge of a witness can be taken, and what must be evaluated there.
#pragma once

#include "witness/locator.h"

namespace summbv::witness {

using CheckId = std::uint32_t;

/// A shape, as it is compiled at one site.
struct ShapeCheck {
  SiteId site = noSite;
  ShapeId shape = 0;
  /// The first that needs it.
  EdgeId edge = 0;
  /// Why it cannot be evaluated there.
  std::optional<frontend::Objection> objection;
};

struct Placement : Candidate {
  /// One for each conjunct.
  llvm::SmallVector<CheckId, 2> checks;
  /// The edge may mean a later operation at the same place, so a run may also pass this one by.
  bool mayWait = false;
  /// The site starts a statement that may be the violation, and then never ends to let the edge be taken.
  bool isAnticipation = false;
};

/// What edges share that differ only in their constants.
struct Pattern {
  const Guard* guard = nullptr;
  std::vector<Placement> placements;
  /// A violation in one of these is accepted at the edge's source.
  std::vector<Span> violating;
  /// It speaks of code that does not run here, a stub's or a producer's own, and is taken at once.
  bool isSkipped = false;

  bool isPlaced() const { return isSkipped || !placements.empty() || !violating.empty(); }
};

class Plan {
public:
  /// Its arguments must outlive it.
  Plan(const Automaton& automaton, const Assumptions& assumptions, const frontend::Outline& outline,
       const Lines& lines, const std::string& program, IsStub isStub, bool isReachability);

  const Automaton& automaton;
  const Assumptions& assumptions;
  const frontend::Outline& outline;

  const Pattern& patternOf(EdgeId edge) const { return *patternOf_[edge]; }
  const std::vector<ShapeCheck>& checks() const { return checks_; }
  bool trustsOffsets() const { return locator_.trustsOffsets(); }
  /// Whether a guard's file is the program.
  bool isProgram(std::string_view file) const;
  /// The sites to observe, each with the checks that can be made there.
  std::map<SiteId, std::vector<CheckId>> observations() const;

  void object(CheckId check, frontend::Objection objection) {
    checks_[check].objection = std::move(objection);
  }
  /// Once all objections are in: an edge keeps the places where its assumption makes sense, if it has any.
  void settle();

private:
  using Key = std::tuple<const Guard*, Node::Kind, std::vector<ShapeId>>;

  Pattern place(EdgeId edge, const Key& key);
  Placement prepare(const Candidate& candidate, EdgeId edge);
  const std::string* outOfScope(const Shape& shape, const Guard& guard, const Site& site) const;
  bool comesLater(const Placement& later, const Placement& placement) const;

  Locator locator_;
  std::string program_;
  bool isReachability_;
  std::map<Key, Pattern> patterns_;
  std::vector<const Pattern*> patternOf_;
  std::vector<ShapeCheck> checks_;
  std::map<std::tuple<SiteId, ShapeId, bool>, CheckId> checkIds_;
};

} // namespace summbv::witness
