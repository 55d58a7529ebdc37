// Constrained Horn clauses over terms. Threads may share a system.
#pragma once

#include "horn/formula.h"
#include "term/walk.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace summbv::horn {

using term::Term;
using PredicateId = std::uint32_t;

/// An argument stands for the integer that its bits give, read in this way. It is a word wide at most.
struct Parameter {
  unsigned width = 0;
  bool isSigned = true;
};

struct Predicate {
  /// A symbol of SMT-LIB that no other has.
  std::string name;
  std::vector<Parameter> parameters;
};

struct Application {
  PredicateId predicate = 0;
  std::vector<Term> arguments;
};

/// For all values of its variables, the body and the guard imply the head. A query has no head, and says
/// that they never hold.
struct Clause {
  std::vector<Application> body;
  Term guard = nullptr;
  std::optional<Application> head;
};

/// Two variables that stand for a signed `a op b`, and for its not overflowing. Only a guard that asks for
/// `fits` depends on `result`, so the operation is that of the integers.
struct Operation {
  term::Op op = term::Op::Add;
  Term a = nullptr;
  Term b = nullptr;
  Term result = nullptr;
  Term fits = nullptr;
};

struct System {
  std::vector<Predicate> predicates;
  std::vector<Clause> clauses;
  /// Under both of their variables.
  llvm::DenseMap<Term, Operation> operations;
  /// Those that are better read as unsigned. It changes no meaning.
  llvm::DenseSet<Term> unsignedVariables;

  const Operation* operationOf(Term variable) const {
    const auto found = operations.find(variable);
    return found == operations.end() ? nullptr : &found->second;
  }
};

/// Those in the parts of the term that have not been seen, which it marks.
inline std::vector<Term> newVariablesIn(Term root, term::TermMap<bool>& seen) {
  std::vector<Term> variables;
  term::walkUp(
      root, [&](Term term) { return seen.contains(term); },
      [&](Term term) {
        seen.set(term, true);
        if (term->is(term::Op::Variable)) variables.push_back(term);
      });
  return variables;
}

/// For each predicate, what is claimed of it.
using Solution = std::vector<Lemmas>;

/// How terms are put to Z3. Each leaves out no run of the machine.
enum class Arithmetic : std::uint8_t {
  /// Integers. A signed one has no bounds, and so no overflow ends a run.
  Unbounded,
  /// Integers in their types' ranges, which wrap where the machine's do. The result of an overflow, which no
  /// run uses, is out of range.
  Bounded,
  /// The same, where that result has any value in range: just what the terms say.
  Exact,
  /// Bit-vectors. Only they are exact for floats, and for bitwise operations on two variables.
  Bits,
};

/// In CHC-COMP's format: over integers where that is exact, or there are floats, and else over bit-vectors.
std::string toChcComp(const System& system);

} // namespace summbv::horn
