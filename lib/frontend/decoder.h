// A function's IR -> its code.
#pragma once

#include "frontend/resolver.h"
#include "frontend/unit.h"

namespace summbv::frontend {

/// Needs the unit's lock. What cannot be decoded becomes an `Unsupported` instruction.
program::Code decode(const llvm::Function& function, Unit& unit, Resolver& resolver);

} // namespace summbv::frontend
