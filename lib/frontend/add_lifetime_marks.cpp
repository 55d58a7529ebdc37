// The half of lifetime_marks.h that changes the syntax tree.
#include "frontend/lifetime_marks.h"
#include "frontend/scope_tree.h"
#include "frontend/supplier.h"
#include "frontend/syntax.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>

namespace summbv::frontend {
namespace {

class MarkWriter {
public:
  MarkWriter(clang::FunctionDecl& function, LifetimeMarks& marks, bool pointersInMemory)
      : function_(function), context_(function.getASTContext()), marks_(marks), tree_(function),
        pointersInMemory_(pointersInMemory) {}

  void run() {
    // Built in the caller's memory, it would outlive the call.
    for (clang::VarDecl* variable : tree_.exposed)
      if (variable->isNRVOVariable()) variable->setNRVOVariable(false);
    for (Scope& scope : tree_.scopes)
      if (scope.isIrregular) markObjects(scope);
    for (const auto& [statement, scope] : tree_.declarations) markDeclarations(*statement, *scope);
    for (const ScopeTree::Goto& jump : tree_.gotos) markGoto(jump);
    if (tree_.hasComputedGoto()) markLabels();
    for (const Scope& scope : tree_.scopes) beginBefore(scope.place, scope.entered.getArrayRef());
    // Where two share a place, the inner one is wrapped first.
    for (const Scope& scope : llvm::reverse(llvm::drop_begin(tree_.scopes))) markScope(scope);
    protectParameters();
  }

private:
  using Kind = LifetimeMark::Kind;
  using Scope = ScopeTree::Scope;

  void markObjects(const Scope& scope) {
    for (clang::VarDecl* variable : scope.variables) {
      const MarkId id = add({Kind::Variable,
                             {},
                             variable->hasAttr<clang::NoDebugAttr>() ? "" : variable->getName().str(),
                             context_.getSourceManager().getPresumedLineNumber(variable->getLocation())});
      variable->setDeclName(nameOf(id));
      variable->setNRVOVariable(false);
      variables_[variable] = id;
      objects_[&scope].push_back(id);
    }
    for (const ScopeTree::Place place : scope.literals) objects_[&scope].push_back(markLiteral(place));
  }

  MarkId markLiteral(ScopeTree::Place place) {
    auto* pointer = llvm::cast<clang::Expr>(*place);
    const clang::SourceLocation where = pointer->getBeginLoc();
    const MarkId id = add({Kind::Literal});
    clang::Expr* marked = call(id, where, pointer);
    if (const clang::Expr* object = objectPointedInto(*pointer);
        llvm::isa<clang::CompoundLiteralExpr>(object) && object->getType().isConstant(context_))
      marked = clang::BinaryOperator::Create(
          context_, call(add({Kind::Redeclare, {id}}), where), call(add({Kind::Protect}), where, marked),
          clang::BO_Comma, context_.VoidPtrTy, clang::VK_PRValue, clang::OK_Ordinary, where, {});
    *place = converted(context_, marked, pointer->getType(), clang::CK_BitCast);
    return id;
  }

  /// A variable is unset each time its declaration is reached, unless that gives it a value.
  void markDeclarations(clang::DeclStmt& statement, const Scope& scope) {
    llvm::SmallVector<clang::Decl*> group;
    for (clang::Decl* declaration : statement.decls()) {
      auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
      const bool protects = variable && needsProtection(*variable);
      if (scope.isIrregular && variables_.contains(variable) && mayBeInMemory(*variable) &&
          (protects || !variable->hasInit()))
        group.push_back(
            carrier(call(add({Kind::Redeclare, {variables_[variable]}}), variable->getLocation())));
      group.push_back(declaration);
      if (protects) group.push_back(carrier(protection(*variable)));
    }
    if (std::ssize(group) != std::ranges::distance(statement.decls()))
      statement.setDeclGroup(clang::DeclGroupRef::Create(context_, group.data(), group.size()));
  }

  void markGoto(const ScopeTree::Goto& jump) {
    llvm::SmallSetVector<Scope*, 4> entered;
    const auto enter = [&](Scope* scope) {
      for (; !scope->contains(jump.from); scope = scope->parent) entered.insert(scope);
    };
    if (Scope* target = tree_.labels.lookup(jump.label)) enter(target);
    if (!jump.label)
      for (const auto& [label, target] : tree_.labels) enter(target);
    beginBefore(jump.place, entered.getArrayRef());
  }

  /// A computed `goto` runs no clean-up, so what it leaves ends where it arrives.
  void markLabels() {
    for (const auto& [label, target] : tree_.labels) {
      LifetimeMark mark{Kind::End};
      for (const Scope& scope : tree_.scopes)
        if (objects_.contains(&scope) && !scope.contains(target))
          llvm::append_range(mark.objects, objects_[&scope]);
      label->setDeclName(nameOf(add(std::move(mark))));
    }
  }

  /// Where a jump may have several targets, objects begin that no code can reach. That does no harm.
  void beginBefore(ScopeTree::Place jump, llvm::ArrayRef<Scope*> entered) {
    LifetimeMark mark{Kind::Begin};
    for (const Scope* scope : entered) llvm::append_range(mark.objects, objects_.lookup(scope));
    if (!mark.objects.empty()) wrap(jump, call(add(std::move(mark)), (*jump)->getBeginLoc()));
  }

