#include "frontend/outline.h"

#include "frontend/c_compiler.h"
#include "frontend/translation.h"

#include <clang/AST/Expr.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

namespace summbv::frontend {
namespace {

using clang::Expr;
using clang::Stmt;
using llvm::dyn_cast;
using Form = Site::Form;

/// From Clang's locations to offsets in the main file.
class Offsets {
public:
  explicit Offsets(const clang::ASTContext& context)
      : sources_(context.getSourceManager()), language_(context.getLangOpts()) {}

  /// Whether the token is in the file's own text, perhaps as the argument of a macro.
  bool isWritten(clang::SourceLocation token) const {
    return token.isValid() && sources_.getFileLoc(token) == sources_.getSpellingLoc(token) &&
           sources_.isWrittenInMainFile(sources_.getSpellingLoc(token));
  }
  unsigned of(clang::SourceLocation token) const {
    return sources_.getFileOffset(sources_.getFileLoc(token));
  }

  /// The text that is this range and nothing else, if there is any.
  std::optional<Span> exactly(clang::SourceRange range) const {
    return spanOf(
        clang::Lexer::makeFileCharRange(clang::CharSourceRange::getTokenRange(range), sources_, language_));
  }
  /// With all of each macro that it touches.
  std::optional<Span> around(clang::SourceRange range) const {
    return spanOf(clang::Lexer::makeFileCharRange(sources_.getExpansionRange(range), sources_, language_));
  }
  /// Whether text that is put before `around` comes right before this token.
  bool leads(clang::SourceLocation token) const {
    return token.isFileID() || clang::Lexer::isAtStartOfMacroExpansion(token, sources_, language_);
  }
  std::optional<unsigned> commaAfter(clang::SourceLocation token) const {
    const std::optional<clang::Token> next = clang::Lexer::findNextToken(token, sources_, language_);
    if (!next || !next->is(clang::tok::comma)) return std::nullopt;
    return of(next->getLocation());
  }

private:
  std::optional<Span> spanOf(clang::CharSourceRange range) const {
    if (range.isInvalid() || !sources_.isWrittenInMainFile(range.getBegin())) return std::nullopt;
    return Span{of(range.getBegin()), of(range.getEnd())};
  }

  const clang::SourceManager& sources_;
  const clang::LangOptions& language_;
};

bool holdsSites(const Stmt* node) {
  if (!node) return false;
  const auto* operation = dyn_cast<clang::BinaryOperator>(node);
  return llvm::isa<clang::CallExpr, clang::ConditionalOperator, clang::StmtExpr>(node) ||
         (operation && operation->isLogicalOp()) || llvm::any_of(node->children(), holdsSites);
}

const clang::BinaryOperator* asLogical(const Expr* expression) {
  const auto* operation = dyn_cast<clang::BinaryOperator>(expression->IgnoreParenImpCasts());
  return operation && operation->isLogicalOp() ? operation : nullptr;
}

bool isAssignment(const Stmt& statement) {
  const auto* operation = dyn_cast<clang::BinaryOperator>(&statement);
  return operation &&
         (operation->isAssignmentOp() || (operation->isCommaOp() && isAssignment(*operation->getRHS())));
}

/// The operand of a `!`.
const Expr* negated(const Expr* expression) {
  const auto* operation = dyn_cast<clang::UnaryOperator>(expression->IgnoreParenImpCasts());
  return operation && operation->getOpcode() == clang::UO_LNot ? operation->getSubExpr() : nullptr;
}

class Outliner {
public:
  Outliner(const clang::ASTContext& context, Outline& outline)
      : context_(context), offsets_(context), outline_(outline) {}

  void topLevel(const clang::Decl& declaration) {
    const std::optional<Span> span = offsets_.around(declaration.getSourceRange());
    if (!span) return;
    const auto* function = dyn_cast<clang::FunctionDecl>(&declaration);
    function_.clear();
    if (function && function->doesThisDeclarationHaveABody())
      define(*function, *span);
    else
      add({Site::Kind::Global, Form::AtFileScope, {}, *span, span->begin});
  }

private:
  /// How an operand's value bears on the condition that it is part of.
  struct Bearing {
    Span condition;
    unsigned anchor;
    bool isNegated = false;
    std::array<bool, 2> settles{true, true};
  };

