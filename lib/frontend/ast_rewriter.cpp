#include "frontend/ast_rewriter.h"

#include "frontend/supplier.h"
#include "frontend/syntax.h"
#include "support/count_of.h"

#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace summbv::frontend {
namespace {

/// The argument as it was written, before it was converted or promoted for a parameter.
clang::Expr* withoutConversions(clang::Expr* argument) {
  while (auto* cast = llvm::dyn_cast<clang::ImplicitCastExpr>(argument)) {
    clang::QualType from = cast->getSubExpr()->getType();
    if (!cast->getSubExpr()->isPRValue() || !from->isScalarType()) break;
    argument = cast->getSubExpr();
  }
  return argument;
}

class Rewriter {
public:
  Rewriter(const clang::FunctionDecl& function, Translation& translation, SourceFacts& facts)
      : function_(function), translation_(translation), context_(translation.context()), facts_(facts),
        wordWidth_(context_.getTypeSize(context_.VoidPtrTy)) {}

  void run() {
    llvm::SmallVector<clang::Stmt*, 32> pending{function_.getBody()};
    while (!pending.empty()) {
      clang::Stmt* statement = pending.pop_back_val();
      if (!statement || llvm::isa<clang::ConstantExpr>(statement)) continue;
      if (auto* declarations = llvm::dyn_cast<clang::DeclStmt>(statement))
        noteStaticInitialisers(*declarations);
      if (staticInitialisers_.contains(statement)) continue;
      visit(*statement);
      // In source order, so that the first error is the one reported.
      std::size_t known = pending.size();
      llvm::append_range(pending, statement->children());
      std::reverse(pending.begin() + known, pending.end());
    }
  }

private:
  /// They must stay constants.
  void noteStaticInitialisers(const clang::DeclStmt& declarations) {
    for (const clang::Decl* declaration : declarations.decls())
      if (const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
          variable && variable->hasGlobalStorage())
        staticInitialisers_.insert(variable->getInit());
  }

  void visit(clang::Stmt& statement) {
    if (auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) {
      if (translation_.settings().reflection) rewriteCall(*call);
    } else if (auto* subscript = llvm::dyn_cast<clang::ArraySubscriptExpr>(&statement)) {
      exposeIndex(*subscript);
    } else if (auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&statement)) {
      clang::BinaryOperatorKind kind = operation->getOpcode();
      if (operation->isAdditiveOp() || kind == clang::BO_AddAssign || kind == clang::BO_SubAssign)
        exposeIndex(*operation);
      if (faultsOnConstants(*operation)) operation->setRHS(unfoldable(operation->getRHS()));
    } else if (llvm::isa<clang::BreakStmt, clang::ContinueStmt, clang::GotoStmt, clang::ReturnStmt>(
                   statement)) {
      clang::PresumedLoc place = context_.getSourceManager().getPresumedLoc(statement.getBeginLoc());
      if (place.isValid()) facts_.jumpStatements.insert({place.getLine(), place.getColumn()});
    }
  }

  /// Null unless the built-in runs for this callee.
  const program::ReflectionFunction* reflectionFunctionOf(const clang::FunctionDecl& callee) const {
    llvm::StringRef name = callee.getName();
    const program::ReflectionFunction* reflection = findUndeclaredReflectionFunction(name);
    // A stub does not call itself, so such a function is the one under test.
    if (!reflection || name == function_.getName()) return nullptr;
    const auto* own = llvm::dyn_cast_or_null<clang::FunctionDecl>(
        translation_.findAtFileScope(name, clang::Decl::IDNS_Ordinary));
    if (own && own->isDefined() && (!own->isExternallyVisible() || !program::isReflectionFunction(name)))
      return nullptr;
    return reflection;
  }

