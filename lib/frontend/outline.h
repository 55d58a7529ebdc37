// The places in a C file at which its run can be observed, by adding text to it.
#pragma once

#include "frontend/frontend.h"
#include "frontend/source.h"

#include <array>
#include <variant>

namespace summbv::frontend {

/// Offsets in the file, from `begin` up to `end`.
struct Span {
  unsigned begin = 0;
  unsigned end = 0;

  bool contains(unsigned offset) const { return begin <= offset && offset < end; }
  bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
  friend auto operator<=>(const Span&, const Span&) = default;
};

struct Site {
  enum class Kind : std::uint8_t {
    /// A declaration at file scope has taken effect.
    Global,
    /// A function has been entered, or has come to its closing brace.
    Entry,
    Exit,
    /// A statement, or a full expression within one, is about to run.
    Start,
    /// A declarator, an expression statement, a label or a jump has been evaluated.
    Done,
    /// The same for a `return`, whose value is at hand.
    Returning,
    /// The arguments of a call have been evaluated, or the call has returned.
    Call,
    Return,
    /// An operand of a condition has been evaluated. It has no `&&` or `||` in it.
    Branch,
    /// The value of a `switch` is known. The outcome is whether no `case` has it.
    Switch,
    /// That value has been compared with one label.
    Case,
    /// A loop is about to begin a turn, or to test whether it should.
    LoopHead,
  };

  /// How code is added at `host`.
  enum class Form : std::uint8_t {
    AtFileScope,
    /// The host is empty, and a statement fits there.
    Statement,
    /// The host is empty, and one more declarator fits there.
    Declarator,
    BeforeStatement,
    BeforeDeclaration,
    BeforeExpression,
    /// After an expression whose value is not used, is used, or is used as a truth value.
    AfterEffect,
    AfterValue,
    AfterTruth,
  };

  Kind kind = Kind::Start;
  Form form = Form::Statement;
  Span host;
  /// The construct itself. For a statement that holds others, only its head.
  Span span;
  /// The one character that stands for it: a keyword's first, a `?`, or the parenthesis that ends a call.
  unsigned anchor = 0;
  /// Empty at file scope.
  std::string function;

  /// For the start of a statement: it is a declaration or an assignment.
  bool assigns = false;
  /// For a call: empty if it goes through a pointer.
  std::string callee;
  bool isInMacro = false;
  /// For a branch: all of the condition, and for each outcome whether it settles that.
  Span condition;
  std::array<bool, 2> settles{true, true};
  /// C over `resultName`, for the sites that have an outcome and those that are not always passed.
  std::string outcome;
  std::string onlyIf;
  /// For a `return` that converts its operand: the type that it has then.
  std::string convertsTo;
};

/// What the value of the host is called, where it is at hand.
constexpr std::string_view resultName = "__summbv_result";

struct FunctionOutline {
  Span span;
  std::vector<std::string> parameters;
  /// Parameters too.
  std::vector<std::string> locals;
};

struct Outline {
  /// Within a function, in the order of evaluation. What a macro's body holds has no sites.
  std::vector<Site> sites;
  /// Those that the file itself defines.
  std::map<std::string, FunctionOutline, std::less<>> functions;
};

Outline outlineOf(const Source& source, const Settings& settings);

/// Why an expression that was added to a file cannot stay.
struct Objection {
  enum class Kind : std::uint8_t { Undeclared, Invalid, SideEffect };

  Kind kind = Kind::Invalid;
  /// Its index among the expressions.
  std::size_t expression = 0;
  std::string message;
};

/// Compiles a file to which `expressions` were added, in ascending order, unless any of them is wrong or has
/// an effect. They may call the functions whose names start with `pureCalls`, and no others. Throws
/// Error if what was added has changed a string.
std::variant<UnitRef, std::vector<Objection>> compileObserved(Source source, const Settings& settings,
                                                              std::span<const Span> expressions,
                                                              std::string_view pureCalls);

} // namespace summbv::frontend
