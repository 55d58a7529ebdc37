#include "witness/locator.h"

namespace summbv::witness {
namespace {

using Kind = Site::Kind;

/// A filter.
template <Kind... kinds>
bool is(const Site& site) {
  return ((site.kind == kinds) || ...);
}

bool mayCall(const Site& site, std::string_view function) {
  return site.callee.empty() || function.empty() || site.callee == function;
}

std::vector<Candidate> candidatesAt(const std::vector<SiteId>& sites) {
  std::vector<Candidate> found;
  for (const SiteId site : sites)
    if (site != noSite) found.push_back({site});
  return found;
}

/// The outcomes of a site that go the way that the guard wants. A part of a condition that leaves the rest
/// to be evaluated counts only if the guard can mean that part.
std::array<bool, 2> outcomesFor(const Site& site, const Guard& guard, bool meansPart) {
  const auto fits = [&](bool outcome) {
    return guard.control.value_or(outcome) == outcome && (meansPart || site.settles[outcome]);
  };
  return {fits(false), fits(true)};
}

} // namespace

Locator::Locator(const frontend::Outline& outline, const Lines& lines, const Automaton& automaton,
                 IsStub isStub)
    : outline_(outline), lines_(lines), isStub_(std::move(isStub)), onLine_(lines.count() + 1) {
  for (SiteId id = 0; id < outline.sites.size(); ++id) {
    const Site& added = site(id);
    if (isStub_(added.function)) continue;
    if (added.kind == Kind::Entry) entries_[added.function] = id;
    std::set<unsigned> own{lines.lineOf(added.span.begin), lines.lineOf(added.anchor)};
    if (added.kind == Kind::Branch) own.insert(lines.lineOf(added.condition.begin));
    for (const unsigned line : own) onLine_[line].push_back(id);
  }
  for (const Guard& guard : llvm::make_first_range(automaton.guards))
    if (guard.line != 0 && guard.offset && lines.lineOf(*guard.offset) != guard.line) trustsOffsets_ = false;
}

std::optional<Span> Locator::offsetsOf(const Guard& guard) const {
  if ((!guard.offset && !guard.endOffset) || (!trustsOffsets_ && guard.line != 0)) return std::nullopt;
  const unsigned begin = guard.offset ? *guard.offset : *guard.endOffset;
  return Span{begin, std::max(begin, guard.endOffset.value_or(0)) + 1};
}

Span Locator::linesOf(const Guard& guard) const {
  const unsigned line = guard.line != 0 ? guard.line : guard.endLine;
  return {lines_.startOf(line), lines_.startOf(line + 1)};
}

Locator::Sites Locator::all(Filter filter) const {
  Sites found;
  for (SiteId id = 0; id < outline_.sites.size(); ++id)
    if (filter(site(id)) && !isStub_(site(id).function)) found.push_back(id);
  return found;
}

/// Those that begin at the guard's place or, if none does, those that extend over it.
Locator::Sites Locator::near(const Guard& guard, Filter filter) const {
  if (!guard.hasPlace()) return all(filter);
  const std::optional<Span> offsets = offsetsOf(guard);
  const Span place = offsets.value_or(linesOf(guard));
  const auto touches = [&](const Site& other) {
    return filter(other) && (other.span.overlaps(place) || place.contains(other.anchor) ||
                             (other.kind == Kind::Branch && place.contains(other.condition.begin)));
  };
  const unsigned last = lines_.lineOf(std::max(place.end, 1U) - 1);
  std::set<SiteId> found;
  for (unsigned line = lines_.lineOf(place.begin); line <= last; ++line)
    for (const SiteId id : onLine_[line])
      if (touches(site(id))) found.insert(id);
  return found.empty() ? all(touches) : Sites(found.begin(), found.end());
}

/// The site whose anchor is at the column, else the innermost that covers it. With no column, the leftmost.
SiteId Locator::pointedAt(const Guard& guard, Filter filter) const {
  const Span line = linesOf(guard);
  const unsigned offset = line.begin + guard.column - 1;
  std::optional<std::tuple<bool, unsigned, SiteId>> best;
  for (const SiteId id : near(guard, filter)) {
    const Site& other = site(id);
    const Span extent = other.kind == Kind::Branch ? other.condition : other.span;
    std::tuple rank(!line.contains(other.anchor), other.anchor, id);
    if (guard.column != 0) rank = {other.anchor != offset, extent.end - extent.begin, id};
    const bool fits = guard.column == 0
                          ? line.contains(other.anchor) || line.contains(extent.begin)
                          : line.contains(offset) && (other.anchor == offset || extent.contains(offset));
    if (fits && (!best || rank < *best)) best = rank;
  }
  return best ? std::get<2>(*best) : noSite;
}

SiteId Locator::entryOf(std::string_view function) const {
  const auto found = entries_.find(function);
  return found == entries_.end() ? noSite : found->second;
}

bool Locator::takesAny(std::string_view function, std::span<const Shape* const> shapes) const {
  const std::vector<std::string>& parameters = outline_.functions.find(function)->second.parameters;
  return llvm::any_of(shapes, [&](const Shape* shape) {
    return std::ranges::find_first_of(shape->names, parameters) != shape->names.end();
  });
}

bool Locator::isInStub(const Guard& guard) const {
  if (guard.type != Guard::Type::Operation || !guard.hasPlace()) return false;
  const Span place = offsetsOf(guard).value_or(linesOf(guard));
  return llvm::any_of(outline_.functions, [&](const auto& function) {
    return function.second.span.overlaps(place) && isStub_(function.first);
  });
}

std::vector<SiteId> Locator::statements(const Guard& guard) const {
  if (guard.control || !guard.returnedFrom.empty() || entryOf(guard.entered) != noSite) return {};
  if (guard.type == Guard::Type::Operation) return near(guard, is<Kind::Start>);
  if (guard.type != Guard::Type::Target) return {};
  if (guard.column == 0) return near(guard, is<Kind::Start, Kind::Exit>);
  const SiteId target = pointedAt(guard, is<Kind::Start, Kind::Exit>);
  return target == noSite ? Sites() : Sites{target};
}

Locator::Candidates Locator::candidates(const Guard& guard, std::span<const Shape* const> shapes) const {
  if (guard.type != Guard::Type::Operation) return waypoint(guard);
  if (guard.control) return branches(guard);
  if (llvm::any_of(shapes, [](const Shape* shape) { return shape->usesResult; })) return results(guard);
  if (!guard.entered.empty()) return entries(guard, shapes);
  if (!guard.returnedFrom.empty()) return returns(guard, !shapes.empty());
  if (guard.entersLoopHead)
    if (const Sites heads = near(guard, is<Kind::LoopHead>); !heads.empty()) return candidatesAt(heads);
  return operations(guard, shapes);
}

Locator::Candidates Locator::waypoint(const Guard& guard) const {
  switch (guard.type) {
  case Guard::Type::Assumption: return candidatesAt({pointedAt(guard, is<Kind::Start, Kind::Exit>)});
  case Guard::Type::FunctionEnter: return candidatesAt({pointedAt(guard, is<Kind::Call>)});
  case Guard::Type::FunctionReturn: return candidatesAt({pointedAt(guard, is<Kind::Return>)});
  case Guard::Type::Target: return candidatesAt(statements(guard));
  default: break;
  }
  const Filter kind = guard.isSwitch ? Filter(is<Kind::Switch>) : Filter(is<Kind::Branch>);
  const SiteId first = pointedAt(guard, kind);
  if (first == noSite) return {};
  Candidates found;
  for (const SiteId id : onLine_[lines_.lineOf(site(first).anchor)])
    if (kind(site(id)) && site(id).anchor == site(first).anchor)
      found.push_back({id, noSite, outcomesFor(site(id), guard, false)});
  return found;
}

/// Some producers mean a whole condition, and others one operand of its `&&` and `||`.
Locator::Candidates Locator::branches(const Guard& guard) const {
  const std::optional<Span> offsets = offsetsOf(guard);
  const Span place = offsets.value_or(linesOf(guard));
  Candidates found;
  for (const SiteId id : near(guard, is<Kind::Branch, Kind::Case>)) {
    const Site& part = site(id);
    const bool coversWhole =
        offsets && place.begin <= part.condition.begin && part.condition.end <= place.end;
    const bool meansPart = !guard.hasPlace() || (part.span.overlaps(place) && !coversWhole);
    // An offset at the start of a condition is also the start of its first operand.
    if (guard.endOffset && offsets && !meansPart && !coversWhole && part.anchor != place.begin) continue;
    found.push_back({id, noSite, outcomesFor(part, guard, meansPart)});
  }
  return found;
}

Locator::Candidates Locator::results(const Guard& guard) const {
  const std::string& function = guard.resultFunction.empty() ? guard.returnedFrom : guard.resultFunction;
  return candidatesAt(near(guard, [&](const Site& other) {
    if (other.kind == Kind::Return) return mayCall(other, function);
    return other.kind == Kind::Returning && guard.hasPlace() &&
           (function.empty() || other.function == function);
  }));
}

Locator::Candidates Locator::entries(const Guard& guard, std::span<const Shape* const> shapes) const {
  const SiteId entry = entryOf(guard.entered);
  if (entry != noSite && !guard.hasPlace()) return {{entry}};
  const Sites calls = near(
      guard, [&](const Site& other) { return other.kind == Kind::Call && mayCall(other, guard.entered); });
  const bool isInCaller = !shapes.empty() && !guard.scope.empty() && guard.scope != guard.entered &&
                          entry != noSite && !takesAny(guard.entered, shapes);
  if (entry == noSite || (isInCaller && !calls.empty())) return candidatesAt(calls);

  Candidates found;
  for (const SiteId call : calls) found.push_back({entry, call});
  // With no call at the guard's place, it points into the function itself.
  const Span body = outline_.functions.find(guard.entered)->second.span;
  if (found.empty() && body.overlaps(offsetsOf(guard).value_or(linesOf(guard)))) found.push_back({entry});
  return found;
}

Locator::Candidates Locator::returns(const Guard& guard, bool hasAssumption) const {
  const auto leaves = [&](const Site& other) {
    return is<Kind::Returning, Kind::Exit>(other) && other.function == guard.returnedFrom;
  };
  const auto comesBack = [&](const Site& other) {
    return other.kind == Kind::Return && mayCall(other, guard.returnedFrom);
  };
  Sites found = near(guard, leaves);
  if (!found.empty()) return candidatesAt(found);
  found = near(guard, comesBack);
  if (found.empty()) {
    const auto begins = [&](const Site& other) {
      return other.kind == Kind::Entry && other.function == guard.returnedFrom;
    };
    return near(guard, begins).empty() ? Candidates() : candidatesAt(all(leaves));
  }
  // In `x = f();` the return includes the assignment, of which an assumption speaks.
  for (SiteId& id : found)
    if (hasAssumption && site(id + 1).kind == Kind::Done && site(id + 1).span.contains(site(id).span.begin))
      ++id;
  return candidatesAt(found);
}

/// Whether a statement is a call to a function with no code here, such as `__VERIFIER_assume`.
bool Locator::onlyCallsOut(SiteId statement) const {
  const Site& last = site(statement - 1);
  return last.kind == Kind::Return && last.span == site(statement).span && !last.callee.empty() &&
         entryOf(last.callee) == noSite;
}

Locator::Candidates Locator::operations(const Guard& guard, std::span<const Shape* const> shapes) const {
  const Sites sites = near(guard, [&](const Site& other) {
    if (other.kind == Kind::Call)
      return shapes.empty() && (other.callee.empty() || outline_.functions.contains(other.callee));
    return !is<Kind::Start, Kind::Return, Kind::LoopHead, Kind::Case>(other);
  });
  // An assumption holds after the whole of a statement, and need not part of the way through it, unless the
  // statement changes no variable.
  const auto wholeOf = [&](const Site& part) {
    return llvm::find_if(sites, [&](SiteId id) {
      return part.kind == Kind::Branch && is<Kind::Done, Kind::Returning>(site(id)) &&
             site(id).span.contains(part.span.begin);
    });
  };
  Candidates found;
  for (const SiteId id : sites) {
    const auto whole = wholeOf(site(id));
    if (whole == sites.end())
      found.push_back({id, noSite, site(id).settles});
    else if (shapes.empty() || onlyCallsOut(*whole))
      found.push_back({id});
  }
  if (guard.hasPlace()) addBindings(guard, shapes, found);
  return found;
}

/// An assumption at a call may give the values of the callee's parameters.
void Locator::addBindings(const Guard& guard, std::span<const Shape* const> shapes, Candidates& found) const {
  if (shapes.empty()) return;
  // So may one at a condition that opens the function, which then stays for a control edge.
  for (const SiteId start : near(guard, is<Kind::Start>))
    if (start != 0 && site(start - 1).kind == Kind::Entry && site(start + 1).kind == Kind::Start &&
        site(start + 2).kind == Kind::Branch && takesAny(site(start).function, shapes))
      found.push_back({start - 1});
  for (const SiteId call : near(guard, is<Kind::Call>))
    for (const auto& [function, entry] : entries_)
      if (mayCall(site(call), function) && takesAny(function, shapes)) found.push_back({entry, call});
}

} // namespace summbv::witness