  void rewriteCall(clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    const program::ReflectionFunction* reflection = callee ? reflectionFunctionOf(*callee) : nullptr;
    if (!reflection) return;
    std::string name = callee->getName().str();
    if (name == "__assert" && call.getNumArgs() == 3) {
      // This is glibc's function, which reports an assertion that has failed.
      call.shrinkNumArgs(1);
      call.setArg(0, clang::IntegerLiteral::Create(context_, context_.MakeIntValue(0, context_.IntTy),
                                                   context_.IntTy, call.getBeginLoc()));
    }
    unsigned expected = reflection->operandCount;
    if (call.getNumArgs() != expected) {
      // With a prototype of its own, the file means another function, which may be under test.
      if (!callee->hasPrototype())
        translation_.reportError(call.getBeginLoc(), "'" + name + "' takes " + countOf(expected, "operand") +
                                                         ", not " + std::to_string(call.getNumArgs()));
      return;
    }
    for (unsigned i = 0; i < expected; ++i) call.setArg(i, asWord(withoutConversions(call.getArg(i)), name));
    call.setCallee(wordCallee(name, call));
  }

  clang::Expr* wordCallee(llvm::StringRef name, const clang::CallExpr& call) const {
    llvm::SmallVector<clang::QualType> words(call.getNumArgs(), context_.getSizeType());
    clang::QualType type = context_.getFunctionType(call.getType(), words, {});
    return calleeFor(declareFunction(context_, name, type), call.getBeginLoc());
  }

  clang::Expr* asWord(clang::Expr* operand, const std::string& callee) {
    clang::QualType type = operand->getType();
    if (type->isPointerType())
      return converted(context_, operand, context_.getSizeType(), clang::CK_PointerToIntegral);
    if (type->isIntegerType() && fitsWord(*operand))
      return converted(context_, operand, context_.getSizeType(), clang::CK_IntegralCast);
    std::string problem = type->isIntegerType()
                              ? "does not fit a word of " + std::to_string(wordWidth_) + " bits"
                              : "is neither an integer nor a pointer";
    translation_.reportError(operand->getBeginLoc(), "an operand of '" + callee + "' has type '" +
                                                         type.getAsString(context_.getPrintingPolicy()) +
                                                         "', which " + problem);
    return operand;
  }

  bool fitsWord(const clang::Expr& operand) const {
    const clang::FieldDecl* bitField = operand.getSourceBitField();
    unsigned width =
        bitField ? bitField->getBitWidthValue(context_) : context_.getIntWidth(operand.getType());
    if (width <= wordWidth_) return true;
    std::optional<llvm::APSInt> value = constantValue(operand);
    return value && (value->isNegative() ? value->isSignedIntN(wordWidth_) : value->isIntN(wordWidth_));
  }

  /// On x86, Clang cuts an index down to 32 bits and forgets its sign. The decoder looks through the cut,
  /// so an unsigned index is widened first, and a large constant is kept from being folded.
  void exposeIndex(clang::Expr& operation) const {
    auto isPointer = [](const clang::Stmt* operand) {
      return llvm::cast<clang::Expr>(operand)->getType()->isPointerType();
    };
    if (wordWidth_ != 32 || llvm::none_of(operation.children(), isPointer)) return;
    for (clang::Stmt*& operand : operation.children()) {
      auto* index = llvm::cast<clang::Expr>(operand);
      if (!index->getType()->isIntegerType()) continue;
      unsigned width = context_.getIntWidth(index->getType());
      if (width < wordWidth_ || (width == wordWidth_ && index->getType()->isSignedIntegerOrEnumerationType()))
        continue;
      std::optional<llvm::APSInt> value = constantValue(*index);
      if (value && !value->isSignedIntN(wordWidth_)) operand = unfoldable(index);
      if (!value && width == wordWidth_)
        operand = converted(context_, index, context_.LongLongTy, clang::CK_IntegralCast);
    }
  }

