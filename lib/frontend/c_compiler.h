// C -> a unit.
#pragma once

#include "frontend/unit.h"

namespace summbv::frontend {

/// Compiles `origin.source`, and fills in `origin.facts`.
UnitRef compileC(Origin origin);

class Translation;

/// Its two steps. The first calls `use` on a stack that can hold the syntax tree. The translation may have
/// failed, and then the second throws.
void parseC(const Origin& origin, llvm::function_ref<void(Translation&)> use);
UnitRef generateUnit(Translation& translation, Origin origin);

} // namespace summbv::frontend
