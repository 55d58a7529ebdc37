// Conditions and whole paths as decision diagrams.
//
// What a parser has decided about its input is the language of a small automaton, however many paths have
// merged. With the latest byte on top, each step adds a few nodes to that. Whatever is not about one
// variable's value, or would grow too large, becomes an opaque atom with a level of its own, so a diagram may
// allow more inputs than its condition does, but never fewer.
#pragma once

#include "solver/diagrams.h"
#include "solver/lifting.h"
#include "solver/path_condition.h"
#include "solver/query.h"

#include <llvm/ADT/DenseMap.h>

namespace summbv::solver {

class Abstraction {
public:
  /// A variable's bits from `lowBit` on, eight of them if it has as many.
  struct Byte {
    Term variable;
    unsigned lowBit;
    term::ByteSet values;
  };
  /// Inputs that a diagram allows: a set of values for some bytes, and a truth for some opaque atoms.
  struct Cube {
    std::vector<Byte> bytes;
    std::vector<Term> literals;
  };

  Abstraction(term::Terms& terms, Watchdog& watchdog)
      : terms_(terms), watchdog_(watchdog), diagrams_(watchdog) {}

  /// Begins a query, and may forget every diagram. No operation will visit more nodes than this.
  void prepare(std::int64_t mostVisits, std::uint64_t work);
  /// Throws Postponed if it runs out of that work, of room or of levels.
  Diagram of(Term condition);
  /// Its last step says whether any constraint had to be left out.
  Diagram of(const PathCondition& path);
  std::optional<Diagram> both(Diagram a, Diagram b) { return diagrams_.both(a, b, mostVisits_); }

  /// Stays with the values that `valueOf` gives for variables and atoms, where it can. There must be an
  /// input.
  Cube cubeOf(Diagram diagram, llvm::function_ref<Word(Term)> valueOf) const;

private:
  /// An opaque atom, or a variable and the lowest bit of one of its bytes.
  using Subject = std::pair<Term, unsigned>;

  Term step(Term term);
  Term stepOnChoice(Term term, Lifted choice);
  Term stepOnAtom(Term atom);
  std::optional<Diagram> testRange(Term bits, term::Range range);
  Diagram test(Subject subject, const term::ByteSet& values);
  void finish(Term term, std::optional<Diagram> diagram);

  term::Terms& terms_;
  Watchdog& watchdog_;
  Diagrams diagrams_;
  std::int64_t mostVisits_ = 0;
  std::uint64_t until_ = 0;
  std::uint32_t epoch_ = 0;
  term::TermMap<Diagram> known_;
  /// For each level, from 1 on.
  std::vector<Subject> subjects_;
  llvm::DenseMap<Subject, Diagrams::Level> levels_;
  /// The atoms whose choices are being lifted, the outermost first.
  std::vector<std::pair<Term, Lifted>> lifting_;
  std::int64_t liftsLeft_ = 0;
};

} // namespace summbv::solver
