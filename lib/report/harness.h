// The C that builds an input, makes the call and compares the outcome. It includes no header, and its own
// names begin with `summbv_`, so nothing in the user's file can clash with it.
#pragma once

#include <summbv/validate.h>

#include <set>

namespace summbv::report {

/// What the program prints on standard error, at the start of a line, to give its answer.
inline constexpr std::string_view agreesMark = "replay agrees";
inline constexpr std::string_view differsMark = "replay differs: ";

/// The helpers that `harnessMain` calls. They go before the user's file, out of reach of its macros.
std::string harnessSupport();

/// Declarations of the function and the globals, where there is no C to include. Throws Error for a structure
/// that is passed or returned by value.
std::string harnessDeclarations(const Report& report, const Input& input, const Outcome* expected);

/// Declarations of the globals that are not `declared` yet, such as those of a library.
std::string globalDeclarations(const Input& input, const Outcome* expected, std::set<std::string> declared);

/// With no outcome, the call is expected to fault.
std::string harnessMain(const std::string& function, const Input& input, const Outcome* expected);

} // namespace summbv::report
