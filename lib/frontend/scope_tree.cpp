#include "frontend/scope_tree.h"

#include "frontend/outline.h"

#include <clang/AST/Expr.h>

namespace summbv::frontend {
namespace {

bool isSubstatement(const clang::Stmt& parent, const clang::Stmt* child) {
  if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&parent)) return child != choice->getCond();
  if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&parent)) return child == choice->getBody();
  if (const auto* loop = llvm::dyn_cast<clang::WhileStmt>(&parent)) return child == loop->getBody();
  if (const auto* loop = llvm::dyn_cast<clang::DoStmt>(&parent)) return child == loop->getBody();
  const auto* loop = llvm::dyn_cast<clang::ForStmt>(&parent);
  return loop && child == loop->getBody();
}

/// `({ T result = host; probe; result; })` and `if (probe, 0); else host` are how a host is observed. Its
/// literals must live as long as they would without them.
bool onlyObserves(const clang::Stmt& statement) {
  if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&statement)) {
    const auto* condition = llvm::dyn_cast<clang::BinaryOperator>(choice->getCond());
    return condition && condition->isCommaOp() && llvm::isa<clang::IntegerLiteral>(condition->getRHS()) &&
           llvm::isa<clang::NullStmt>(choice->getThen());
  }
  const auto* block = llvm::dyn_cast<clang::StmtExpr>(&statement);
  const auto* first =
      block ? llvm::dyn_cast_or_null<clang::DeclStmt>(block->getSubStmt()->body_front()) : nullptr;
  const auto* holder = first ? llvm::dyn_cast<clang::VarDecl>(*first->decl_begin()) : nullptr;
  return holder && holder->getName() == llvm::StringRef(resultName);
}

class ScopeFinder {
public:
  using Scope = ScopeTree::Scope;
  using Place = ScopeTree::Place;

  explicit ScopeFinder(ScopeTree& tree) : tree_(tree) {}

  void run(clang::Stmt& body) {
    Scope& outermost = tree_.scopes.emplace_back();
    queueChildren(body, {nullptr, &outermost, &outermost});
    while (!pending_.empty()) visit(pending_.pop_back_val());
    const bool hasComputedGoto = tree_.hasComputedGoto();
    for (Scope& scope : tree_.scopes) {
      scope.isIrregular |= hasComputedGoto || !scope.literals.empty();
      // Its marks bring a label with them, and a label spoils Clang's markers in all the scopes around it.
      if (scope.hasEntry && !(scope.variables.empty() && scope.literals.empty()))
        for (Scope* outer = &scope; outer; outer = outer->parent) outer->isIrregular = true;
    }
  }

private:
  struct Item {
    Place place;
    Scope* scope;
    /// The innermost of those that the program itself has.
    Scope* ownScope;
  };

  Item enter(Item item, bool isOwn) {
    item.scope = &tree_.scopes.emplace_back(Scope{item.scope, item.place});
    if (isOwn) item.ownScope = item.scope;
    return item;
  }

  void queueChildren(clang::Stmt& parent, Item item) {
    for (clang::Stmt*& child : parent.children()) {
      // What must stay a constant makes no object.
      if (!child || llvm::isa<clang::ConstantExpr>(child) || staticInitialisers_.contains(child)) continue;
      item.place = &child;
      pending_.push_back(isSubstatement(parent, child) ? enter(item, !onlyObserves(parent)) : item);
    }
  }

  void visit(Item item) {
    clang::Stmt* statement = *item.place;
    if (llvm::isa<clang::CompoundStmt, clang::StmtExpr, clang::IfStmt, clang::SwitchStmt, clang::WhileStmt,
                  clang::DoStmt, clang::ForStmt>(statement)) {
      item = enter(item, !onlyObserves(*statement));
      item.scope->isSwitch = llvm::isa<clang::SwitchStmt>(statement);
      if (auto* block = llvm::dyn_cast<clang::StmtExpr>(statement)) statement = block->getSubStmt();
    } else if (auto* declaration = llvm::dyn_cast<clang::DeclStmt>(statement)) {
      noteVariables(*declaration, *item.scope);
    } else if (clang::Expr* object = objectPointedInto(*statement)) {
      notePointer(*object, item);
    } else {
      noteJump(*statement, item);
    }
    queueChildren(*statement, item);
  }

  void noteVariables(clang::DeclStmt& statement, Scope& scope) {
    tree_.declarations.emplace_back(&statement, &scope);
    for (clang::Decl* declaration : statement.decls()) {
      auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      if (variable && variable->hasGlobalStorage())
        staticInitialisers_.insert(variable->getInit());
      else if (variable && variable->getType()->isConstantSizeType())
        scope.variables.push_back(variable);
    }
  }

  void notePointer(clang::Expr& object, const Item& item) {
    if (auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&object)) {
      auto* variable = llvm::dyn_cast<clang::VarDecl>(reference->getDecl());
      if (variable && variable->hasLocalStorage()) tree_.exposed.insert(variable);
    } else if (llvm::isa<clang::CompoundLiteralExpr, clang::CallExpr>(object)) {
      item.ownScope->literals.insert(item.place);
    }
  }

  void noteJump(clang::Stmt& statement, const Item& item) {
    if (auto* jump = llvm::dyn_cast<clang::GotoStmt>(&statement)) {
      tree_.gotos.push_back({item.place, item.scope, jump->getLabel()});
    } else if (llvm::isa<clang::IndirectGotoStmt>(statement)) {
      tree_.gotos.push_back({item.place, item.scope, nullptr});
    } else if (auto* label = llvm::dyn_cast<clang::LabelStmt>(&statement)) {
      tree_.labels[label->getDecl()] = item.scope;
      for (Scope* scope = item.scope; scope; scope = scope->parent) scope->hasEntry = true;
    } else if (llvm::isa<clang::SwitchCase>(statement)) {
      Scope* choice = item.scope;
      while (!choice->isSwitch) choice = choice->parent;
      for (Scope* scope = item.scope; scope != choice; scope = scope->parent) {
        scope->hasEntry = true;
        choice->entered.insert(scope);
      }
    }
  }

  ScopeTree& tree_;
  llvm::SmallVector<Item, 32> pending_;
  llvm::SmallPtrSet<const clang::Stmt*, 4> staticInitialisers_;
};

} // namespace

ScopeTree::ScopeTree(clang::FunctionDecl& function) { ScopeFinder(*this).run(*function.getBody()); }

clang::Expr* objectPointedInto(clang::Stmt& statement) {
  const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&statement);
  const auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(&statement);
  if (unary ? unary->getOpcode() != clang::UO_AddrOf
            : !cast || cast->getCastKind() != clang::CK_ArrayToPointerDecay)
    return nullptr;
  for (clang::Stmt* whole = &statement;;) {
    clang::Expr* object = llvm::cast<clang::Expr>(*whole->child_begin())->IgnoreParens();
    const auto* member = llvm::dyn_cast<clang::MemberExpr>(object);
    const auto* half = llvm::dyn_cast<clang::UnaryOperator>(object);
    const bool isPart =
        (member && !member->isArrow()) || llvm::isa<clang::MaterializeTemporaryExpr>(object) ||
        (half && (half->getOpcode() == clang::UO_Real || half->getOpcode() == clang::UO_Imag));
    if (!isPart) return object;
    whole = object;
  }
}

} // namespace summbv::frontend
