// Compiles a file to which expressions were added, once they are known to be harmless.
#include "frontend/c_compiler.h"
#include "frontend/outline.h"
#include "frontend/translation.h"

#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>

namespace summbv::frontend {
namespace {

class Inspector {
public:
  Inspector(const Translation& translation, std::span<const Span> expressions, std::string_view pureCalls)
      : translation_(translation), sources_(translation.context().getSourceManager()),
        expressions_(expressions), pureCalls_(pureCalls) {}

  std::vector<Objection> run() {
    for (const Error& error : translation_.errors()) blame(error);
    for (const clang::Decl* declaration : translation_.declarations().topLevel)
      if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
        if (function->doesThisDeclarationHaveABody()) inspect(*function->getBody());
    return std::move(objections_);
  }

private:
  /// Nothing is said of the file's own text.
  void object(clang::SourceLocation where, Objection::Kind kind, std::string message) {
    const auto [file, offset] = sources_.getDecomposedExpansionLoc(where);
    if (file != sources_.getMainFileID()) return;
    const auto found = std::ranges::lower_bound(expressions_, offset, {}, &Span::end);
    if (found != expressions_.end() && found->begin <= offset)
      objections_.push_back(
          {kind, static_cast<std::size_t>(found - expressions_.begin()), std::move(message)});
  }

  void blame(const Error& error) {
    if (error.where().line == 0) return;
    const bool isUndeclared = std::string_view(error.what()).starts_with("use of undeclared identifier");
    object(sources_.translateLineCol(sources_.getMainFileID(), error.where().line, error.where().column),
           isUndeclared ? Objection::Kind::Undeclared : Objection::Kind::Invalid, error.what());
  }

  bool isPure(const clang::CallExpr& call) const {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (!callee) return false;
    const unsigned builtin = callee->getBuiltinID();
    return callee->getName().starts_with(pureCalls_) ||
           (builtin != 0 && translation_.context().BuiltinInfo.isConst(builtin));
  }

  /// Null if it has none of its own.
  const char* effectOf(const clang::Stmt& node) const {
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&node))
      return isPure(*call) ? nullptr : "it calls a function";
    const auto* binary = llvm::dyn_cast<clang::BinaryOperator>(&node);
    const auto* unary = llvm::dyn_cast<clang::UnaryOperator>(&node);
    if ((binary && binary->isAssignmentOp()) || (unary && unary->isIncrementDecrementOp()) ||
        llvm::isa<clang::VAArgExpr, clang::AtomicExpr>(node))
      return "it changes a variable";
    return llvm::isa<clang::StmtExpr>(node) ? "it holds statements" : nullptr;
  }

  /// Where objects lie is not C's to say, so only null can be written as a number.
  bool namesAddress(const clang::Stmt& node) const {
    const auto* cast = llvm::dyn_cast<clang::CastExpr>(&node);
    if (!cast || cast->getCastKind() != clang::CK_IntegralToPointer) return false;
    return llvm::isa<clang::CallExpr>(cast->getSubExpr()->IgnoreParenCasts());
  }

  /// A macro may make a string of an argument to which text was added.
  void checkStrings(const clang::Stmt& node) const {
    const auto* call = llvm::dyn_cast<clang::CallExpr>(&node);
    const clang::FunctionDecl* callee = call ? call->getDirectCallee() : nullptr;
    // The message of a failed `assert` changes nothing.
    if (llvm::isa<clang::ImplicitCastExpr, clang::ParenExpr>(node) ||
        (callee && callee->isNoReturn() && !callee->hasBody()))
      return;
    for (const clang::Stmt* part : node.children()) {
      const auto* value = llvm::dyn_cast_or_null<clang::Expr>(part);
      const auto* text = value ? llvm::dyn_cast<clang::StringLiteral>(value->IgnoreParenImpCasts()) : nullptr;
      if (!text || !text->getBeginLoc().isMacroID() || !text->getBytes().contains("__summbv_")) continue;
      const clang::PresumedLoc place = sources_.getPresumedLoc(text->getBeginLoc());
      throw Error("a macro makes a string of its argument, which cannot be observed without changing that",
                  {place.getFilename(), place.getLine()});
    }
  }

  void inspect(const clang::Stmt& body) {
    llvm::SmallVector<const clang::Stmt*, 32> pending{&body};
    while (!pending.empty()) {
      const clang::Stmt* node = pending.pop_back_val();
      if (!node) continue;
      if (const char* effect = effectOf(*node))
        object(node->getBeginLoc(), Objection::Kind::SideEffect, effect);
      if (namesAddress(*node))
        object(node->getBeginLoc(), Objection::Kind::Invalid, "it gives an address as a number");
      checkStrings(*node);
      llvm::append_range(pending, node->children());
    }
  }

  const Translation& translation_;
  const clang::SourceManager& sources_;
  std::span<const Span> expressions_;
  std::string_view pureCalls_;
  std::vector<Objection> objections_;
};

} // namespace

std::variant<UnitRef, std::vector<Objection>> compileObserved(Source source, const Settings& settings,
                                                              std::span<const Span> expressions,
                                                              std::string_view pureCalls) {
  Origin origin{.path = source.name, .settings = settings, .source = std::move(source)};
  std::variant<UnitRef, std::vector<Objection>> result;
  parseC(origin, [&](Translation& translation) {
    if (auto objections = Inspector(translation, expressions, pureCalls).run(); !objections.empty())
      result = std::move(objections);
    else
      result = generateUnit(translation, std::move(origin));
  });
  return result;
}

} // namespace summbv::frontend
