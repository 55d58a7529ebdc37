// The result of any command in one form, and the reports that are made from it: JUnit, SARIF and HTML.
//
//   const summbv::Record record = summbv::toRecord({"strlen", summbv::validate(job)});
//   std::ofstream("report.html") << summbv::toHtml({&record, 1});
#pragma once

#include <summbv/prove.h>
#include <summbv/witness.h>

namespace summbv {

/// Whether a result is the one that was wanted. The worst comes first.
enum class Standing {
  /// The job's input is wrong.
  Error,
  Failed,
  Unknown,
  /// Its suite was interrupted first.
  Pending,
  /// It asks what summbv does not answer, such as termination.
  Skipped,
  Passed,
};

/// `error`, `failed`, `unknown`, `pending`, `skipped` or `passed`.
SUMMBV_API std::string_view name(Standing standing);

/// It holds the source lines that it speaks of, so it needs no file.
struct Record {
  /// One thing that a verdict holds for or relies on.
  struct Fact {
    std::string label;
    std::vector<std::string> lines;
  };

  /// A scalar. With no text, there is none.
  struct Value {
    std::string text;
    /// Two hexadecimal digits for each byte, lowest first: `??` if it is unset. A pointer has none.
    std::string bytes;
  };

  /// One scalar in memory: before the call, and after that of each side.
  struct Slot {
    std::string label;
    Value before;
    Value function;
    Value summary;
    bool differs = false;
  };

  /// A buffer, a variable or the result. Of a large one, the part where the sides first differ.
  struct Region {
    std::string name;
    std::string note;
    std::vector<Slot> slots;
  };

  struct Path {
    std::string title;
    /// What is left out of a long path.
    std::string note;
    std::vector<SourceLocation> lines;
  };

  /// A counterexample or a finding.
  struct Example {
    /// A kind of finding, or `different-behaviour`, `missed-behaviour`, `extra-behaviour` or
    /// `undefined-input`.
    std::string rule;
    /// Otherwise it is only a note on the verdict.
    bool isError = true;
    std::string message;
    SourceLocation where;
    std::vector<StackFrame> stack;
    std::vector<std::string> input;
    std::vector<Region> memory;
    /// Of a validation, the function's and then the summary's.
    std::vector<Path> paths;
    std::string replay;
  };

  struct Invariant {
    SourceLocation where;
    std::string label;
    std::string text;
  };

  struct Line {
    unsigned number = 0;
    std::string text;
  };

  /// A source file. Of a long one, the lines around those that the record names.
  struct Listing {
    std::string file;
    /// `function` or `summary`, or nothing.
    std::string role;
    std::vector<Line> lines;
    std::vector<unsigned> reached;
    std::vector<unsigned> unreached;
  };

  std::string name;
  std::string command;
  /// `Exact`, `Under-approximation`, `Over-approximation`, `Neither`, `TRUE`, `CONFIRMED` and so on.
  std::string verdict;
  /// Empty if the job does not say.
  std::string expected;
  Standing standing = Standing::Unknown;
  /// What the verdict means, or why there is none.
  std::string message;
  /// The place of that reason, or else the main file.
  SourceLocation where;
  double seconds = 0;
  /// A shell command that runs the job, if it is part of a suite.
  std::string invocation;
  bool isCached = false;
  /// What the command prints.
  std::string text;
  std::vector<Fact> facts;
  std::vector<Example> examples;
  std::vector<Invariant> invariants;
  std::vector<Listing> listings;
};

// These read the sources. A job needs `wantsPaths` for paths, and a check `wantsCoverage` for coverage.
SUMMBV_API Record toRecord(const TestResult& test);
SUMMBV_API Record toRecord(const Check& job, const CheckReport& report, std::span<const Replay> replays = {});
SUMMBV_API Record toRecord(const ProveReport& report);
SUMMBV_API Record toRecord(const ProvedFile& proved);
SUMMBV_API Record toRecord(const WitnessReport& report, std::span<const Replay> replays = {});

/// Sets `expected`, and the standing by it. It is one of the command's verdicts, in either case, or else a
/// name for `propertyNamed`, which asks for such a finding.
SUMMBV_API void expect(Record& record, const std::string& verdict);

SUMMBV_API std::string toJUnit(std::span<const Record> records);
/// SARIF 2.1.0. Files below `root` are named relative to it, and relative paths start there.
SUMMBV_API std::string toSarif(std::span<const Record> records,
                               const std::filesystem::path& root = std::filesystem::current_path());
/// One page that loads nothing.
SUMMBV_API std::string toHtml(std::span<const Record> records);

} // namespace summbv
