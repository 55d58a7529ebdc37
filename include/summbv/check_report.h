// The result of a check as text, as JSON and as the files of other tools, and its findings as native
// programs.
#pragma once

#include <summbv/check.h>
#include <summbv/report.h>

namespace summbv {

/// `TRUE`, `FALSE` or `UNKNOWN`.
SUMMBV_API std::string_view name(CheckResult result);

/// As a compiler would report it, with the source line if its file can be read.
SUMMBV_API std::string toText(const Violation& finding, TextStyle style = {});
SUMMBV_API std::string toText(const Replay& replayed, TextStyle style = {});
/// The result and what it holds for, without the findings.
SUMMBV_API std::string resultToText(const CheckReport& report, TextStyle style = {});
/// The findings, and then the result. `replays` is empty, or has one for each finding.
SUMMBV_API std::string toText(const CheckReport& report, TextStyle style = {},
                              std::span<const Replay> replays = {});

SUMMBV_API std::string toJson(const CheckReport& report, std::span<const Replay> replays = {});
/// The result and the first finding, with Map2Check's keys.
SUMMBV_API std::string toMap2Check(const CheckReport& report);
/// A tracefile for `genhtml`. Each count is 0 or 1.
SUMMBV_API std::string toLcov(const Coverage& coverage);
/// The bytes of a `.ktest` file.
SUMMBV_API std::string toKTest(const Check& job, const TestCase& test);

/// A C file that gives the program the finding's input. Its first comment says how to build it. Throws Error
/// if C cannot express the call.
SUMMBV_API std::string reproducer(const Check& job, const CheckReport& report, const Violation& finding);
/// Builds that with `clang-19`, or else `cc`, and runs it natively in a temporary folder.
SUMMBV_API Replay replay(const Check& job, const CheckReport& report, const Violation& finding,
                         std::chrono::duration<double> timeout = std::chrono::seconds(10));

} // namespace summbv
