// Clang recurses over what it parses, and has a limit for brackets alone. This one is for all other nesting.
#pragma once

#include <summbv/job.h>

#include <llvm/ADT/STLFunctionalExtras.h>

namespace clang {
class Sema;
class Token;
} // namespace clang

namespace summbv::frontend {

/// The source is within the limits, but this thread's stack may not hold it.
struct StackTooSmall : Error {
  using Error::Error;
};

/// Runs `compile`, and after StackTooSmall runs it again on a thread with a large stack. Starting every
/// compilation there would slow a small job down.
void withEnoughStack(llvm::function_ref<void()> compile);

/// What bounds the depth of Clang's recursion.
struct Nesting {
  /// With the keywords, in one statement and those around it.
  std::size_t operators = 0;
  /// All of the file's, since each may be defined by the one before.
  std::size_t types = 0;
  /// In bytes. The preprocessor recurses in an `#if` and in the arguments of macros.
  std::size_t preprocessorStack = 0;
};

/// Sees each token before Clang acts on it, and ends the file early at a limit.
class NestingGuard {
public:
  explicit NestingGuard(clang::Sema& sema);
  NestingGuard(const NestingGuard&) = delete;
  NestingGuard& operator=(const NestingGuard&) = delete;
  ~NestingGuard();

  /// Throws Error or StackTooSmall if the file was ended early.
  void throwIfStopped() const;

private:
  /// What one pair of brackets holds. No syntax tree is deeper than the operators and keywords of its
  /// statement, and of those around it, are many.
  struct Level {
    bool isBrace = false;
    /// Of the statement so far.
    unsigned operators = 0;
    /// The depth of its deepest closed brackets.
    unsigned deepestPart = 0;
    unsigned deepestStatement = 0;
  };

  void cutOff(clang::Token& token, bool isForParser);
  void see(const clang::Token& token);
  bool beginsStatement(const clang::Token& token) const;
  bool isInList() const;
  void endStatement();
  void close();
  void checkLimits(const clang::Token& token);

  clang::Sema& sema_;
  std::vector<Level> levels_{1};
  unsigned openBraces_ = 0;
  /// The sum over `levels_`.
  unsigned operators_ = 0;
  Nesting allowed_;
  /// Where the stack was when the parser last got a token.
  std::uintptr_t parserStack_;
  std::uint64_t tokens_ = 0;
  unsigned previous_ = 0;
  std::exception_ptr refusal_;
};

} // namespace summbv::frontend