  /// Clang runs a variable's clean-up on every way out of its scope, after those of later variables.
  void markScope(const Scope& scope) {
    if (!objects_.contains(&scope)) return;
    clang::VarDecl* first =
        carrier(call(add({Kind::Begin, objects_[&scope]}), (*scope.place)->getBeginLoc()));
    if (!scope.literals.empty() ||
        llvm::any_of(scope.variables, [&](clang::VarDecl* variable) { return mayBeInMemory(*variable); }))
      first->addAttr(
          clang::CleanupAttr::CreateImplicit(context_, functionFor(add({Kind::End, objects_[&scope]}))));
    const clang::SourceLocation where = first->getLocation();
    clang::Stmt* start = new (context_) clang::DeclStmt(clang::DeclGroupRef(first), where, where);
    // A declaration that Clang takes to be unreachable gets no clean-up.
    if (scope.hasEntry) {
      auto* label = clang::LabelDecl::Create(context_, &function_, where, &context_.Idents.get(carrierName));
      start = new (context_) clang::LabelStmt(where, label, start);
      label->setStmt(llvm::cast<clang::LabelStmt>(start));
    }
    wrap(scope.place, start);
  }

  void protectParameters() {
    llvm::SmallVector<clang::Stmt*> statements;
    for (clang::ParmVarDecl* parameter : function_.parameters())
      if (needsProtection(*parameter)) statements.push_back(protection(*parameter));
    if (statements.empty()) return;
    clang::Stmt* body = function_.getBody();
    llvm::append_range(statements, body->children());
    function_.setBody(
        clang::CompoundStmt::Create(context_, statements, {}, body->getBeginLoc(), body->getEndLoc()));
  }

  bool mayBeInMemory(clang::VarDecl& variable) const {
    const clang::QualType type = variable.getType();
    return pointersInMemory_ || !type->isScalarType() || type->isAnyComplexType() ||
           tree_.exposed.contains(&variable) || variable.hasAttr<clang::CleanupAttr>();
  }

  /// Only through a pointer can a constant be written.
  bool needsProtection(clang::VarDecl& variable) const {
    return tree_.exposed.contains(&variable) && variable.getType().isConstant(context_);
  }

  clang::Expr* protection(clang::VarDecl& variable) {
    const clang::SourceLocation where = variable.getLocation();
    auto* reference = clang::DeclRefExpr::Create(context_, {}, {}, &variable, false, where,
                                                 variable.getType(), clang::VK_LValue);
    return call(add({Kind::Protect}), where,
                clang::UnaryOperator::Create(context_, reference, clang::UO_AddrOf,
                                             context_.getPointerType(variable.getType()), clang::VK_PRValue,
                                             clang::OK_Ordinary, where, false, {}));
  }

  /// `{ first; statement }`, which for an expression keeps its value.
  void wrap(ScopeTree::Place place, clang::Stmt* first) const {
    const clang::SourceRange range = (*place)->getSourceRange();
    auto* block =
        clang::CompoundStmt::Create(context_, {first, *place}, {}, range.getBegin(), range.getEnd());
    if (const auto* value = llvm::dyn_cast<clang::Expr>(*place))
      *place = new (context_) clang::StmtExpr(block, value->getType(), range.getBegin(), range.getEnd(), 0);
    else
      *place = block;
  }

  /// A variable with this initialiser, which can stand wherever a declarator can.
  clang::VarDecl* carrier(clang::Expr* value) const {
    auto* variable =
        clang::VarDecl::Create(context_, &function_, value->getBeginLoc(), value->getBeginLoc(),
                               &context_.Idents.get(carrierName), value->getType(), nullptr, clang::SC_None);
    variable->setInit(value);
    variable->setIsUsed();
    variable->addAttr(clang::NoDebugAttr::CreateImplicit(context_));
    return variable;
  }

  clang::Expr* call(MarkId id, clang::SourceLocation where, clang::Expr* pointer = nullptr) const {
    clang::Expr* argument = pointer ? converted(context_, pointer, context_.VoidPtrTy, clang::CK_BitCast)
                                    : new (context_) clang::ImplicitValueInitExpr(context_.VoidPtrTy);
    return clang::CallExpr::Create(context_, calleeFor(functionFor(id), where), {argument},
                                   context_.VoidPtrTy, clang::VK_PRValue, where, {});
  }

  clang::FunctionDecl* functionFor(MarkId id) const {
    return declareFunction(context_, nameOf(id)->getName(),
                           context_.getFunctionType(context_.VoidPtrTy, {context_.VoidPtrTy}, {}));
  }

  clang::IdentifierInfo* nameOf(MarkId id) const {
    return &context_.Idents.get(markPrefix.str() + std::to_string(id));
  }

  MarkId add(LifetimeMark mark) {
    marks_.push_back(std::move(mark));
    return marks_.size() - 1;
  }

  clang::FunctionDecl& function_;
  clang::ASTContext& context_;
  LifetimeMarks& marks_;
  ScopeTree tree_;
  bool pointersInMemory_;
  llvm::DenseMap<const clang::VarDecl*, MarkId> variables_;
  /// Only for the irregular scopes that have any.
  llvm::DenseMap<const Scope*, std::vector<MarkId>> objects_;
};

} // namespace

void addLifetimeMarks(clang::FunctionDecl& function, LifetimeMarks& marks, bool pointersInMemory) {
  MarkWriter(function, marks, pointersInMemory).run();
}

} // namespace summbv::frontend