  /// A macro may repeat its argument.
  void add(Site site) {
    site.function = function_;
    if (known_.emplace(site.kind, site.host, site.span).second) outline_.sites.push_back(std::move(site));
  }

  void define(const clang::FunctionDecl& function, Span span) {
    function_ = function.getName();
    FunctionOutline& described = outline_.functions[function_];
    described.span = span;
    for (const clang::ParmVarDecl* parameter : function.parameters())
      described.parameters.push_back(parameter->getName().str());
    described.locals = described.parameters;

    const auto* body = llvm::cast<clang::CompoundStmt>(function.getBody());
    if (!body->getLBracLoc().isFileID() || !body->getRBracLoc().isFileID()) return;
    const unsigned open = offsets_.of(body->getLBracLoc()) + 1;
    const unsigned close = offsets_.of(body->getRBracLoc());
    add({Site::Kind::Entry, Form::Statement, {open, open}, {span.begin, open}, span.begin});
    for (const Stmt* part : body->body()) statement(part);
    add({Site::Kind::Exit, Form::Statement, {close, close}, {close, close + 1}, close});
  }

  /// Adds a site just before a statement, which stands for `range`.
  void before(Site::Kind kind, const Stmt& host, clang::SourceRange range) {
    const std::optional<Span> text = offsets_.around(host.getSourceRange());
    const std::optional<Span> span = offsets_.around(range);
    if (!text || !span || !offsets_.leads(host.getBeginLoc())) return;
    Form form = llvm::isa<clang::DeclStmt>(host) ? Form::BeforeDeclaration : Form::BeforeStatement;
    if (llvm::isa<Expr>(host) && offsets_.exactly(host.getSourceRange()) == text)
      form = Form::BeforeExpression;
    if (form == Form::BeforeStatement && &host == givesValue_) return;
    const bool assigns = llvm::isa<clang::DeclStmt>(host) || isAssignment(host);
    add({kind, form, *text, *span, span->begin, function_, assigns});
  }

  static clang::SourceRange headOf(const Stmt& statement) {
    const clang::SourceLocation begin = statement.getBeginLoc();
    if (const auto* choice = dyn_cast<clang::IfStmt>(&statement)) return {begin, choice->getRParenLoc()};
    if (const auto* loop = dyn_cast<clang::WhileStmt>(&statement)) return {begin, loop->getRParenLoc()};
    if (const auto* loop = dyn_cast<clang::ForStmt>(&statement)) return {begin, loop->getRParenLoc()};
    if (const auto* choice = dyn_cast<clang::SwitchStmt>(&statement)) return {begin, choice->getRParenLoc()};
    if (llvm::isa<clang::CompoundStmt, clang::DoStmt>(statement)) return begin;
    return statement.getSourceRange();
  }

  void statement(const Stmt* node) {
    if (!node) return;
    if (const auto* label = dyn_cast<clang::LabelStmt>(node)) return labelled(*label->getSubStmt(), *label);
    if (const auto* label = dyn_cast<clang::SwitchCase>(node)) return labelled(*label->getSubStmt(), *label);
    if (llvm::isa<clang::AttributedStmt>(node)) return;
    before(Site::Kind::Start, *node, headOf(*node));
    if (const auto* effect = dyn_cast<Expr>(node)) return operation(*effect);
    if (const auto* group = dyn_cast<clang::DeclStmt>(node)) return declarations(*group, false);
    if (const auto* leaving = dyn_cast<clang::ReturnStmt>(node)) return returning(*leaving);
    if (const auto* loop = dyn_cast<clang::ForStmt>(node)) return forLoop(*loop);
    if (const auto* choice = dyn_cast<clang::SwitchStmt>(node)) return switchOn(*choice);
    if (const auto* block = dyn_cast<clang::CompoundStmt>(node)) {
      for (const Stmt* part : block->body()) statement(part);
    } else if (const auto* choice = dyn_cast<clang::IfStmt>(node)) {
      test(*choice->getCond(), choice->getIfLoc());
      statement(choice->getThen());
      statement(choice->getElse());
    } else if (const auto* loop = dyn_cast<clang::WhileStmt>(node)) {
      loopHead(*loop, loop->getCond(), *loop->getBody());
      test(*loop->getCond(), loop->getWhileLoc());
      statement(loop->getBody());
    } else if (const auto* loop = dyn_cast<clang::DoStmt>(node)) {
      loopHead(*loop, nullptr, *loop->getBody());
      statement(loop->getBody());
      test(*loop->getCond(), loop->getWhileLoc());
    } else {
      before(Site::Kind::Done, *node, node->getSourceRange());
    }
  }

