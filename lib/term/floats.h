// Conditions on floats, as conditions on their bits. Only arithmetic needs a theory of floats.
#pragma once

#include "term/terms.h"

namespace summbv::term {

/// What a float was before it was widened, which keeps its value.
Term unwidened(Term x);

Term isNaN(Terms& terms, Term x);
/// `==` and `<`: false for a NaN, and blind to the sign of zero.
Term floatEqual(Terms& terms, Term a, Term b);
Term floatLess(Terms& terms, Term a, Term b);
/// Whether `x`, cut to an integer, fits one of this width.
Term fitsInteger(Terms& terms, Term x, unsigned width, bool isSigned);

} // namespace summbv::term
