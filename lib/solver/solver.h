// Answers questions about a path. A query goes down a cascade of stages, and stops at the first answer.
#pragma once

#include "solver/bit_solver.h"
#include "solver/conflicts.h"
#include "solver/local_search.h"
#include "solver/mentions.h"
#include "solver/path_condition.h"
#include "solver/speculation.h"
#include "solver/z3_solver.h"
#include "term/substitute.h"

#include <map>

namespace summbv::solver {

class Abstraction;

class Solver {
public:
  Solver(term::Terms& terms, Watchdog& watchdog);
  ~Solver();

  term::Terms& terms() { return terms_; }
  Watchdog& watchdog() { return watchdog_; }

  /// A model of the path and the condition, if there is one. Throws Undecided or Postponed if it cannot tell.
  std::optional<term::Model> solve(const PathCondition& path, Term condition);
  bool mayHold(const PathCondition& path, Term condition) { return solve(path, condition).has_value(); }
  bool mustHold(const PathCondition& path, Term condition) {
    return !mayHold(path, terms_.bitNot(condition));
  }

  /// The path with one more constraint, if any input is left.
  std::optional<PathCondition> narrow(const PathCondition& path, Term condition);
  /// The same where `model` is known to satisfy both.
  PathCondition extend(const PathCondition& path, Term condition, term::Model model);

  struct Branches {
    std::optional<PathCondition> yes;
    std::optional<PathCondition> no;
  };
  /// Where only one side is possible, it is the path itself. A speculative path with no input has a `yes`.
  Branches split(const PathCondition& path, Term condition);
  /// The same without the deferred constraints, so a side may be speculative.
  Branches speculate(const PathCondition& path, Term condition);
  /// The path with a true model, if it has one.
  std::optional<PathCondition> confirm(const PathCondition& path) {
    return narrow(path, terms_.boolean(true));
  }
  /// Confirms a speculative path if there is work to spare for it. False if no input takes it.
  bool audit(PathCondition& path);
  Speculation& speculation() { return speculation_; }
  const Speculation& speculation() const { return speculation_; }
  /// The union of paths of one run.
  PathCondition join(std::span<const PathCondition> paths, PathTree::Meet meet);

  /// Unsigned. The term must fit a word.
  Word maximum(const PathCondition& path, Term term);
  Word minimum(const PathCondition& path, Term term);

  /// Equal to the term on this path, and usually smaller. Calls in a row for one path share their work.
  Term simplify(const PathCondition& path, Term term);
  Term substitute(Term term, term::Substituter::Rule rule);
  std::vector<Term> variablesOf(Term term, std::uint8_t roles = term::anyRole);
  /// The condition, with the part of the path that bears on it.
  Query slice(const PathCondition& path, Term condition);
  term::Evaluator& evaluator() { return evaluator_; }
  Z3Solver& z3() { return z3_; }

  /// A query that takes more than this is hard. With less patience, only the quick stages are asked.
  static constexpr std::uint64_t easyWork = 1'000'000;
  /// The most work that one query may take before it is postponed; 0 for no limit.
  void setPatience(std::uint64_t work) { patience_ = work; }
  std::uint64_t patience() const { return patience_; }
  /// Adds the queries that each stage has answered and, in a profile, their time.
  void addStatistics(Statistics& statistics) const;

  /// Sees each condition that a path is found to rule out.
  std::function<void(const PathCondition&, Term)> onRefuted;

private:
  friend class PathCopier;

  enum Stage : std::uint8_t {
    Rewriting,
    Decided,
    Conflict,
    CurrentModel,
    Domain,
    Diagrams,
    Cache,
    Search,
    Enumeration,
    Skeleton,
    Bits,
    Cases,
    Z3,
    StageCount
  };
  using Solution = std::optional<term::Model>;
  /// That there is no model is always certain.
  struct Result {
    Solution model;
    bool isCertain = true;
  };

  /// Whether it has a model, and its groups have all of its constraints.
  bool isPlain(const PathCondition& path);
  Result timed(llvm::function_ref<Result()> query);
  /// It may leave out the deferred constraints and, to make a guess, what is too deep of the condition.
  Result cascade(const PathCondition& path, Term condition, bool guesses);
  Result solveInGroups(const PathCondition& path, Term condition, bool triesDiagrams);
  Term shallowPartOf(Term condition);
  Solution solveWhole(const PathCondition& path, Term condition, term::Model guess);
  Query sliceOfGroups(const PathCondition& path, Term condition);
  void addVariables(Query& query, const Facts& facts);
  Solution solveInDomain(const PathCondition& path, Term atom, bool holds);
  Solution solveByFreeVariables(const PathCondition& path, Term condition);
  Solution solveCached(Query query, const Facts& facts);
  bool search(Query& query, const Facts& facts, BitSolver& bits);
  bool isRefutedBySkeleton(Query& query, std::uint64_t work);
  bool searchLocally(Query& query, const Facts& facts);
  bool searchHard(Query& query, const Facts& facts, bool hasFloats);
  bool isSolved(const Query& query);
  void crossCheck(const PathCondition& path, Term condition, const Solution& solution);

  // In cubes.cpp.
  std::optional<Result> solveByDiagrams(const PathCondition& path, Term condition, bool guesses);
  std::optional<Result> searchCubes(const PathCondition& path, Term condition);

  // In paths.cpp.
  void addConstraints(const PathCondition::Step& step, std::span<const Term> constraints);
  std::optional<Branches> knownSide(const PathCondition& path, Term condition);
  Result guess(const PathCondition& path, Term condition);
  std::optional<PathCondition> extendByGuess(const PathCondition& path, Term condition, Result result);

  template <class Outcome>
  Outcome answered(Stage stage, Outcome result) {
    ++answers_[stage];
    lastStage_ = stage;
    return result;
  }

  term::Terms& terms_;
  Watchdog& watchdog_;
  term::Evaluator evaluator_;
  term::Substituter substituter_;
  term::Substituter simplifier_;
  /// The path that `simplifier_` remembers.
  PathCondition simplified_;
  Mentions mentions_;
  Speculation speculation_;
  Conflicts conflicts_;
  std::unique_ptr<Abstraction> abstraction_;
  /// Small queries by their conditions, each with its variables' values if it has a model.
  std::map<std::vector<std::uint32_t>, std::optional<std::vector<std::pair<Term, Word>>>> cache_;
  LocalSearch localSearch_;
  BitSolver bits_;
  /// For queries with the deferred constraints, which would crowd out the others' clauses.
  BitSolver wholeBits_;
  /// Keeps its place in a hard query while easy ones are asked.
  BitSolver hardBits_;
  BitSolver skeletonBits_;
  Z3Solver z3_;
  std::uint64_t patience_ = 0;
  /// The queries of one job are alike, so a stage gets work by how it has done lately.
  double searchSuccess_ = 1;
  unsigned searchesSkipped_ = 0;
  bool skeletonWonLast_ = false;
  bool casesWonLast_ = false;
  bool diagramsWonLast_ = false;
  std::uint64_t wastedOnDiagrams_ = 0;
  std::array<std::uint64_t, StageCount> answers_{};
  std::array<double, StageCount> seconds_{};
  Stage lastStage_ = Rewriting;
  bool isTiming_ = false;
};

/// Sets the solver's patience for as long as it lives.
class Patience {
public:
  Patience(Solver& solver, std::uint64_t work) : solver_(solver), before_(solver.patience()) {
    solver.setPatience(work);
  }
  Patience(const Patience&) = delete;
  ~Patience() { solver_.setPatience(before_); }

private:
  Solver& solver_;
  std::uint64_t before_;
};

} // namespace summbv::solver