  void labelled(const Stmt& body, const Stmt& label) {
    if (offsets_.isWritten(label.getBeginLoc()) && !llvm::isa<clang::SwitchCase>(body))
      before(Site::Kind::Done, body, label.getBeginLoc());
    statement(&body);
  }

  void loopHead(const Stmt& loop, const Expr* condition, const Stmt& body) {
    if (offsets_.isWritten(loop.getBeginLoc()))
      before(Site::Kind::LoopHead, condition ? *condition : body, headOf(loop));
  }

  void forLoop(const clang::ForStmt& loop) {
    if (!offsets_.isWritten(loop.getForLoc())) return statement(loop.getBody());
    if (const auto* group = llvm::dyn_cast_or_null<clang::DeclStmt>(loop.getInit()))
      declarations(*group, true);
    if (llvm::isa_and_nonnull<Expr>(loop.getInit())) statement(loop.getInit());
    loopHead(loop, loop.getCond(), *loop.getBody());
    if (loop.getCond()) test(*loop.getCond(), loop.getForLoc());
    statement(loop.getBody());
    statement(loop.getInc());
  }

  void operation(const Expr& effect) {
    const bool isUsed = &effect == givesValue_ && !effect.getType()->isVoidType();
    expression(&effect);
    const std::optional<Span> span = offsets_.exactly(effect.getSourceRange());
    if (span && span == offsets_.around(effect.getSourceRange()))
      add({Site::Kind::Done, isUsed ? Form::AfterValue : Form::AfterEffect, *span, *span, span->begin});
  }

  void declarations(const clang::DeclStmt& group, bool isInLoopHead) {
    for (const clang::Decl* declaration : group.decls()) {
      const auto* variable = dyn_cast<clang::VarDecl>(declaration);
      const bool isAutomatic = variable && variable->hasLocalStorage();
      if (variable) outline_.functions[function_].locals.push_back(variable->getName().str());
      if (isAutomatic) expression(variable->getInit());
      const std::optional<Span> span = offsets_.around(declaration->getSourceRange());
      if (!span || !group.getEndLoc().isFileID()) continue;

      const bool isLast = declaration == *std::prev(group.decl_end());
      const unsigned semicolon = offsets_.of(group.getEndLoc());
      if (isLast && !isInLoopHead) {
        add({Site::Kind::Done, Form::Statement, {semicolon + 1, semicolon + 1}, *span, span->begin});
      } else if (isAutomatic && !variable->getType()->getContainedAutoType()) {
        if (const auto end = isLast ? semicolon : offsets_.commaAfter(variable->getEndLoc()))
          add({Site::Kind::Done, Form::Declarator, {*end, *end}, *span, span->begin});
      }
    }
  }

  void returning(const clang::ReturnStmt& leaving) {
    const Expr* value = leaving.getRetValue();
    if (!value) return before(Site::Kind::Returning, leaving, leaving.getSourceRange());
    expression(value);
    const std::optional<Span> span = offsets_.exactly(leaving.getSourceRange());
    if (span && offsets_.isWritten(leaving.getReturnLoc()))
      after(*value, {.kind = Site::Kind::Returning,
                     .span = *span,
                     .anchor = span->begin,
                     .convertsTo = conversionOf(*value)});
  }

