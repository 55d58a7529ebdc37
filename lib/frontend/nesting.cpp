#include "frontend/nesting.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/ScopeInfo.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/thread.h>

#include <future>
#include <pthread.h>

namespace summbv::frontend {
namespace {

namespace tok = clang::tok;

constexpr std::uint64_t mostTokens = 20'000'000;
constexpr unsigned largeStack = 256 << 20;

// An operator takes Clang up to 6 KB of stack, and a type in a chain of types about 400 bytes.
constexpr Nesting onAnyStack{.operators = 400, .types = 6'000, .preprocessorStack = 2 << 20};
constexpr Nesting onLargeStack{.operators = 20'000, .types = 300'000, .preprocessorStack = 16 << 20};

/// Nothing if it is within `most`.
std::optional<std::string> excessOf(const Nesting& nesting, const Nesting& most) {
  if (nesting.operators > most.operators)
    return "the code nests past the limit of " + std::to_string(most.operators) + " operators and keywords";
  if (nesting.types > most.types)
    return "the file has more than the limit of " + std::to_string(most.types) + " types";
  if (nesting.preprocessorStack > most.preprocessorStack)
    return "an #if or a macro's argument nests past the limit of " +
           std::to_string(most.preprocessorStack >> 20) + " MiB of stack";
  return std::nullopt;
}

std::uintptr_t stackPosition() { return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)); }

bool hasLargeStack() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return false;
  std::size_t size = 0;
  pthread_attr_getstacksize(&attributes, &size);
  pthread_attr_destroy(&attributes);
  return size >= largeStack;
}

} // namespace

void withEnoughStack(llvm::function_ref<void()> compile) try { compile(); } catch (const StackTooSmall&) {
  std::packaged_task<void()> task(compile);
  llvm::thread(std::optional<unsigned>(largeStack), std::ref(task)).join();
  task.get_future().get();
}

NestingGuard::NestingGuard(clang::Sema& sema)
    : sema_(sema), allowed_(onAnyStack), parserStack_(stackPosition()) {
  clang::Preprocessor& preprocessor = sema.getPreprocessor();
  // Directives and the arguments of macros too. The preprocessor counts only the parser's tokens.
  preprocessor.setPreprocessToken(true);
  preprocessor.setTokenWatcher([this, &preprocessor, count = 0U](const clang::Token& token) mutable {
    const bool isForParser =
        std::exchange(count, preprocessor.getTokenCount()) != preprocessor.getTokenCount();
    if (!refusal_ && isForParser) see(token);
    if (!refusal_) checkLimits(token);
    if (refusal_) cutOff(const_cast<clang::Token&>(token), isForParser);
  });
}

NestingGuard::~NestingGuard() { sema_.getPreprocessor().setTokenWatcher(nullptr); }

void NestingGuard::throwIfStopped() const {
  if (refusal_) std::rethrow_exception(refusal_);
}

/// No exception can pass through Clang, so each of its recursions is left with nothing to recurse on.
void NestingGuard::cutOff(clang::Token& token, bool isForParser) {
  clang::Preprocessor& preprocessor = sema_.getPreprocessor();
  preprocessor.SetMacroExpansionOnlyInDirectives();
  // While it collects a macro's arguments, it expands nothing in any case, and forgets what it was told.
  token.setFlag(clang::Token::DisableExpand);
  if (isForParser)
    token.setKind(tok::eof);
  else if (preprocessor.isParsingIfOrElifDirective() && tok::getPunctuatorSpelling(token.getKind()))
    token.setKind(tok::unknown);
}

void NestingGuard::see(const clang::Token& token) {
  parserStack_ = stackPosition();
  if (beginsStatement(token)) endStatement();
  previous_ = token.getKind();
  if (token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace)) {
    close();
  } else if (token.is(tok::comma) && isInList()) {
    endStatement();
  } else if (token.isNot(tok::identifier) && !token.isLiteral()) {
    ++levels_.back().operators;
    ++operators_;
  }
  if (token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
    levels_.push_back({.isBrace = token.is(tok::l_brace)});
    openBraces_ += levels_.back().isBrace;
  }
}

/// An operator after a brace may continue an expression that has a compound literal in it.
bool NestingGuard::beginsStatement(const clang::Token& token) const {
  if (token.is(tok::kw_else)) return false;
  return previous_ == tok::semi || (previous_ == tok::r_brace &&
                                    (token.is(tok::l_brace) || !tok::getPunctuatorSpelling(token.getKind())));
}

/// Whether a comma here parts declarators or initialisers, which do not nest as the comma operator does.
bool NestingGuard::isInList() const {
  const clang::sema::FunctionScopeInfo* function = sema_.getCurFunction();
  const std::size_t openBlocks = function ? function->CompoundScopes.size() : 0;
  return levels_.size() == 1 || (levels_.back().isBrace && openBraces_ > openBlocks);
}

void NestingGuard::endStatement() {
  Level& level = levels_.back();
  level.deepestStatement = std::max(level.deepestStatement, level.operators + level.deepestPart);
  operators_ -= std::exchange(level.operators, 0);
  level.deepestPart = 0;
}

void NestingGuard::close() {
  if (levels_.size() == 1) return;
  endStatement();
  const Level closed = levels_.back();
  levels_.pop_back();
  openBraces_ -= closed.isBrace;
  levels_.back().deepestPart = std::max(levels_.back().deepestPart, closed.deepestStatement);
}

void NestingGuard::checkLimits(const clang::Token& token) {
  const Nesting nesting{.operators = operators_ + levels_.back().deepestPart,
                        .types = sema_.getASTContext().getTypes().size(),
                        .preprocessorStack = parserStack_ - std::min(parserStack_, stackPosition())};
  if (++tokens_ <= mostTokens && !excessOf(nesting, allowed_)) return;
  const clang::SourceManager& sources = sema_.getSourceManager();
  const clang::PresumedLoc place = sources.getPresumedLoc(sources.getFileLoc(token.getLocation()));
  const SourceLocation where = place.isValid()
                                   ? SourceLocation{place.getFilename(), place.getLine(), place.getColumn()}
                                   : SourceLocation{};
  if (tokens_ > mostTokens)
    refusal_ = std::make_exception_ptr(
        Error("the file expands to more than the limit of " + std::to_string(mostTokens) + " tokens", where));
  else if (const auto excess = excessOf(nesting, onLargeStack))
    refusal_ = std::make_exception_ptr(Error(*excess, where));
  else if (hasLargeStack())
    allowed_ = onLargeStack;
  else
    refusal_ =
        std::make_exception_ptr(StackTooSmall("the code nests too deep for this thread's stack", where));
}

} // namespace summbv::frontend
