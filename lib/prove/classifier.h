// Directions that tell positive points from negative ones, from a linear support vector machine.
#pragma once

#include "horn/formula.h"
#include "support/watchdog.h"

#include <summbv/prove.h>

namespace summbv::proving {

/// The normal of the machine's hyperplane, rounded in a few ways to small integers. Each has two parameters
/// or more.
std::vector<horn::Polynomial> separatingDirections(std::span<const horn::Point* const> positives,
                                                   std::span<const horn::Point* const> negatives,
                                                   const LearnerSettings& settings, Watchdog& watchdog);

} // namespace summbv::proving