  /// The scalar type to which it is implicitly converted. Empty if there is none, or it has no name.
  std::string conversionOf(const Expr& value) const {
    clang::QualType type = value.getType();
    if (!type->isScalarType() || context_.hasSameUnqualifiedType(type, value.IgnoreImpCasts()->getType()))
      return "";
    if (const auto* choices = type->getAs<clang::EnumType>()) type = choices->getDecl()->getIntegerType();
    // A local may hide a typedef, but for a pointer that may be the only name of what it points to.
    if (type->isArithmeticType()) type = type.getCanonicalType();
    const std::string name = type.getAsString(clang::PrintingPolicy(context_.getLangOpts()));
    return name.find("(unnamed") == std::string::npos ? name : "";
  }

  /// Gives a site its host, and adds it.
  void after(const Expr& value, Site site) {
    const std::optional<Span> host = offsets_.exactly(value.getSourceRange());
    if (!host) return;
    site.host = *host;
    site.form = value.getType()->isVoidType() ? Form::AfterEffect : Form::AfterValue;
    add(std::move(site));
  }

  void switchOn(const clang::SwitchStmt& choice) {
    const Expr& value = *choice.getCond();
    expression(&value);
    const std::optional<Span> head = offsets_.exactly(headOf(choice));
    if (head && offsets_.isWritten(choice.getSwitchLoc())) cases(choice, *head);
    statement(choice.getBody());
  }

  /// Labels are tried in the order of the text, and `default` last.
  void cases(const clang::SwitchStmt& choice, Span head) {
    std::vector<const clang::SwitchCase*> labels;
    for (const auto* label = choice.getSwitchCaseList(); label; label = label->getNextSwitchCase())
      labels.push_back(label);
    std::ranges::reverse(labels);
    if (const auto fallback = llvm::find_if(labels, llvm::IsaPred<clang::DefaultStmt>);
        fallback != labels.end())
      std::rotate(fallback, std::next(fallback), labels.end());

    std::vector<Site> sites;
    std::string noneSoFar = "1";
    for (const clang::SwitchCase* label : labels) {
      const auto* valued = dyn_cast<clang::CaseStmt>(label);
      const std::string matches = valued ? comparisonWith(*valued) : "1";
      if (const std::optional<Span> span = offsets_.around({label->getKeywordLoc(), label->getColonLoc()}))
        sites.push_back({.kind = Site::Kind::Case,
                         .span = *span,
                         .anchor = span->begin,
                         .outcome = matches,
                         .onlyIf = noneSoFar});
      if (valued) noneSoFar += " & !" + matches;
    }
    after(*choice.getCond(),
          {.kind = Site::Kind::Switch, .span = head, .anchor = head.begin, .outcome = noneSoFar});
    for (Site& site : sites) after(*choice.getCond(), std::move(site));
  }

  std::string comparisonWith(const clang::CaseStmt& label) const {
    const auto compare = [&](const char* relation, const Expr* bound) {
      const std::string result(resultName);
      return "(" + result + relation + "(__typeof__(+" + result + "))" +
             llvm::toString(bound->EvaluateKnownConstInt(context_), 10) + "ULL)";
    };
    if (!label.caseStmtIsGNURange()) return compare(" == ", label.getLHS());
    return "(" + compare(" >= ", label.getLHS()) + " & " + compare(" <= ", label.getRHS()) + ")";
  }

  /// The condition of a statement.
  void test(const Expr& whole, clang::SourceLocation keyword) {
    if (offsets_.isWritten(keyword) && offsets_.exactly(whole.getSourceRange()))
      before(Site::Kind::Start, whole, whole.getSourceRange());
    condition(whole, keyword);
  }

  void condition(const Expr& whole, clang::SourceLocation owner) {
    const std::optional<Span> span = offsets_.exactly(whole.getSourceRange());
    if (span && offsets_.isWritten(owner)) return operand(whole, {*span, offsets_.of(owner)});
    if (!asLogical(&whole)) return expression(&whole);
    for (const Stmt* part : asLogical(&whole)->children()) expression(part);
  }

  /// Whether its operands can be observed one by one.
  bool splits(const Expr& part) const {
    if (const Expr* inner = negated(&part)) return splits(*inner);
    const clang::BinaryOperator* logical = asLogical(&part);
    return logical && offsets_.isWritten(logical->getOperatorLoc()) &&
           offsets_.exactly(logical->getLHS()->getSourceRange()) &&
           offsets_.exactly(logical->getRHS()->getSourceRange());
  }

