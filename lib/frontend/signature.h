// A function's C signature, and how the ABI has spread it over the function's registers.
#pragma once

#include "frontend/unit.h"

namespace summbv::frontend {

/// Needs the unit's lock. Throws Error if the C types cannot be told.
program::Signature signatureOf(llvm::Function& function, Unit& unit);

/// Whether a caller that expects more bits than the function returns should extend the sign.
bool returnsSigned(const llvm::Function& function, Unit& unit);

} // namespace summbv::frontend
