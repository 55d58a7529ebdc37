// Runs the concrete function natively on an input that a validation found. This is the only part of summbv
// that executes the user's code, and it plays no part in a verdict.
#pragma once

#include <summbv/validate.h>

namespace summbv {

struct Replay {
  enum class Result { Agrees, Disagrees, NotRun };

  Result result = Result::NotRun;
  /// What differed, what the sanitizer found, or why there is no answer.
  std::string detail;
};

/// A C program that calls the function on the example's input, and exits with 0 if the outcome is
/// `example.function`. Its first comment says how to build it. Throws Error if C cannot express the call.
SUMMBV_API std::string reproducer(const Validation& job, const Report& report, const Counterexample& example);

/// The same for one of `report.undefined`: a sanitizer should stop the program.
SUMMBV_API std::string reproducer(const Validation& job, const Report& report, const Finding& undefined);

/// Builds the reproducer with `clang-19`, or else `cc`, and runs it in a temporary folder. The run may take
/// `timeout`; `job.limits.stop` ends it sooner.
SUMMBV_API Replay replay(const Validation& job, const Report& report, const Counterexample& example,
                         std::chrono::duration<double> timeout = std::chrono::seconds(10));
SUMMBV_API Replay replay(const Validation& job, const Report& report, const Finding& undefined,
                         std::chrono::duration<double> timeout = std::chrono::seconds(10));

} // namespace summbv
