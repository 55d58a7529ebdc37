// From the blocks that one path enters to the source lines that it runs, in order.
#pragma once

#include "exec/image.h"

#include <summbv/finding.h>

namespace summbv::exec {

class Trail {
public:
  explicit Trail(program::Program& program) : program_(&program) {}

  /// For `Options::onBlock`.
  void enter(const State& state, program::BlockId block);
  /// The lines up to `end`, which is where the path stopped. With no place, every call has returned.
  SourcePath upTo(const SourceLocation& end) const;

private:
  /// The block that a frame is in, and how many of its lines have run. A call may come between two of them.
  struct OpenBlock {
    std::span<const program::LocationId> lines;
    std::size_t done = 0;
  };

  bool runUpTo(OpenBlock& block, const SourceLocation& where);
  void leaveFrame();
  void add(SourceLocation where);

  program::Program* program_;
  /// By depth.
  std::vector<OpenBlock> frames_;
  SourcePath path_;
};

} // namespace summbv::exec
