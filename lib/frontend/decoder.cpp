#include "frontend/decoder.h"

#include "frontend/lowering.h"

namespace summbv::frontend {

program::Code decode(const llvm::Function& function, Unit& unit, Resolver& resolver) {
  Draft draft;
  Lowering lowering(function, unit, resolver, draft);
  lowering.run();
  // Each pass makes work for the others: a block loses its last move, or a copy's uses join its block.
  for (int round = 0; round < 3; ++round) {
    simplifyBlocks(draft);
    simplifyRegisters(draft);
    // In optimised code, threading would only peel loops and make them irreducible.
    if (round == 0 && !lowering.isOptimised()) threadDecidedBranches(draft);
  }
  return finish(std::move(draft));
}

} // namespace summbv::frontend
