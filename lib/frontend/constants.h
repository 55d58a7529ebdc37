// Constants and initialisers.
#pragma once

#include "frontend/resolver.h"
#include "program/program.h"

#include <llvm/IR/Operator.h>

namespace summbv::frontend {

/// What a `getelementptr` adds to its pointer.
struct Displacement {
  struct Term {
    const llvm::Value* index = nullptr;
    std::int64_t scale = 0;
  };

  /// The variable indices, and constants so large that they might wrap around.
  llvm::SmallVector<Term, 2> terms;
  /// Fits 32 bits.
  std::int64_t offset = 0;
};

Displacement displacementOf(const llvm::GEPOperator& address, const llvm::DataLayout& layout);

/// What stands for a label's address: a small number that is not 0.
std::uint64_t labelNumber(const llvm::BasicBlock& block);

/// The value of a scalar. Nothing if it takes instructions to compute.
std::optional<program::Constant> evaluate(const llvm::Constant& constant, const llvm::DataLayout& layout,
                                          Resolver& resolver);

/// Sets `bytes` and `relocations`, or else `unsupported`.
void readInitialiser(const llvm::Constant& initialiser, const llvm::DataLayout& layout, Resolver& resolver,
                     program::Global& global);

} // namespace summbv::frontend
