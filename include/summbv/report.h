// Results as text for a person, and as JSON.
//
//   std::cout << summbv::toText(summbv::validate(job));
#pragma once

#include <summbv/replay.h>

#include <span>

namespace summbv {

/// SummBoundVerify's first names for the verdicts, or its later ones: `exact`, `bug` and so on.
enum class Spelling { Title, Lower };

/// As in the JSON: `Exact`, `Under-approximation` and so on.
SUMMBV_API std::string_view name(Verdict verdict, Spelling spelling = Spelling::Title);
SUMMBV_API std::string_view name(Context context);
SUMMBV_API std::string_view name(DataModel model);
SUMMBV_API std::string_view name(Replay::Result result);

/// One test of a job, with the replays of its examples where there were any.
struct TestResult {
  std::string name;
  Report report;
  std::optional<Replay> missingReplay;
  std::optional<Replay> extraReplay;
  /// Empty, or one for each of `report.undefined`.
  std::vector<Replay> undefinedReplays;
};

struct TextStyle {
  bool colour = false;
  Spelling spelling = Spelling::Title;
};

/// Whole lines. Names, paths and messages cannot put control characters in them.
SUMMBV_API std::string toText(const Report& report, TextStyle style = {});
/// Each test under its name, if there are several.
SUMMBV_API std::string toText(std::span<const TestResult> tests, TextStyle style = {});
/// As a compiler would print it.
SUMMBV_API std::string toText(const Error& error, TextStyle style = {});
SUMMBV_API std::string toText(const Statistics& statistics);

/// The call in C, such as `memcpy("\0\0\0", "abcd", 2)`, after a line for each declaration that it needs.
SUMMBV_API std::string toCall(std::string_view function, const Input& input);

/// `text` with control characters and invalid UTF-8 written as `\xNN`.
SUMMBV_API std::string printable(std::string_view text);

struct JsonStyle {
  /// Printable bytes are strings of one character instead of numbers.
  bool ascii = false;
  Spelling spelling = Spelling::Title;
};

/// An object with a member for each test. Bytes that are not UTF-8 become U+FFFD.
SUMMBV_API std::string toJson(std::span<const TestResult> tests, JsonStyle style = {});
/// The time and paths of all tests together, and the statistics of each, under the key `job`.
SUMMBV_API std::string statisticsToJson(std::string_view job, std::span<const TestResult> tests);

} // namespace summbv
