// The polynomial equalities that some points satisfy.
#pragma once

#include "horn/formula.h"
#include "support/watchdog.h"

namespace summbv::proving {

/// Polynomials up to this degree that are zero at every point, of which there must be some. None is a
/// multiple of another, and none has large coefficients. Of many parameters, only the first have products.
std::vector<horn::Polynomial> fitEqualities(std::span<const horn::Point> points, unsigned degree,
                                            Watchdog& watchdog);

} // namespace summbv::proving
