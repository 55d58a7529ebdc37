// Terms -> circuits. The result of a float operation is left open, as new inputs.
#pragma once

#include "solver/circuit.h"
#include "support/watchdog.h"
#include "term/walk.h"

#include <llvm/ADT/ArrayRef.h>

namespace summbv::solver {

class Blaster {
public:
  /// Lowest bit first.
  using Wires = llvm::ArrayRef<Wire>;

  enum class Detail : std::uint8_t {
    Full,
    /// A comparison of one input with another is left open too.
    Skeleton,
  };

  Blaster(Watchdog& watchdog, Detail detail) : watchdog_(watchdog), detail_(detail) {}

  /// Valid until the next call.
  Wires wiresOf(term::Term term);
  const Circuit& circuit() const { return circuit_; }
  bool hasOpenComparisons() const { return hasOpenComparisons_; }
  void clear();

private:
  using Bits = llvm::SmallVector<Wire, 64>;

  Wires stored(term::Term term) const { return {&pool_[start_[term]], term->width}; }
  Bits blast(term::Term term);

  static Bits constant(const llvm::APInt& value);
  static Bits inverted(Wires a);
  Bits choose(Wire condition, Wires a, Wires b);
  /// Leaves the carry out in `carry`.
  Bits add(Wires a, Wires b, Wire& carry);
  Bits negateIf(Wire condition, Wires a);
  Bits multiply(Wires a, Wires b);
  Bits divide(term::Op op, Wires a, Wires b);
  Bits shift(term::Op op, Wires a, Wires count);
  Wire equal(Wires a, Wires b);
  Wire less(Wires a, Wires b, bool isSigned);
  Wire within(Wires a, term::Range range);
  Wire member(Wires byte, const term::ByteSet& set, term::Word base);

  Watchdog& watchdog_;
  Detail detail_;
  bool hasOpenComparisons_ = false;
  Circuit circuit_;
  term::TermMap<std::uint32_t> start_;
  std::vector<Wire> pool_;
};

} // namespace summbv::solver
