// A fault of the program under analysis.
#pragma once

#include <summbv/inputs.h>

#include <string_view>

namespace summbv {

enum class FindingKind {
  OutOfBounds,
  NullDereference,
  UseAfterFree,
  InvalidFree,
  ReadOnlyWrite,
  Leak,
  Uninitialised,
  DivisionByZero,
  SignedOverflow,
  InvalidShift,
  Assertion,
  ReachError,
};

/// `out-of-bounds`, `null-dereference` and so on.
SUMMBV_API std::string_view name(FindingKind kind);

struct StackFrame {
  std::string function;
  SourceLocation where;
};

/// The lines of the user's code that a run goes through, in order. The columns are 0.
struct SourcePath {
  std::vector<SourceLocation> lines;
  /// The run was so long that this is only its start.
  bool isCutShort = false;
};

struct Finding {
  FindingKind kind = FindingKind::Assertion;
  /// The innermost place in the user's code.
  SourceLocation where;
  std::string message;
  /// Innermost first.
  std::vector<StackFrame> stack;
  Input input;
};

} // namespace summbv