  /// Clang folds such a fault away: always for `INT_MIN / -1`, and in conditions and initialisers for the
  /// rest.
  bool faultsOnConstants(const clang::BinaryOperator& operation) const {
    const bool isArithmetic =
        operation.isMultiplicativeOp() || operation.isAdditiveOp() || operation.isShiftOp();
    if (!isArithmetic || !operation.getType()->isIntegerType()) return false;
    const std::optional<llvm::APSInt> right = constantValue(*operation.getRHS());
    const std::optional<llvm::APSInt> left = right ? constantValue(*operation.getLHS()) : std::nullopt;
    if (!left) return false;
    if (operation.isShiftOp() && (right->isNegative() || right->uge(left->getBitWidth()))) return true;
    if (left->isUnsigned()) return false;
    bool overflows = false;
    switch (operation.getOpcode()) {
    case clang::BO_Div:
    case clang::BO_Rem: return right->isAllOnes() && left->isMinSignedValue();
    case clang::BO_Add: std::ignore = left->sadd_ov(*right, overflows); break;
    case clang::BO_Sub: std::ignore = left->ssub_ov(*right, overflows); break;
    case clang::BO_Mul: std::ignore = left->smul_ov(*right, overflows); break;
    case clang::BO_Shl: overflows = left->isNegative() || right->uge(left->countl_zero()); break;
    default: break;
    }
    return overflows && translation_.settings().overflowChecks;
  }

  std::optional<llvm::APSInt> constantValue(const clang::Expr& expression) const {
    clang::Expr::EvalResult result;
    if (!expression.EvaluateAsInt(result, context_)) return std::nullopt;
    return result.Val.getInt();
  }

  /// `(volatile type){value}`, which goes through a variable.
  clang::Expr* unfoldable(clang::Expr* value) const {
    clang::QualType type = value->getType();
    auto* literal = new (context_)
        clang::CompoundLiteralExpr(value->getBeginLoc(), context_.getTrivialTypeSourceInfo(type),
                                   type.withVolatile(), clang::VK_LValue, value, false);
    return converted(context_, literal, type, clang::CK_LValueToRValue);
  }

  const clang::FunctionDecl& function_;
  Translation& translation_;
  clang::ASTContext& context_;
  SourceFacts& facts_;
  unsigned wordWidth_;
  llvm::SmallPtrSet<const clang::Stmt*, 4> staticInitialisers_;
};

/// Without optimisation, Clang drops the body of a function that is only for inlining.
void keepInlineBody(clang::FunctionDecl& function) {
  clang::ASTContext& context = function.getASTContext();
  if (context.GetGVALinkageForFunction(&function) != clang::GVA_AvailableExternally) return;
  if (!function.isReferenced() && context.getSourceManager().isInSystemHeader(function.getLocation())) return;
  for (const clang::FunctionDecl* other : function.redecls())
    if (other != &function && other->doesThisDeclarationHaveABody()) return;
  function.setInlineSpecified(false);
  function.addAttr(clang::WeakAttr::CreateImplicit(context));
}

} // namespace

void rewriteFunction(clang::FunctionDecl& function, Translation& translation, SourceFacts& facts) {
  keepInlineBody(function);
  Rewriter(function, translation, facts).run();
}

FunctionFacts describeFunction(const clang::FunctionDecl& function) {
  const clang::ASTContext& context = function.getASTContext();
  FunctionFacts facts{.isInMainFile = context.getSourceManager().isInMainFile(function.getLocation())};
  for (const clang::ParmVarDecl* parameter : function.parameters()) {
    const clang::ConstantArrayType* array = context.getAsConstantArrayType(parameter->getOriginalType());
    facts.declaredLengths.push_back(array ? std::optional(array->getZExtSize()) : std::nullopt);
  }
  return facts;
}

PackedAlignments alignmentsOf(const std::vector<const clang::RecordDecl*>& records) {
  PackedAlignments alignments;
  for (const clang::RecordDecl* record : records) {
    const clang::ASTContext& context = record->getASTContext();
    unsigned line = context.getSourceManager().getPresumedLineNumber(record->getLocation());
    alignments[{line, record->getName().str()}] =
        context.getTypeAlignInChars(context.getRecordType(record)).getQuantity();
  }
  return alignments;
}

} // namespace summbv::frontend
