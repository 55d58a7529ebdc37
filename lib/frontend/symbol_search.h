// The rules of linking: which definition a name means.
#pragma once

#include "frontend/unit.h"

namespace summbv::frontend {

struct Binding {
  /// The definition and its unit. Without one: the unit that asked, and its declaration of a variable.
  Unit* unit = nullptr;
  llvm::GlobalObject* object = nullptr;
  bool isDefined = false;
  bool isFunction = false;
  /// Only where there is no definition.
  std::string name;
};

class SymbolSearch {
public:
  explicit SymbolSearch(Linkage linkage) : linkage_(std::move(linkage)) {}

  const Linkage& linkage() const { return linkage_; }

  /// What a value of `from` refers to. Nothing for a weak reference that stays undefined.
  std::optional<Binding> bind(Unit& from, const llvm::GlobalValue& value) const;
  Binding bindName(Unit& from, llvm::StringRef name, bool isFunction) const;

  /// As `Program::findFunction` and `Program::findGlobal`.
  std::optional<Binding> findFunction(llvm::StringRef name) const;
  std::optional<Binding> findVariable(llvm::StringRef name) const;

private:
  std::optional<Binding> findExported(const Unit* from, llvm::StringRef name, bool isFunction,
                                      bool withModels) const;
  bool isBuiltIn(llvm::StringRef name) const { return linkage_.isBuiltIn && linkage_.isBuiltIn(name); }
  /// Whether an exported function of this name in this unit would be a stub.
  bool isStub(const Unit& unit, llvm::StringRef name) const;

  Linkage linkage_;
};

/// Whether the compiler made the object up, as it does for a string or a compound literal.
bool isAnonymous(const llvm::GlobalValue& value);

} // namespace summbv::frontend
