// Known bits and ranges, carried through each operation.
#pragma once

#include "term/term.h"

namespace summbv::term {

/// What holds of an operation's result, given what holds of its operands.
Estimate estimate(const Shape& shape, const Estimate& a, const Estimate& b, const Estimate& c);

/// Narrows an estimate to a range that the term is known to lie in.
Estimate narrowed(Estimate estimate, Range range, unsigned width);

} // namespace summbv::term
