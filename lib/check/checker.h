// All of `check`, for a command that has made the target itself.
#pragma once

#include "check/target.h"
#include "support/watchdog.h"

namespace summbv::checking {

/// The property must not ask for leaks.
CheckReport checkTarget(const Target& target, Watchdog& watchdog);

} // namespace summbv::checking
