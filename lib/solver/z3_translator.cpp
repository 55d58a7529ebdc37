#include "solver/z3_translator.h"

#include "term/fold.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv::solver {

using namespace term;

namespace {

/// The x87 format stores the leading bit of its significand, which Z3's formats leave out.
constexpr unsigned x87Width = 80;

} // namespace

z3::expr Z3Translator::operator()(Term root) {
  walkUp(
      root, [&](Term term) { return index_.contains(term); },
      [&](Term term) {
        expressions_.push_back(translate(term));
        index_.set(term, expressions_.size() - 1);
      });
  return stored(root);
}

z3::expr Z3Translator::wrap(Z3_ast ast) {
  context_.check_error();
  return {context_, ast};
}

z3::expr Z3Translator::constant(const llvm::APInt& value) {
  return context_.bv_val(llvm::toString(value, 10, false).c_str(), value.getBitWidth());
}

z3::expr Z3Translator::bit(const z3::expr& condition) {
  return z3::ite(condition, context_.bv_val(1, 1), context_.bv_val(0, 1));
}

z3::expr Z3Translator::translate(Term term) {
  if (term->isConstant()) return constant(term->bits());
  if (term->is(Op::Variable))
    return context_.constant(context_.int_symbol(static_cast<int>(term->id)), context_.bv_sort(term->width));
  if (isFloatOp(term->op)) return translateFloat(term);
  const z3::expr a = stored(term->operand[0]);
  const z3::expr b = stored(term->operands().back());
  const unsigned from = term->operand[0]->width;
  const auto within = [&](Range range) {
    if (range.span == 0) return a == context_.bv_val(range.low, from);
    return z3::ule(a - context_.bv_val(range.low, from), context_.bv_val(range.span, from));
  };
  switch (term->op) {
  case Op::Not: return from == 1 ? bit(a == 0) : ~a;
  case Op::And: return from == 1 ? bit(a == 1 && b == 1) : a & b;
  case Op::Or: return a | b;
  case Op::Xor: return a ^ b;
  case Op::Add: return a + b;
  case Op::Sub: return a - b;
  case Op::Mul: return a * b;
  case Op::UDiv: return z3::udiv(a, b);
  case Op::SDiv: return a / b;
  case Op::URem: return z3::urem(a, b);
  case Op::SRem: return z3::srem(a, b);
  case Op::Shl: return z3::shl(a, b);
  case Op::LShr: return z3::lshr(a, b);
  case Op::AShr: return z3::ashr(a, b);
  case Op::Concat: return z3::concat(a, b);
  case Op::Extract: return a.extract(term->value + term->width - 1, term->value);
  case Op::ZExt: return z3::zext(a, term->width - from);
  case Op::SExt: return z3::sext(a, term->width - from);
  case Op::Ite: return z3::ite(a == 1, stored(term->operand[1]), b);
  case Op::Eq: return bit(a == b);
  case Op::Ult: return bit(z3::ult(a, b));
  case Op::Slt: return bit(a < b);
  case Op::Within: return bit(within(term->interval()));
  default: {
    z3::expr_vector runs(context_);
    for (const Range run : term->bytes().runs()) runs.push_back(within(run));
    return bit(z3::mk_or(runs));
  }
  }
}

z3::sort Z3Translator::floatSort(unsigned width) {
  const unsigned precision = llvm::APFloat::semanticsPrecision(floatFormat(width));
  return context_.fpa_sort(width - precision - (width == x87Width ? 1 : 0), precision);
}

z3::expr Z3Translator::toFloat(Term term) {
  z3::expr bits = stored(term);
  if (term->width == x87Width) bits = z3::concat(bits.extract(79, 64), bits.extract(62, 0));
  return wrap(Z3_mk_fpa_to_fp_bv(context_, bits, floatSort(term->width)));
}

z3::expr Z3Translator::toBits(const z3::expr& number, unsigned width) {
  z3::expr bits = wrap(Z3_mk_fpa_to_ieee_bv(context_, number));
  if (width == x87Width)
    bits = z3::concat(bits.extract(78, 63), z3::concat(bit(bits.extract(77, 63) != 0), bits.extract(62, 0)));
  const z3::expr notANumber = constant(llvm::APFloat::getQNaN(floatFormat(width)).bitcastToAPInt());
  return z3::ite(wrap(Z3_mk_fpa_is_nan(context_, number)), notANumber, bits);
}

z3::expr Z3Translator::rounding(llvm::RoundingMode mode) {
  switch (mode) {
  case llvm::RoundingMode::TowardZero: return wrap(Z3_mk_fpa_rtz(context_));
  case llvm::RoundingMode::TowardPositive: return wrap(Z3_mk_fpa_rtp(context_));
  case llvm::RoundingMode::TowardNegative: return wrap(Z3_mk_fpa_rtn(context_));
  case llvm::RoundingMode::NearestTiesToAway: return wrap(Z3_mk_fpa_rna(context_));
  default: return wrap(Z3_mk_fpa_rne(context_));
  }
}

z3::expr Z3Translator::uninterpreted(Term term) {
  z3::sort_vector sorts(context_);
  z3::expr_vector operands(context_);
  for (const Term operand : term->operands()) {
    operands.push_back(stored(operand));
    sorts.push_back(operands.back().get_sort());
  }
  return context_.function(term->is(Op::FRem) ? "fmod" : "fma", sorts,
                           context_.bv_sort(term->width))(operands);
}

z3::expr Z3Translator::translateFloat(Term term) {
  // Z3's remainder is not `fmod`, and does not fit in memory. Its fused multiply-add has had wrong answers.
  if (term->is(Op::FRem) || term->is(Op::FFma)) return uninterpreted(term);
  const unsigned width = term->width;
  const z3::expr nearest = rounding(llvm::RoundingMode::NearestTiesToEven);
  if (term->is(Op::SignedToF) || term->is(Op::UnsignedToF)) {
    const auto convert = term->is(Op::SignedToF) ? Z3_mk_fpa_to_fp_signed : Z3_mk_fpa_to_fp_unsigned;
    return toBits(wrap(convert(context_, nearest, stored(term->operand[0]), floatSort(width))), width);
  }
  const z3::expr a = toFloat(term->operand[0]);
  const z3::expr b = toFloat(term->operands().back());
  const z3::expr cut = rounding(llvm::RoundingMode::TowardZero);
  const auto result = [&](Z3_ast number) { return toBits(wrap(number), width); };
  switch (term->op) {
  case Op::FAdd: return result(Z3_mk_fpa_add(context_, nearest, a, b));
  case Op::FSub: return result(Z3_mk_fpa_sub(context_, nearest, a, b));
  case Op::FMul: return result(Z3_mk_fpa_mul(context_, nearest, a, b));
  case Op::FDiv: return result(Z3_mk_fpa_div(context_, nearest, a, b));
  case Op::FSqrt: return result(Z3_mk_fpa_sqrt(context_, nearest, a));
  case Op::FRound:
    return result(
        Z3_mk_fpa_round_to_integral(context_, rounding(static_cast<llvm::RoundingMode>(term->value)), a));
  case Op::FToSigned: return wrap(Z3_mk_fpa_to_sbv(context_, cut, a, width));
  case Op::FToUnsigned: return wrap(Z3_mk_fpa_to_ubv(context_, cut, a, width));
  default: return result(Z3_mk_fpa_to_fp_float(context_, nearest, a, floatSort(width)));
  }
}

} // namespace summbv::solver
