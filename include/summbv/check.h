// Can this program fail, for these bounded inputs?
//
//   summbv::CheckReport report = summbv::check({.files = {"re.c", "driver.c"}});
#pragma once

#include <summbv/property.h>
#include <summbv/validate.h>

namespace summbv {

/// From `least` to `most` arguments of `main`, each of up to `length` characters.
struct SymbolicArguments {
  unsigned least = 1;
  unsigned most = 1;
  unsigned length = 0;
};

/// A summary to run in a function's place, once it has been validated.
struct Substitution {
  std::string function;
  /// Empty: the summary that summbv ships.
  std::filesystem::path file;
  /// It is validated for each of these, and stands in for the calls that fit one.
  std::vector<Bounds> tests{Bounds()};
};

/// A point of a concrete run.
struct Event {
  /// All events of a trace are counted together, from 1.
  std::uint64_t step = 0;
  /// The innermost place in the user's code, and the function that it is in.
  SourceLocation where;
  std::string function;
  /// How many calls below the entry that function is.
  unsigned scope = 0;
};

struct NondetValue : Event {
  /// What made it: `__VERIFIER_nondet_int`, `klee_make_symbolic`, or an option such as `--sym-arg`.
  std::string source;
  /// With its C type, and the name that the driver gave it, if any.
  Datum value;
};

struct Allocation : Event {
  /// 0 if it failed.
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  /// No place if the block was live at the end.
  SourceLocation freedAt;
};

/// A condition or a switch. The compiler may have negated a condition, so `target` says which way it went.
struct BranchTaken : Event {
  /// 0 where the compiled condition held and 1 where it did not; of a switch, the number of its target.
  unsigned way = 0;
  bool isSwitch = false;
  SourceLocation target;
};

/// What a concrete run did.
struct Trace {
  std::vector<NondetValue> values;
  std::vector<Allocation> allocations;
  /// The basic blocks of the user's code, as they were entered.
  std::vector<Event> blocks;
  std::vector<BranchTaken> branches;
  /// The run was so long that all but `values` hold only its start.
  bool isCutShort = false;
  SourcePath path;
};

/// The object that a memory fault is about.
struct ObjectFacts {
  /// Empty for a heap block or a literal.
  std::string name;
  /// `heap`, `local`, `global`, `function` or `input`.
  std::string storage;
  std::uint64_t size = 0;
  SourceLocation allocatedAt;
  /// Where it was freed, or left its scope.
  SourceLocation freedAt;
  /// Of the access; a leak has none.
  std::optional<std::int64_t> offset;
};

/// A finding, and the concrete run that shows it. Its input has the arguments of the entry, if they were
/// made from bounds, and otherwise the trace's values.
struct Violation : Finding {
  std::optional<ObjectFacts> object;
  Trace trace;
  /// The function that `input` has the arguments of; empty for a program with a driver.
  std::string entry;
};

/// An input that reaches a branch which no earlier one does.
struct TestCase {
  Input input;
  std::vector<NondetValue> values;
  /// The input has the arguments of an entry with no driver, and does not repeat the values.
  bool isCall = false;
};

/// Of the user's code.
struct Coverage {
  struct Function {
    std::string name;
    SourceLocation where;
    bool isReached = false;
  };
  struct Branch {
    SourceLocation where;
    bool isReached = false;
    /// For each way out of it.
    std::vector<bool> isTaken;
  };

  std::vector<Function> functions;
  /// Whether each line with code was reached. The columns are 0.
  std::map<SourceLocation, bool> lines;
  std::vector<Branch> branches;
};

struct Check {
  /// `.c`, `.i`, `.ll` or `.bc`.
  std::vector<std::filesystem::path> files;
  /// Empty: the property's, or else `main`, or else `LLVMFuzzerTestOneInput`. Any other function gets
  /// arguments as `bounds` says.
  std::string entry;
  Bounds bounds;
  Property property;
  /// The longest buffer for `LLVMFuzzerTestOneInput`, by default 16 bytes. If set, that is the entry.
  std::optional<std::uint64_t> maxLength;
  std::vector<SymbolicArguments> arguments;
  /// The bytes on standard input. Unset: reading it gives Unknown.
  std::optional<std::uint64_t> inputSize;
  std::vector<Substitution> summaries;
  bool mallocMayFail = false;
  /// Go on after the first finding.
  bool keepGoing = false;
  /// Take turns between the symbolic search and concrete runs on random inputs.
  bool fuzz = true;
  bool wantsTests = false;
  bool wantsCoverage = false;
  /// Fill in `Trace::path`.
  bool wantsPaths = false;
  /// The default data model is LP64.
  CompileOptions compile;
  Limits limits;
  /// Sees each finding as it is confirmed, from one thread at a time.
  std::function<void(const Violation&)> onFinding;
};

enum class CheckResult { True, False, Unknown };

/// A summary that stood in for some call.
struct SummaryUsed {
  std::string function;
  std::filesystem::path file;
  Verdict verdict = Verdict::Exact;
  /// What it was validated for.
  std::vector<std::string> bounds;
};

struct CheckReport {
  CheckResult result = CheckResult::Unknown;
  /// Why the result is Unknown, or why a job that keeps going may have missed findings, and where.
  std::string reason;
  SourceLocation reasonWhere;
  std::vector<Violation> findings;

  std::string entry;
  Property property;
  DataModel dataModel = DataModel::LP64;
  /// What the result holds for, beyond what the driver says.
  std::vector<std::string> bounds;
  std::vector<SummaryUsed> summaries;
  /// Functions of summbv's libc that the result relies on.
  std::vector<std::string> models;
  /// Sentences on what else the result does not cover.
  std::vector<std::string> notes;
  std::vector<TestCase> tests;
  Coverage coverage;
  /// Of the symbolic search, but for `seconds`.
  Statistics statistics;
  std::uint64_t concreteRuns = 0;
};

/// Throws Error on bad input.
SUMMBV_API CheckReport check(const Check& job);

} // namespace summbv
