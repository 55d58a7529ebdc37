#include "term/floats.h"

#include "term/fold.h"

namespace summbv::term {
namespace {

using llvm::APFloat;

Term magnitude(Terms& terms, Term x) { return terms.extract(x, 0, x->width - 1); }

Term areOrdered(Terms& terms, Term a, Term b) {
  return terms.bitNot(terms.bitOr(isNaN(terms, a), isNaN(terms, b)));
}

Term areZeros(Terms& terms, Term a, Term b) {
  return terms.bitAnd(terms.isZero(magnitude(terms, a)), terms.isZero(magnitude(terms, b)));
}

/// C compares floats as doubles. Where both fit the narrower format, that needs no conversion.
void narrowBoth(Terms& terms, Term& a, Term& b) {
  std::array narrow{unwidened(a), unwidened(b)};
  const unsigned width = std::min(narrow[0]->width, narrow[1]->width);
  for (Term& x : narrow) {
    if (x->width == width) continue;
    if (!x->isConstant()) return;
    APFloat number(floatFormat(x->width), x->bits());
    bool isInexact = false;
    number.convert(floatFormat(width), APFloat::rmNearestTiesToEven, &isInexact);
    if (isInexact) return;
    x = terms.constant(number.bitcastToAPInt());
  }
  std::tie(a, b) = std::pair{narrow[0], narrow[1]};
}

} // namespace

Term unwidened(Term x) { return x->is(Op::FConvert) && x->operand[0]->width < x->width ? x->operand[0] : x; }

Term isNaN(Terms& terms, Term x) {
  x = unwidened(x);
  const Term infinity = terms.constant(APFloat::getInf(floatFormat(x->width)).bitcastToAPInt());
  return terms.ult(magnitude(terms, infinity), magnitude(terms, x));
}

Term floatEqual(Terms& terms, Term a, Term b) {
  narrowBoth(terms, a, b);
  return terms.bitAnd(areOrdered(terms, a, b), terms.bitOr(terms.eq(a, b), areZeros(terms, a, b)));
}

Term floatLess(Terms& terms, Term a, Term b) {
  narrowBoth(terms, a, b);
  const Term x = magnitude(terms, a);
  const Term y = magnitude(terms, b);
  const Term less = terms.ite(terms.signBit(a), terms.implies(terms.signBit(b), terms.ult(y, x)),
                              terms.bitAnd(terms.bitNot(terms.signBit(b)), terms.ult(x, y)));
  return terms.bitAnd(areOrdered(terms, a, b), terms.bitAnd(less, terms.bitNot(areZeros(terms, a, b))));
}

Term fitsInteger(Terms& terms, Term x, unsigned width, bool isSigned) {
  // The nearest floats that do not fit, found by rounding the nearest such integers outwards.
  const auto outside = [&](const llvm::APInt& integer, llvm::RoundingMode mode) {
    APFloat bound(floatFormat(x->width));
    bound.convertFromAPInt(integer, true, mode);
    return terms.constant(bound.bitcastToAPInt());
  };
  const llvm::APInt above = llvm::APInt::getOneBitSet(width + 2, isSigned ? width - 1 : width);
  const llvm::APInt below = isSigned ? -above - 1 : llvm::APInt::getAllOnes(width + 2);
  return terms.bitAnd(floatLess(terms, outside(below, APFloat::rmTowardNegative), x),
                      floatLess(terms, x, outside(above, APFloat::rmTowardPositive)));
}

} // namespace summbv::term
