// The C in the bounds: `--defaultvalues` and `--assume`, which are compiled into functions and run.
#pragma once

#include "exec/reach.h"
#include "frontend/frontend.h"
#include "inputs/inputs.h"

namespace summbv::inputs {

/// `parameterCount` is called only if the bounds give constants. The names begin with `prefix`.
std::vector<frontend::Expression> expressionsOf(const Bounds& bounds,
                                                llvm::function_ref<std::size_t()> parameterCount,
                                                const std::string& prefix = "__summbv_expression_");

std::vector<program::FunctionId> functionsOf(program::Program& program,
                                             std::span<const frontend::Expression> expressions);

/// Runs expressions in a program that links them. Throws Undecided if one cannot be run.
struct Expressions {
  /// The values of the arguments that the bounds give as C constants, by index.
  std::map<unsigned, Typed> constants(const program::Signature& signature) const;
  /// Narrows the domain to the inputs that meet the preconditions.
  void applyAssumptions(Inputs& inputs, std::span<const Typed> arguments, const memory::Memory& memory) const;

  exec::Engine& engine;
  exec::Image& image;
  const exec::Reach& reach;
  std::span<const frontend::Expression> all;
};

} // namespace summbv::inputs
