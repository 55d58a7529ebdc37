// Copies states for the engine of another thread, which must be at rest meanwhile.
#pragma once

#include "exec/image.h"
#include "memory/copier.h"
#include "solver/path_copier.h"

namespace summbv::exec {

class StateCopier {
public:
  /// The image is that of `to`, and shares its addresses with the one that the states have run in.
  StateCopier(Engine& from, Engine& to, Image& image);

  /// It must be outside any `push_pc`, and hold no list.
  State operator()(const State& state);
  /// About what the copies have cost.
  std::uint64_t work() const { return 20 * values_.terms.size() + 500 * frames_.size(); }

private:
  Ref<Frame> copyFrames(const Frame* top);
  DrawLog copyDraws(DrawLog log);

  Engine& from_;
  Engine& to_;
  Image& image_;
  memory::Copier values_;
  solver::PathCopier paths_;
  llvm::DenseMap<const Frame*, Ref<Frame>> frames_;
  llvm::DenseMap<DrawLog, DrawLog> draws_{{0, 0}};
};

} // namespace summbv::exec
