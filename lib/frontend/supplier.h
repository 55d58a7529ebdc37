// Declares the names that a file uses without declaring them: the reflection API, libc's functions, and the
// types of another file. Clang asks only after its own lookup has failed, and the answers enter no scope, so
// they never clash with the file's own declarations.
#pragma once

#include "frontend/translation.h"
#include "program/reflection.h"

#include <clang/Sema/ExternalSemaSource.h>

namespace clang {
class ASTImporter;
}

namespace summbv::frontend {

class Supplier : public clang::ExternalSemaSource {
public:
  Supplier(clang::ASTContext& context, const Settings& settings, const Hints& hints);
  ~Supplier() override;

  bool LookupUnqualified(clang::LookupResult& result, clang::Scope* scope) override;

  /// Supplied functions that the finished translation defines in its own way.
  std::set<std::string> contradictedFunctions(const Translation& finished) const;
  /// `NAME=VALUE` for those of the names that are constants of the reflection API.
  std::set<std::string> macrosFor(const std::set<std::string>& names) const;

private:
  clang::NamedDecl* supply(llvm::StringRef name);
  clang::NamedDecl* supplyReflection(llvm::StringRef name);
  clang::NamedDecl* importTag(llvm::StringRef name);
  clang::NamedDecl* importTypeOrEnumerator(llvm::StringRef name);
  clang::NamedDecl* importOwnFunction(llvm::StringRef name);
  clang::NamedDecl* importFromDonor(clang::NamedDecl& declaration);
  std::optional<unsigned> constantValue(llvm::StringRef name) const;

  clang::ASTContext& context_;
  const Settings& settings_;
  const Hints& hints_;
  llvm::StringMap<clang::NamedDecl*> supplied_;
  std::unique_ptr<clang::ASTImporter> fromDonor_;
  std::unique_ptr<clang::ASTImporter> fromEarlier_;
};

/// An external function that is in no scope.
clang::FunctionDecl* declareFunction(clang::ASTContext& context, llvm::StringRef name, clang::QualType type);

/// As `program::findReflectionFunction`, for a name that the file has not declared.
const program::ReflectionFunction* findUndeclaredReflectionFunction(llvm::StringRef name);

} // namespace summbv::frontend
