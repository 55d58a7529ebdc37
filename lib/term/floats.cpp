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

} // namespace

Term isNaN(Terms& terms, Term x) {
  const Term infinity = terms.constant(APFloat::getInf(floatFormat(x->width)).bitcastToAPInt());
  return terms.ult(magnitude(terms, infinity), magnitude(terms, x));
}

Term floatEqual(Terms& terms, Term a, Term b) {
  return terms.bitAnd(areOrdered(terms, a, b), terms.bitOr(terms.eq(a, b), areZeros(terms, a, b)));
}

Term floatLess(Terms& terms, Term a, Term b) {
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
