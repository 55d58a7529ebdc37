// Can this program reach an error for any input, however long it runs?
//
//   summbv::ProveReport report = summbv::prove({.files = {"loop.c"}});
#pragma once

#include <summbv/check_report.h>

namespace summbv {

enum class ProveEngine {
  /// The other three in turns, sharing what they learn.
  Portfolio,
  /// Invariants learnt from samples.
  Learner,
  /// Z3's solver for Horn clauses.
  Spacer,
  /// `check`'s search, and one that ends a path at a state which it has seen before.
  Search,
};

struct LearnerSettings {
  /// The linear classifier's C: the price of a sample on the wrong side.
  double penalty = 1;
  /// The largest coefficient in an atom from the classifier. 0 leaves the classifier out.
  unsigned coefficientBound = 8;
  /// The decision tree may test remainders by these, and by those that the program takes.
  std::vector<unsigned> moduli{2};
  /// Of the equalities that are fitted to the samples: 1 to 3.
  unsigned degree = 3;
  /// The steps of concrete runs, from one loop head or call to the next, that give the first samples.
  unsigned samples = 600;
  std::uint64_t seed = 0;
};

struct Prove {
  /// `.c`, `.i`, `.ll` or `.bc`. The program starts at `main`.
  std::vector<std::filesystem::path> files;
  /// Empty, or reachability, which may name the error function.
  Property property;
  ProveEngine engine = ProveEngine::Portfolio;
  LearnerSettings learner;
  /// Fill in `ProveReport::clauses`.
  bool wantsClauses = false;
  /// Fill in `Trace::path`.
  bool wantsPaths = false;
  /// The default data model is ILP32.
  CompileOptions compile;
  Limits limits;
};

/// What holds whenever a run comes to one place.
struct Invariant {
  enum class Kind {
    /// At the head of a loop.
    Loop,
    /// As a recursive function is called.
    Precondition,
    /// As it returns.
    Summary,
  };

  Kind kind = Kind::Loop;
  SourceLocation where;
  std::string function;
  /// The calls that lead there, innermost first. A loop has an invariant for each way to reach it.
  std::vector<SourceLocation> calledFrom;
  /// C over source variables, whose arithmetic does not wrap. `\result` is what the function returns,
  /// `\old(x)` is `x` as the function was called, and `f::x` is a variable of the caller `f`.
  std::string expression;
};

struct ProofCounts {
  std::uint64_t predicates = 0;
  std::uint64_t clauses = 0;
  std::uint64_t positiveSamples = 0;
  std::uint64_t negativeSamples = 0;
  std::uint64_t implicationSamples = 0;
  /// How often the learner's guess was put to the solver and refuted.
  std::uint64_t rounds = 0;
  /// The different states that the search has seen at loop heads and inputs.
  std::uint64_t states = 0;
};

/// A False result has one finding, which a concrete run has shown. The statistics are those of the search.
struct ProveReport : CheckReport {
  /// The one that gave the result; Portfolio if none did.
  ProveEngine engine = ProveEngine::Portfolio;
  /// Of a True result, by their places. A search that has followed every run needs none.
  std::vector<Invariant> invariants;
  ProofCounts counts;
  /// In CHC-COMP's format. Empty if they were not asked for, or could not be made, which a note then says.
  std::string clauses;
  /// The job as `check` would take it, for `toWitness`, `reproducer` and `replay`.
  Check program;
};

/// Throws Error on bad input.
SUMMBV_API ProveReport prove(const Prove& job);

/// `portfolio`, `learner`, `spacer` or `search`.
SUMMBV_API std::string_view name(ProveEngine engine);
/// `loop invariant`, `precondition` or `summary`.
SUMMBV_API std::string_view name(Invariant::Kind kind);
/// The finding or the invariants, and then the result.
SUMMBV_API std::string toText(const ProveReport& report, TextStyle style = {});
SUMMBV_API std::string toJson(const ProveReport& report);

/// One of the programs in a folder.
struct ProvedFile {
  std::filesystem::path file;
  ProveReport report;
  /// The file was bad input, and the report is empty.
  std::optional<Error> error;
};

/// One line, with its result and its time.
SUMMBV_API std::string toText(const ProvedFile& proved, TextStyle style = {});
/// How many have each result, in one line.
SUMMBV_API std::string toTally(std::span<const ProvedFile> files);
/// Each file's invariants, finding or error, and then the tally.
SUMMBV_API std::string toLog(std::span<const ProvedFile> files);
/// The result of all together, the tally, and each file's object under its name.
SUMMBV_API std::string toJson(std::span<const ProvedFile> files);

} // namespace summbv
