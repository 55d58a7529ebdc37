// Is this summary right?
//
//   summbv::Report report = summbv::validate(
//       {.function = {"strlen.c"}, .summary = {"summary.c"}, .bounds = {.arraySize = 64}});
#pragma once

#include <summbv/finding.h>

namespace summbv {

/// A function, by its file, its name, or both.
struct FunctionSource {
  /// `.c`, `.i`, `.ll` or `.bc`. Empty: the function is in a library, or is one that summbv ships.
  std::filesystem::path file;
  /// Empty: the one function that no other in the file calls.
  std::string name;
};

enum class ReturnComparison { Value, Sign, Truth };

struct Validation {
  FunctionSource function;
  FunctionSource summary;
  /// More sources, for both sides.
  std::vector<std::filesystem::path> libraries;
  Bounds bounds;
  ReturnComparison compareReturn = ReturnComparison::Value;
  bool compareMemory = true;
  /// Either side may read past an object, as long as no outcome depends on what it read.
  bool allowOverread = false;
  bool mallocMayFail = false;
  /// Fill in the paths of counterexamples, which takes one more run of each side.
  bool wantsPaths = false;
  /// The default data model is ILP32.
  CompileOptions compile;
  Limits limits;
  /// They hold wherever `bounds` say nothing.
  std::vector<ArgumentBounds> arguments;
};

/// How the summary's behaviours relate to the function's.
enum class Verdict { Exact, Under, Over, Neither, Unknown };

/// What the summary was told about its arguments.
enum class Context { Symbolic, Concrete, Mixed };

/// What a call did.
struct Outcome {
  enum class Ending { Returned, Exited, Aborted };

  Ending ending = Ending::Returned;
  /// The return value or the exit status.
  std::optional<Datum> result;
  /// The input's buffers, in their order, then the other objects that the caller can reach.
  std::vector<Buffer> memory;
  std::vector<Datum> globals;

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

/// A place where two outcomes differ, and what each side has there.
struct Difference {
  /// Such as `byte 6 of record`.
  std::string place;
  std::string function;
  std::string summary;
};

struct Counterexample {
  Context context = Context::Symbolic;
  /// In the mixed context, the argument that was concrete.
  std::string concreteArgument;
  Input input;
  Outcome function;
  /// Absent where the summary faults, or has no behaviour for this input.
  std::optional<Outcome> summary;
  /// The summary faults on this input; the finding is in the report.
  bool faults = false;
  SourcePath functionPath;
  SourcePath summaryPath;
  /// The first byte that differs. The outcomes may not show it: they have one member of a union, no padding,
  /// no value that is partly unset, and the first 64 KiB of a block.
  std::optional<Difference> difference;
};

struct Report {
  Verdict verdict = Verdict::Unknown;
  /// Why the verdict is Unknown, and where.
  std::string reason;
  SourceLocation reasonWhere;

  /// A behaviour of the function that the summary misses: it is no over-approximation.
  std::optional<Counterexample> missing;
  /// A behaviour of the summary that the function does not have: it is no under-approximation.
  std::optional<Counterexample> extra;
  /// Faults of the summary.
  std::vector<Finding> findings;
  /// Faults of the function, one for each place. Their inputs are left out of the verdict.
  std::vector<Finding> undefined;

  /// What was compared, with files and names filled in.
  FunctionSource function;
  FunctionSource summary;
  /// As C spells it in a cast.
  std::string returnType;
  DataModel dataModel = DataModel::ILP32;
  /// What the verdict holds for: a phrase for each argument and each precondition.
  std::vector<std::string> bounds;
  std::vector<Context> contexts;
  /// The contexts in which samples stood in for some inputs.
  std::vector<Context> sampled;

  /// The summary has no behaviour at all: an Under-approximation that is worth nothing.
  bool coversNothing = false;
  /// Lines of either side that no input reached, and those that some did. Both are empty after a refutation.
  std::vector<SourceLocation> unreached;
  std::vector<SourceLocation> reached;
  /// Functions of summbv's libc that the result relies on.
  std::vector<std::string> models;
  /// Sentences on what else the verdict does not cover.
  std::vector<std::string> notes;
  Statistics statistics;
};

/// Throws Error on bad input.
SUMMBV_API Report validate(const Validation& job);

/// One report for each of `tests`, which stand in for `job.bounds`. The sources are compiled once, and
/// the limits are for all tests together.
SUMMBV_API std::vector<Report> validate(const Validation& job, const std::vector<Bounds>& tests);

} // namespace summbv
