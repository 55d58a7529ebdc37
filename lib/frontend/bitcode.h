// Reads LLVM IR, as text or bitcode.
#pragma once

#include "frontend/unit.h"

namespace summbv::frontend {

/// Nothing if the IR names no target. Throws Error for a target other than x86.
std::optional<DataModel> targetOf(const Source& ir);

/// A verified module for this data model.
OwnedModule readModule(const Source& ir, DataModel model);

/// Trusted bitcode, with the bodies of its functions still to be materialised.
OwnedModule openLibrary(std::string_view bitcode);

} // namespace summbv::frontend
