// Finds the sites of the program that a guard speaks of.
#pragma once

#include "frontend/outline.h"
#include "witness/assumptions.h"
#include "witness/listing.h"

#include <set>

namespace summbv::witness {

using frontend::Site;
using frontend::Span;
using SiteId = std::uint32_t;
constexpr SiteId noSite = ~SiteId{0};

/// One way in which an edge can be taken.
struct Candidate {
  SiteId site = noSite;
  /// For the entry of a function: the call that must have led there, if any.
  SiteId call = noSite;
  /// Whether it fits when the site's outcome is false, and when it is true.
  std::array<bool, 2> outcomes{true, true};
};

/// Whether a function is built in, so that a body which the program gives it never runs.
using IsStub = std::function<bool(std::string_view)>;

class Locator {
public:
  Locator(const frontend::Outline& outline, const Lines& lines, const Automaton& automaton, IsStub isStub);

  /// Offsets from a producer that saw the file preprocessed contradict its lines, and are not used.
  bool trustsOffsets() const { return trustsOffsets_; }

  /// `shapes` are those of the edge's assumption.
  std::vector<Candidate> candidates(const Guard& guard, std::span<const Shape* const> shapes) const;
  /// The statements in which a violation would be the very operation that the guard speaks of.
  std::vector<SiteId> statements(const Guard& guard) const;
  /// Whether the guard is about the body of a stub.
  bool isInStub(const Guard& guard) const;

private:
  using Sites = std::vector<SiteId>;
  using Candidates = std::vector<Candidate>;
  using Filter = llvm::function_ref<bool(const Site&)>;

  const Site& site(SiteId id) const { return outline_.sites[id]; }
  std::optional<Span> offsetsOf(const Guard& guard) const;
  Span linesOf(const Guard& guard) const;
  Sites near(const Guard& guard, Filter filter) const;
  Sites all(Filter filter) const;
  SiteId pointedAt(const Guard& guard, Filter filter) const;
  SiteId entryOf(std::string_view function) const;
  bool onlyCallsOut(SiteId statement) const;
  bool takesAny(std::string_view function, std::span<const Shape* const> shapes) const;

  Candidates waypoint(const Guard& guard) const;
  Candidates branches(const Guard& guard) const;
  Candidates results(const Guard& guard) const;
  Candidates entries(const Guard& guard, std::span<const Shape* const> shapes) const;
  Candidates returns(const Guard& guard, bool hasAssumption) const;
  Candidates operations(const Guard& guard, std::span<const Shape* const> shapes) const;
  void addBindings(const Guard& guard, std::span<const Shape* const> shapes, Candidates& found) const;

  const frontend::Outline& outline_;
  const Lines& lines_;
  IsStub isStub_;
  /// For each line, the sites that begin on it, or whose anchor or condition does.
  std::vector<Sites> onLine_;
  std::map<std::string_view, SiteId> entries_;
  bool trustsOffsets_ = true;
};

} // namespace summbv::witness
