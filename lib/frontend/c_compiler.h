// C -> a unit.
#pragma once

#include "frontend/unit.h"

namespace summbv::frontend {

/// Compiles `origin.source`, and fills in `origin.facts`.
UnitRef compileC(Origin origin);

} // namespace summbv::frontend
