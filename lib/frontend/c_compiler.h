// C -> a unit.
#pragma once

#include "frontend/unit.h"

namespace summbv::frontend {

/// Compiles `origin.source`, and fills in `origin.facts`.
UnitRef compileC(Origin origin);

class Translation;

/// Its two steps. The translation may have failed, and then the second throws.
std::unique_ptr<Translation> parseC(const Origin& origin);
UnitRef generateUnit(Translation& translation, Origin origin);

} // namespace summbv::frontend
