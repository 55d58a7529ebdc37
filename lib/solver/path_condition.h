// The inputs that take one path. Unless it is speculative, it has a model, and so is never unsatisfiable.
#pragma once

#include "solver/facts.h"
#include "solver/groups.h"
#include "term/evaluator.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace summbv::solver {

/// Copies cost nothing. The paths of a run form a tree of steps.
class PathCondition {
public:
  /// What `Abstraction` has made of a path. It starts as every input.
  struct Abstract {
    std::uint32_t diagram = 1;
    std::uint32_t epoch = 0;
    bool isPartial = false;
  };

  struct Step : Counted {
    ~Step() { parent.releaseChain(&Step::parent); }

    Ref<Step> parent;
    Term constraint = nullptr;
    std::uint32_t depth = 0;
    /// The depth of the last constraint on any variable but inputs and their addresses.
    std::uint32_t lastOnOthers = 0;
    Facts facts;
    /// Deferred constraints join them as the solver comes to allow deeper ones.
    mutable Groups groups;
    /// The last result of `asTerm`, and what it was asked for.
    mutable Term conjunction = nullptr;
    mutable std::uint32_t conjunctionAfter = 0;
    mutable Abstract abstract;
  };

  PathCondition() : last_(Ref<Step>::make()) {}

  const Facts& facts() const { return last_->facts; }
  const Groups& groups() const { return last_->groups; }
  const term::Model& model() const { return model_; }
  /// Its model is only a guess, and it may have none. Only `Solver::speculate` starts such a path.
  bool isSpeculative() const { return isSpeculative_; }
  std::uint32_t depth() const { return last_->depth; }
  const Step* last() const { return last_.get(); }

  /// The conjunction of the constraints after the first `depth`.
  Term asTerm(term::Terms& terms, std::uint32_t depth = 0) const;
  /// The constraints after the first `depth`, oldest first.
  std::vector<Term> constraintsAfter(std::uint32_t depth) const;
  /// The same condition with another of its models.
  PathCondition withModel(term::Model model) const { return {last_, std::move(model)}; }

private:
  friend class Solver;
  friend class PathTree;
  friend class PathCopier;

  PathCondition(Ref<Step> last, term::Model model, bool isSpeculative = false)
      : last_(std::move(last)), model_(std::move(model)), isSpeculative_(isSpeculative) {}

  Ref<Step> last_;
  term::Model model_;
  bool isSpeculative_ = false;
};

/// Folds paths of one run together, from the leaves of their tree upwards, so that what they share is
/// said once.
class PathTree {
public:
  /// Called as two paths, or two folded groups, meet. The second is folded into the first. If the two are
  /// disjoint, `isFirst` tells them apart.
  using Meet = llvm::function_ref<void(std::size_t first, std::size_t second, Term isFirst)>;

  /// The paths' last common ancestor, with the model of one of them, and their disjunction below it.
  struct Union {
    PathCondition ancestor;
    Term rest;
    /// How often the facts of a path were consulted, which may be far more often than there are paths.
    std::uint64_t questions = 0;
  };

  /// `extras` is empty, or has one more condition for each path.
  static Union fold(term::Terms& terms, std::span<const PathCondition> paths,
                    std::span<const Term> extras = {}, Meet meet = nullptr);
  /// The disjunction as one term, without the first `depth` constraints, which all must share.
  static Term any(term::Terms& terms, std::span<const PathCondition> paths, std::uint32_t depth,
                  std::span<const Term> extras = {});
};

} // namespace summbv::solver
