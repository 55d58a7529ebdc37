#pragma once

#include "program/type.h"

#include <summbv/inputs.h>

#include <span>

namespace summbv::inputs {

/// `bounds`, with what they leave open taken from `arguments`. Throws Error if those do not fit the
/// signature.
Bounds withArguments(Bounds bounds, std::span<const ArgumentBounds> arguments,
                     const program::Signature& signature);

} // namespace summbv::inputs
