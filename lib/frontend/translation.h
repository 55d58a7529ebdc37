// One run of Clang's parser over a source, and the syntax tree that it leaves.
#pragma once

#include "frontend/frontend.h"
#include "frontend/source.h"

#include <clang/AST/ASTContext.h>

#include <set>

namespace llvm {
class LLVMContext;
}
namespace clang {
class CodeGenerator;
}

namespace summbv::frontend {

class Translation;

/// What a second attempt at a source knows in advance.
struct Hints {
  std::unique_ptr<Translation> earlier;
  /// Functions that the first attempt supplied, but that the file defines differently further down.
  std::set<std::string> ownFunctions;
  /// Definitions of the supplied constants that an `#if` needs.
  std::set<std::string> macros;
  /// Another file, whose types this one may use.
  std::unique_ptr<Translation> donor;
};

struct Declarations {
  std::vector<clang::Decl*> topLevel;
  std::vector<clang::VarDecl*> tentative;
  std::vector<const clang::RecordDecl*> packed;
};

class Translation {
public:
  Translation(const Source& source, const Settings& settings, Hints hints);
  ~Translation();

  bool failed() const;
  const std::vector<Error>& errors() const;
  /// With the first error.
  void throwIfFailed() const;
  /// Adds an error. Clang's own frames cannot be unwound, so none is thrown on the spot.
  void reportError(clang::SourceLocation where, const std::string& message);

  const Settings& settings() const;
  clang::ASTContext& context() const;
  const Declarations& declarations() const;
  /// What the file has declared so far, in one of `clang::Decl::IdentifierNamespace`. Null if nothing.
  clang::NamedDecl* findAtFileScope(llvm::StringRef name, unsigned identifierNamespace) const;
  /// The `ownFunctions` and `macros` for a second attempt.
  Hints lessons() const;

  std::unique_ptr<clang::CodeGenerator> makeGenerator(llvm::LLVMContext& llvmContext);

private:
  struct Compiler;
  std::unique_ptr<Compiler> compiler_;
};

} // namespace summbv::frontend
