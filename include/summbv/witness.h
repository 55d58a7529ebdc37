// Does this violation witness lead to the violation?
//
//   summbv::WitnessReport report = summbv::checkWitness({.witness = "witness.yml", .program = {.files =
//   {"a.c"}}});
#pragma once

#include <summbv/check_report.h>

namespace summbv {

struct WitnessCheck {
  /// GraphML 1.0 or YAML 2.0.
  std::filesystem::path witness;
  /// The witness speaks of the first file, which is C. A property with no kinds, and an unset data model, are
  /// the witness's own, or else reachability and ILP32. The options for a search are not used.
  Check program;
  /// Fill in `WitnessReport::trace`.
  bool wantsTrace = false;
};

enum class WitnessResult { Confirmed, Refuted, Unknown };

/// An edge that was taken, or a value that was resolved.
struct WitnessStep {
  SourceLocation where;
  std::string text;
};

struct WitnessReport {
  enum class Cause {
    /// A run that the witness accepts violates the property.
    Violation,

    // No such run exists. The first of these that is so of some run is given.
    /// The property is violated before the witness comes to its violation.
    ViolationOutside,
    /// The witness comes to its violation, and the property holds.
    NoViolation,
    /// A sink, or a waypoint that is not passed or not avoided.
    Sink,
    /// The program ends, or an assumption is false.
    EarlyEnd,

    // There is no answer.
    UndeclaredName,
    UnsupportedAssumption,
    OutOfMemory,
    Undecided,
  };

  WitnessResult result() const {
    return cause == Cause::Violation  ? WitnessResult::Confirmed
           : cause <= Cause::EarlyEnd ? WitnessResult::Refuted
                                      : WitnessResult::Unknown;
  }

  Cause cause = Cause::Undecided;
  /// What was run, with its property and data model settled.
  Check program;
  /// The finding that confirms the witness, the notes and the statistics. For a refutation, `reason` says how
  /// far the witness got and what stopped it. Its `result` is False if there is a finding, or else Unknown.
  CheckReport search;
  /// Of the run that confirms the witness, or else of the one that got furthest.
  std::vector<WitnessStep> trace;
};

/// Throws Error on bad input. If the witness is at fault, the error's file is the witness.
SUMMBV_API WitnessReport checkWitness(const WitnessCheck& job);

enum class WitnessFormat { GraphMl, Yaml };

/// By the extension: `.graphml`, `.yml` or `.yaml`. Throws Error on any other.
SUMMBV_API WitnessFormat witnessFormatOf(const std::filesystem::path& file);

/// A witness for a finding of `check`, about the file that it is in. Throws Error if that is not C.
SUMMBV_API std::string toWitness(const Check& job, const CheckReport& report, const Violation& finding,
                                 WitnessFormat format);

/// `CONFIRMED`, `REFUTED` or `UNKNOWN`.
SUMMBV_API std::string_view name(WitnessResult result);
/// `replays` is empty, or has one for the finding.
SUMMBV_API std::string toText(const WitnessReport& report, TextStyle style = {},
                              std::span<const Replay> replays = {});
SUMMBV_API std::string toJson(const WitnessReport& report, std::span<const Replay> replays = {});

} // namespace summbv
