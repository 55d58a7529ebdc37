#include "exec/trail.h"

namespace summbv::exec {
namespace {

constexpr std::size_t mostLinesInTrail = 20'000;

} // namespace

void Trail::enter(const State& state, program::BlockId block) {
  const Frame& frame = *state.frame;
  if (path_.isCutShort) return;
  while (frames_.size() > frame.depth) leaveFrame();
  frames_.resize(frame.depth);
  if (block == 0 && !frames_.empty() && frame.caller->next != 0)
    runUpTo(frames_.back(), program_->location(locationOf(*frame.caller, false)));
  frames_.push_back({frame.routine->code->blocks[block].lines});
}

SourcePath Trail::upTo(const SourceLocation& end) const {
  Trail rest = *this;
  while (!rest.frames_.empty() && !rest.runUpTo(rest.frames_.back(), end)) rest.leaveFrame();
  rest.add(end);
  return std::move(rest.path_);
}

/// False if the block has no such line.
bool Trail::runUpTo(OpenBlock& block, const SourceLocation& where) {
  const auto found = std::ranges::find_if(block.lines, [&](program::LocationId id) {
    const SourceLocation line = program_->location(id);
    return line.line == where.line && line.file == where.file;
  });
  if (found == block.lines.end()) return false;
  for (; block.lines.begin() + block.done <= found; ++block.done)
    add(program_->location(block.lines[block.done]));
  add(where);
  return true;
}

void Trail::leaveFrame() {
  const OpenBlock& block = frames_.back();
  for (const program::LocationId id : block.lines.subspan(block.done)) add(program_->location(id));
  frames_.pop_back();
}

void Trail::add(SourceLocation where) {
  where.column = 0;
  if (where.line == 0 || (!path_.lines.empty() && path_.lines.back() == where)) return;
  path_.isCutShort = path_.lines.size() == mostLinesInTrail;
  if (!path_.isCutShort) path_.lines.push_back(std::move(where));
}

} // namespace summbv::exec
