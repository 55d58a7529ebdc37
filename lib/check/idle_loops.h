// Loops in which one turn cannot affect the next, such as `while (x < 0) {}`.
#pragma once

#include "exec/reach.h"

namespace summbv::checking {

/// The first instruction of each such loop of the user's. A path that goes round one does so for ever, and
/// has shown all that it will.
std::set<const program::Instruction*> idleLoops(program::Program& program, const exec::Reach& reach);

} // namespace summbv::checking
