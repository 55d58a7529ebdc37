// Terms -> Z3's expressions. Two float operations stay uninterpreted, so a model needs checking.
#pragma once

#include "term/walk.h"

#include <llvm/ADT/FloatingPointMode.h>

#include <z3++.h>

namespace summbv::solver {

class Z3Translator {
public:
  explicit Z3Translator(z3::context& context) : context_(context), expressions_(context) {}

  /// Always a bit-vector.
  z3::expr operator()(term::Term term);
  z3::expr holds(term::Term condition) { return (*this)(condition) == context_.bv_val(1, 1); }

private:
  z3::expr stored(term::Term term) const { return expressions_[static_cast<int>(index_[term])]; }
  z3::expr translate(term::Term term);
  z3::expr translateFloat(term::Term term);
  z3::expr uninterpreted(term::Term term);
  z3::expr constant(const llvm::APInt& value);
  z3::expr bit(const z3::expr& condition);
  z3::expr wrap(Z3_ast ast);
  z3::sort floatSort(unsigned width);
  z3::expr toFloat(term::Term term);
  z3::expr toBits(const z3::expr& number, unsigned width);
  z3::expr rounding(llvm::RoundingMode mode);

  z3::context& context_;
  z3::expr_vector expressions_;
  term::TermMap<std::uint32_t> index_;
};

} // namespace summbv::solver
