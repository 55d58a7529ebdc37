// The blocks of one function as C has them, with the objects in each and the jumps between them.
#pragma once

#include <clang/AST/Stmt.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>

#include <deque>

namespace summbv::frontend {

struct ScopeTree {
  /// Where a statement hangs in the syntax tree, so that it can be wrapped.
  using Place = clang::Stmt**;

  struct Scope {
    /// Both are null for the function's body.
    Scope* parent = nullptr;
    Place place = nullptr;
    /// Clang's lifetime markers for its objects are missing or wrong.
    bool isIrregular = false;
    /// A label or a `case` leads into it.
    bool hasEntry = false;
    bool isSwitch = false;
    /// Those of a fixed size.
    std::vector<clang::VarDecl*> variables;
    /// Pointers into compound literals, and into structures that calls return.
    llvm::SmallSetVector<Place, 2> literals;
    /// For a `switch`, the scopes that its cases are in.
    llvm::SmallSetVector<Scope*, 2> entered;

    bool contains(const Scope* other) const {
      while (other && other != this) other = other->parent;
      return other != nullptr;
    }
  };

  struct Goto {
    Place place;
    Scope* from;
    /// Null for a computed one.
    clang::LabelDecl* label;
  };

  explicit ScopeTree(clang::FunctionDecl& function);

  bool hasComputedGoto() const {
    return llvm::any_of(gotos, [](const Goto& jump) { return !jump.label; });
  }

  /// Each comes after its parent.
  std::deque<Scope> scopes;
  std::vector<Goto> gotos;
  llvm::MapVector<clang::LabelDecl*, Scope*> labels;
  std::vector<std::pair<clang::DeclStmt*, Scope*>> declarations;
  /// The variables that a pointer is made to.
  llvm::SmallSetVector<clang::VarDecl*, 8> exposed;
};

/// The object that `&` or the decay of an array makes a pointer into. Null for any other statement.
clang::Expr* objectPointedInto(clang::Stmt& statement);

} // namespace summbv::frontend
