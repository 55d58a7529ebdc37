// Constraints, grouped so that those in different groups share no variable.
#pragma once

#include "support/persistent_map.h"
#include "support/ref.h"
#include "term/term.h"

#include <vector>

namespace summbv::solver {

using term::Term;

class Groups {
public:
  void add(Term constraint, std::span<const Term> variables);

  /// A constraint that joins no group, as it is too deep for now.
  void defer(Term constraint);
  bool hasDeferred() const { return static_cast<bool>(deferred_); }
  /// Takes out the deferred constraints that are no deeper than this.
  std::vector<Term> takeDeferred(unsigned deepest);

  /// Whether no constraint in a group mentions it.
  bool isFree(Term variable) const { return members_.find(variable->id) == nullptr; }
  /// Appends the constraints that are connected to these variables.
  void collect(std::span<const Term> variables, std::vector<Term>& constraints) const;

private:
  /// A tree that two groups join without copying. It is deep only along `larger`.
  struct Bag : Counted {
    Bag(Term constraint, Ref<Bag> larger, Ref<Bag> smaller)
        : constraint(constraint), larger(std::move(larger)), smaller(std::move(smaller)) {}
    ~Bag() { larger.releaseChain(&Bag::larger); }

    Term constraint;
    Ref<Bag> larger;
    Ref<Bag> smaller;
  };

  /// A node of a union-find forest. Only a leader has a bag.
  struct Member {
    Term leader = nullptr;
    std::uint32_t size = 1;
    Ref<Bag> bag;
  };

  std::vector<Term> leadersOf(std::span<const Term> variables) const;

  PersistentMap<Member> members_;
  /// A list along `larger`.
  Ref<Bag> deferred_;
  unsigned shallowestDeferred_ = ~0U;
};

} // namespace summbv::solver
