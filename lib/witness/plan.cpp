#include "witness/plan.h"

namespace summbv::witness {

Plan::Plan(const Automaton& automaton, const Assumptions& assumptions, const frontend::Outline& outline,
           const Lines& lines, const std::string& program, IsStub isStub, bool isReachability)
    : automaton(automaton), assumptions(assumptions), outline(outline),
      locator_(outline, lines, automaton, std::move(isStub)), program_(baseName(program)),
      isReachability_(isReachability) {
  for (EdgeId id = 0; id < automaton.edges.size(); ++id) {
    const Edge& edge = automaton.edges[id];
    Key key{edge.guard, automaton.nodes[edge.target].kind, {}};
    for (const Conjunct& conjunct : assumptions.of(id)) std::get<2>(key).push_back(conjunct.shape);
    const auto [known, isNew] = patterns_.try_emplace(std::move(key));
    if (isNew) known->second = place(id, known->first);
    patternOf_.push_back(&known->second);
  }
}

/// The program may have been renamed since the witness was made for it.
bool Plan::isProgram(std::string_view file) const {
  const std::string_view name = baseName(file);
  return name.empty() || name == program_ || name == "<command-line>" ||
         (automaton.programs.size() == 1 && name == baseName(automaton.programs.begin()->first));
}

Pattern Plan::place(EdgeId edge, const Key& key) {
  const auto& [guard, target, shapeIds] = key;
  Pattern pattern{.guard = guard};
  if (!isProgram(guard->file)) {
    pattern.isSkipped = guard->type == Guard::Type::Operation && guard->file.starts_with("<built");
    return pattern;
  }
  std::vector<const Shape*> shapes;
  shapes.reserve(shapeIds.size());
  for (const ShapeId id : shapeIds) shapes.push_back(&assumptions.shape(id));
  for (const Candidate& candidate : locator_.candidates(*guard, shapes))
    pattern.placements.push_back(prepare(candidate, edge));
  pattern.isSkipped = pattern.placements.empty() && locator_.isInStub(*guard);

  const bool usesResult = llvm::any_of(shapes, [](const Shape* shape) { return shape->usesResult; });
  if ((target != Node::Kind::Violation && target != Node::Kind::PastTarget) || usesResult) return pattern;
  for (const SiteId start : locator_.statements(*guard)) {
    if (shapes.empty()) pattern.violating.push_back(outline.sites[start].span);
    // An assignment is no call of the error function, and its assumption may make sense only afterwards.
    else if (!isReachability_ || !outline.sites[start].assigns)
      pattern.placements.emplace_back(prepare({start}, edge)).isAnticipation = true;
  }
  return pattern;
}

Placement Plan::prepare(const Candidate& candidate, EdgeId edge) {
  Placement placement{candidate};
  const Guard& guard = *automaton.edges[edge].guard;
  for (const Conjunct& conjunct : assumptions.of(edge)) {
    const std::string* name =
        outOfScope(assumptions.shape(conjunct.shape), guard, outline.sites[candidate.site]);
    const auto [known, isNew] = checkIds_.try_emplace({candidate.site, conjunct.shape, name}, checks_.size());
    placement.checks.push_back(known->second);
    if (!isNew) continue;
    checks_.push_back({candidate.site, conjunct.shape, edge, std::nullopt});
    if (name)
      object(known->second, {.message = "'" + *name + "' of '" + guard.scope + "' is not visible there"});
  }
  return placement;
}

/// A variable of the guard's scope, if that is another function than the site's.
const std::string* Plan::outOfScope(const Shape& shape, const Guard& guard, const Site& site) const {
  const auto scope = outline.functions.find(guard.scope);
  if (scope == outline.functions.end() || guard.scope == site.function) return nullptr;
  for (const std::string& name : shape.names) {
    // Producers give the values of parameters in the caller's scope.
    const bool isParameter = site.kind == Site::Kind::Entry &&
                             llvm::is_contained(outline.functions.at(site.function).parameters, name);
    if (!isParameter && llvm::is_contained(scope->second.locals, name)) return &name;
  }
  return nullptr;
}

std::map<SiteId, std::vector<CheckId>> Plan::observations() const {
  std::map<SiteId, std::vector<CheckId>> observed;
  for (const Pattern& pattern : llvm::make_second_range(patterns_)) {
    for (const Placement& placement : pattern.placements) {
      observed[placement.site];
      if (placement.call == noSite) continue;
      observed[placement.call];
      // Its return tells that the call led elsewhere.
      if (outline.sites[placement.call].callee.empty()) observed[placement.call + 1];
    }
  }
  for (CheckId id = 0; id < checks_.size(); ++id)
    if (!checks_[id].objection) observed[checks_[id].site].push_back(id);
  return observed;
}

bool Plan::comesLater(const Placement& later, const Placement& placement) const {
  const auto idOf = [](const Placement& some) { return some.call != noSite ? some.call : some.site; };
  const Site& first = outline.sites[idOf(placement)];
  const Site& second = outline.sites[idOf(later)];
  if (later.isAnticipation || idOf(later) <= idOf(placement) || first.function != second.function)
    return false;
  if (first.kind != Site::Kind::Branch || first.condition != second.condition) return true;
  return (placement.outcomes[0] && !first.settles[0]) || (placement.outcomes[1] && !first.settles[1]);
}

void Plan::settle() {
  const auto isInDoubt = [&](const Placement& placement) {
    return llvm::any_of(placement.checks, [&](CheckId id) { return checks_[id].objection.has_value(); });
  };
  for (Pattern& pattern : llvm::make_second_range(patterns_)) {
    std::vector<Placement>& placements = pattern.placements;
    if (llvm::any_of(placements,
                     [&](const Placement& some) { return !some.isAnticipation && !isInDoubt(some); }))
      std::erase_if(placements, isInDoubt);
    const Guard& guard = *pattern.guard;
    const bool isAmbiguous = guard.type == Guard::Type::Operation && guard.hasPlace();
    for (Placement& placement : placements)
      placement.mayWait = guard.type == Guard::Type::Target ||
                          (isAmbiguous && llvm::any_of(placements, [&](const Placement& other) {
                             return comesLater(other, placement);
                           }));
  }
}

} // namespace summbv::witness
