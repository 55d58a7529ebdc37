// Sums and products in one canonical form, so that those which differ in order and grouping become one term.
#pragma once

#include "support/watchdog.h"
#include "term/terms.h"

namespace summbv::term {

/// An equal term. It may be larger, so this is for queries that are stuck, and not for every term.
Term normalisePolynomials(Terms& terms, Term root, Watchdog& watchdog);

} // namespace summbv::term
