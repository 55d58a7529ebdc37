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

/// Sees each token before the parser does, and ends the file early at a limit.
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
  unsigned allowed_;
  std::uint64_t tokens_ = 0;
  unsigned previous_ = 0;
  std::exception_ptr refusal_;
};

} // namespace summbv::frontend
