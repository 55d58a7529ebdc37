#include "frontend/symbol_search.h"

namespace summbv::frontend {
namespace {

Binding bindTo(Unit& unit, llvm::GlobalObject& object) {
  return {
      .unit = &unit, .object = &object, .isDefined = true, .isFunction = llvm::isa<llvm::Function>(object)};
}

} // namespace

bool isAnonymous(const llvm::GlobalValue& value) {
  return value.hasPrivateLinkage() || !value.hasName() ||
         (value.hasLocalLinkage() && value.getName().starts_with('.'));
}

std::optional<Binding> SymbolSearch::bind(Unit& from, const llvm::GlobalValue& value) const {
  auto* object = const_cast<llvm::GlobalObject*>(value.getAliaseeObject());
  bool isVariable =
      llvm::isa_and_nonnull<llvm::GlobalVariable>(object) && !llvm::isa<llvm::GlobalIFunc>(value);
  if (isAnonymous(value) && llvm::isa<llvm::Function, llvm::GlobalVariable>(value) && !value.isDeclaration())
    return bindTo(from, *object);

  Binding binding = bindName(from, symbolName(value), !isVariable);
  if (binding.isDefined) return binding;
  if (value.hasExternalWeakLinkage() && !isBuiltIn(binding.name)) return std::nullopt;
  binding.object = object;
  return binding;
}

Binding SymbolSearch::bindName(Unit& from, llvm::StringRef name, bool isFunction) const {
  if (const UnitRef& base = from.origin().base; base && base->find(name)) {
    Binding binding = bindName(*base, name, isFunction);
    if (binding.isDefined) return binding;
  }
  if (const Definition* own = from.find(name)) {
    bool givesWay = own->isWeak || (isFunction && isStub(from, name));
    bool isPrivate = !own->isExported && !llvm::is_contained(linkage_.errorFunctions, name);
    if (from.isModel() || isPrivate || !givesWay) return bindTo(from, *own->object);
  }
  return findExported(&from, name, isFunction, /*withModels=*/true)
      .value_or(Binding{.unit = &from, .isFunction = isFunction, .name = name.str()});
}

std::optional<Binding> SymbolSearch::findExported(const Unit* from, llvm::StringRef name, bool isFunction,
                                                  bool withModels) const {
  std::optional<Binding> weak;
  for (const auto& [unit, hidden] : linkage_.units) {
    // A weak definition of the user's still comes before a model.
    if (unit->isModel() && (weak || !withModels)) continue;
    if (isFunction && (isStub(*unit, name) || (unit.get() != from && llvm::is_contained(hidden, name))))
      continue;
    // What a unit repeats of its base is no definition of its own.
    if (unit->origin().base && unit->origin().base->find(name)) continue;
    const Definition* definition = unit->find(name);
    if (!definition || !definition->isExported) continue;
    if (!isFunction && llvm::isa<llvm::Function>(definition->object)) continue;
    if (!definition->isWeak) return bindTo(*unit, *definition->object);
    if (!weak) weak = bindTo(*unit, *definition->object);
  }
  return weak;
}

std::optional<Binding> SymbolSearch::findFunction(llvm::StringRef name) const {
  for (const LinkedUnit& linked : linkage_.units) {
    Unit& unit = *linked.unit;
    bool wouldBeStub = isStub(unit, name);
    if (wouldBeStub && unit.isModel()) continue;
    const Definition* definition = unit.find(name);
    if (definition && llvm::isa<llvm::Function>(definition->object) &&
        !(wouldBeStub && definition->isExported))
      return bindTo(unit, *definition->object);
  }
  return std::nullopt;
}

std::optional<Binding> SymbolSearch::findVariable(llvm::StringRef name) const {
  return findExported(nullptr, name, /*isFunction=*/false, /*withModels=*/false);
}

bool SymbolSearch::isStub(const Unit& unit, llvm::StringRef name) const {
  return isBuiltIn(name) && !(name == linkage_.entry && &unit == linkage_.units.front().unit.get());
}

} // namespace summbv::frontend
