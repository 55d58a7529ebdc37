// Random expressions, each built twice: through the rewriter, and as it stands in Z3's own API.
#pragma once

#include "random.h"
#include "solver/z3_translator.h"
#include "term/evaluator.h"
#include "term/terms.h"

namespace summbv::test {

using term::Term;

struct Expression {
  Term term;
  z3::expr expected;

  z3::expr holds() const { return expected == 1; }
};

/// Z3 as the oracle for one table of terms.
class Oracle {
public:
  bool isSatisfiable(const z3::expr& formula);
  z3::model modelOf(const term::Model& model, const std::vector<Expression>& variables);
  static llvm::APInt valueOf(const z3::model& model, const z3::expr& expression);
  /// Whether the expression is as the estimate says.
  z3::expr obeys(const z3::expr& expression, const term::Estimate& estimate);

  term::Terms terms;
  Watchdog watchdog{{}};
  term::Evaluator evaluator{watchdog};
  z3::context context;
  solver::Z3Translator translate{context};

private:
  z3::solver solver_{context, z3::solver::simple()};
};

/// A family of expressions. Each family has few widths and few kinds of operation, and takes its operands
/// from its latest members, so that the patterns which rules look for are common.
class Expressions {
public:
  struct Options {
    unsigned narrow;
    unsigned wide;
    /// Two input buffers' addresses are among the leaves. `wide` is then the width of a pointer.
    bool hasAddresses = false;
    /// Every other variable is a fresh one.
    bool hasFresh = false;
  };

  Expressions(Oracle& oracle, Random& random, Options options);

  /// Adds an operation to the family.
  Expression next();
  /// Adds a few operations, and a condition on them.
  Expression condition();

  /// Values that often coincide, with buffers that never overlap.
  term::Model sample();
  const std::vector<Expression>& all() const { return all_; }
  const std::vector<Expression>& variables() const { return variables_; }

private:
  enum class Kind {
    Sum,
    Product,
    Quotient,
    Shift,
    Bitwise,
    Logic,
    Choice,
    Extension,
    Part,
    Join,
    Comparison
  };

  Expression make(Kind kind);
  Expression operand(unsigned width);
  Expression constant(unsigned width);
  Expression variable(unsigned width);
  Expression declare(Term variable);
  Expression address();
  Expression binary(std::initializer_list<term::Op> ops, unsigned width);
  Expression complement(unsigned width);
  Expression extension();
  Expression part();

  Oracle& oracle_;
  term::Terms& terms_;
  Random& random_;
  Options options_;
  std::vector<Kind> kinds_;
  std::vector<Expression> all_;
  std::vector<Expression> variables_;
};

} // namespace summbv::test