  /// `bearing.settles` goes by the outcome for the condition, which is the value unless it is negated.
  void operand(const Expr& part, Bearing bearing) {
    if (!splits(part)) return leaf(part, bearing);
    if (const Expr* inner = negated(&part)) {
      bearing.isNegated = !bearing.isNegated;
      return operand(*inner, bearing);
    }
    const clang::BinaryOperator& logical = *asLogical(&part);
    const bool goesOnAfter = (logical.getOpcode() == clang::BO_LAnd) != bearing.isNegated;
    Bearing left = bearing;
    left.settles[goesOnAfter] = false;
    operand(*logical.getLHS(), left);
    operand(*logical.getRHS(), bearing);
  }

  void leaf(const Expr& part, const Bearing& bearing) {
    expression(&part);
    const std::optional<Span> span = offsets_.exactly(part.getSourceRange());
    if (!span) return;
    add({.kind = Site::Kind::Branch,
         .form = Form::AfterTruth,
         .host = *span,
         .span = *span,
         .anchor = bearing.anchor,
         .condition = bearing.condition,
         .settles = bearing.settles,
         .outcome = (bearing.isNegated ? "!" : "") + std::string(resultName)});
  }

  void expression(const Stmt* node) {
    if (!node || llvm::isa<clang::ConstantExpr, clang::UnaryExprOrTypeTraitExpr>(node)) return;
    if (const auto* called = dyn_cast<clang::CallExpr>(node)) return call(*called);
    if (const auto* block = dyn_cast<clang::StmtExpr>(node)) return statements(*block->getSubStmt());
    if (const auto* choice = dyn_cast<clang::ConditionalOperator>(node)) {
      condition(*choice->getCond(), choice->getQuestionLoc());
      expression(choice->getTrueExpr());
      return expression(choice->getFalseExpr());
    }
    const auto* logical = dyn_cast<clang::BinaryOperator>(node);
    if (logical && logical->isLogicalOp() && splits(*logical))
      return condition(*logical, logical->getOperatorLoc());
    for (const Stmt* part : node->children()) expression(part);
  }

  void statements(const clang::CompoundStmt& block) {
    for (const Stmt* part : block.body()) {
      givesValue_ = part == block.body_back() && llvm::isa<Expr>(part) ? part : nullptr;
      statement(part);
    }
  }

  void call(const clang::CallExpr& called) {
    if (called.isUnevaluatedBuiltinCall(context_)) return;
    for (const Stmt* part : called.children()) expression(part);
    const std::optional<Span> span = offsets_.exactly(called.getSourceRange());
    if (!span || called.getBuiltinCallee() != 0) return;
    const clang::FunctionDecl* callee = called.getDirectCallee();
    Site site{Site::Kind::Call, Form::BeforeExpression, *span, *span, span->end - 1};
    site.callee = callee ? callee->getName() : "";
    site.isInMacro = called.getRParenLoc().isMacroID();
    // Arguments are evaluated from left to right, and only a site among them could be seen to come later.
    if (llvm::none_of(called.arguments(), holdsSites) || !offsets_.isWritten(called.getRParenLoc()))
      add(site);
    else
      after(*called.getArg(called.getNumArgs() - 1), site);
    site.kind = Site::Kind::Return;
    after(called, std::move(site));
  }

  const clang::ASTContext& context_;
  Offsets offsets_;
  Outline& outline_;
  std::string function_;
  /// The last statement of a statement expression.
  const Stmt* givesValue_ = nullptr;
  std::set<std::tuple<Site::Kind, Span, Span>> known_;
};

} // namespace

Outline outlineOf(const Source& source, const Settings& settings) {
  Outline outline;
  parseC({.settings = settings, .source = source}, [&](Translation& translation) {
    translation.throwIfFailed();
    Outliner outliner(translation.context(), outline);
    for (const clang::Decl* declaration : translation.declarations().topLevel)
      outliner.topLevel(*declaration);
  });
  return outline;
}

} // namespace summbv::frontend
