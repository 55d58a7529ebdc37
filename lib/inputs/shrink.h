// Makes an example short, printable and small.
#pragma once

#include "inputs/inputs.h"

namespace summbv::inputs {

/// A model of the path, with as many plain values as a bounded effort finds. If `accepts` is given, it must
/// hold of the path's own model, and holds of the result.
term::Model shrink(exec::Engine& engine, const solver::PathCondition& path,
                   std::span<const Variable> variables,
                   llvm::function_ref<bool(const term::Model&)> accepts = nullptr);

} // namespace summbv::inputs
