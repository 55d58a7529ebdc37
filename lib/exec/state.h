// A program part of the way along one path, or along several that have merged.
#pragma once

#include "exec/draws.h"
#include "memory/memory.h"
#include "solver/path_condition.h"

namespace summbv::exec {

using memory::ObjectId;
using memory::Value;
using solver::PathCondition;
using term::Term;
using term::Word;

struct Routine;

/// What lies between a point and the end of the program, as far as merging cares.
struct Outlook {
  /// A hook may ask about the path.
  bool queries = false;
  /// How many ways there are to the end, up to `manyPaths`.
  std::uint8_t paths = 1;

  static constexpr std::uint8_t manyPaths = 5;

  Outlook then(Outlook later) const {
    return {queries || later.queries,
            static_cast<std::uint8_t>(std::min<unsigned>(paths * later.paths, manyPaths))};
  }
};

/// Forks share the frames below the top one.
struct Frame : Counted {
  Frame() = default;
  Frame(const Frame&) = default;
  ~Frame() { caller.releaseChain(&Frame::caller); }

  Routine* routine = nullptr;
  /// The instruction to run; in a caller, the one after the call.
  std::uint32_t next = 0;
  std::uint32_t depth = 0;
  std::vector<Value> registers;
  /// The objects that die on return, and the stack as it was before them. The first are the code's seats,
  /// which may be empty.
  llvm::SmallVector<ObjectId, 2> locals;
  memory::Area stackAtEntry;
  Value variadicArguments;
  Ref<Frame> caller;

  /// From the return on, and whether the result feeds an address or a loop bound. Found when first needed.
  mutable std::optional<Outlook> afterReturn;
  mutable bool resultIsHot = false;
};

/// A path condition that `push_pc` saved.
struct Scope : Counted {
  Scope(PathCondition saved, std::uint64_t view, Ref<Scope> outer)
      : saved(std::move(saved)), view(view), outermost(outer ? outer->outermost : this),
        outer(std::move(outer)) {}
  ~Scope() { outer.releaseChain(&Scope::outer); }

  PathCondition saved;
  std::uint64_t view;
  const Scope* outermost;
  Ref<Scope> outer;
};

struct State {
  State(PathCondition path, memory::Memory memory) : path(std::move(path)), memory(std::move(memory)) {}

  /// What no `pop_pc` can take back.
  const PathCondition& lastingPath() const { return scopes ? scopes->outermost->saved : path; }

  PathCondition path;
  memory::Memory memory;
  Ref<Frame> frame;
  Ref<Scope> scopes;
  /// States of one lineage have disjoint conditions. Forgetting a fork starts a new one.
  std::uint64_t lineage = 0;
  /// Changes at each fork that a query could tell from no fork.
  std::uint64_t view = 0;
  /// Counting for each path lets different paths share their variables, and so their terms.
  std::uint32_t variablesMade = 0;
  DrawLog draws = 0;
  /// For hooks to use, as for the state of an automaton. States with different marks stay apart.
  std::uint64_t mark = 0;
  /// About how many paths have merged into it.
  double multiplicity = 1;
};

} // namespace summbv::exec
