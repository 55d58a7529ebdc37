// Makes a random input short, printable and small, by running variants of it.
#pragma once

#include "check/runner.h"

namespace summbv::checking {

/// The result still shows the fault. It takes about this much work at most.
Seed reduce(Runner& runner, Seed seed, const Site& site, std::uint64_t work);

} // namespace summbv::checking
