// Which heap blocks nothing reaches. It needs only an engine and a memory, so any command can use it.
#pragma once

#include "exec/reach.h"

namespace summbv::checking {

struct Block {
  memory::ObjectId id;
  /// In a merged state, the inputs for which this is so.
  term::Term when;
};

/// The heap blocks that have not been freed, oldest first.
std::vector<Block> liveBlocks(const memory::Memory& memory);

/// Those of them that no chain of pointers reaches from `roots`, or from a live object that is not on the
/// heap. A local with no name, which may be a temporary that is done with, counts only if `namelessHold`.
std::vector<Block> lostBlocks(exec::Engine& engine, const memory::Memory& memory, unsigned pointerWidth,
                              std::span<const memory::Value> roots, bool namelessHold);

/// The values in registers that a frame and its callers still need.
std::vector<memory::Value> heldValues(const exec::Frame& top, exec::Image& image, const exec::Reach& reach,
                                      bool includesLibc);

} // namespace summbv::checking
