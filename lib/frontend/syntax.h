// Makes the pieces of syntax that are added to a tree after Clang has checked it.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

namespace summbv::frontend {

inline clang::Expr* converted(clang::ASTContext& context, clang::Expr* value, clang::QualType type,
                              clang::CastKind kind) {
  return clang::ImplicitCastExpr::Create(context, type, kind, value, nullptr, clang::VK_PRValue, {});
}

inline clang::Expr* calleeFor(clang::FunctionDecl* function, clang::SourceLocation where) {
  clang::ASTContext& context = function->getASTContext();
  const clang::QualType type = function->getType();
  auto* reference =
      clang::DeclRefExpr::Create(context, {}, {}, function, false, where, type, clang::VK_PRValue);
  return converted(context, reference, context.getPointerType(type), clang::CK_FunctionToPointerDecay);
}

} // namespace summbv::frontend
