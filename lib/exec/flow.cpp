#include "exec/flow.h"

#include "exec/reach.h"

namespace summbv::exec {

using program::BlockId;
using program::Opcode;

namespace {

constexpr unsigned deepestCallee = 8;

bool isAlwaysHot(Opcode opcode, unsigned position) {
  switch (opcode) {
  case Opcode::Load:
  case Opcode::Store:
  case Opcode::Allocate:
  case Opcode::RestoreStack:
  case Opcode::Call: return position == 0;
  case Opcode::Fill: return position != 1;
  case Opcode::Copy: return true;
  default: return false;
  }
}

/// Whether the bit was set.
bool take(llvm::BitVector& bits, program::Register index) {
  const bool wasSet = bits[index];
  bits.reset(index);
  return wasSet;
}

} // namespace

Flow* Flow::find(Routine& routine, Image& image, const Reach& reach, unsigned depth) {
  if (!routine.flow && !routine.isBeingAnalysed && depth <= deepestCallee) {
    routine.isBeingAnalysed = true;
    routine.flow.reset(new Flow(image.decoded(routine), image, reach, depth));
  }
  return routine.flow.get();
}

Flow::Flow(Routine& routine, Image& image, const Reach& reach, unsigned depth)
    : code_(*routine.code), image_(image), reach_(reach), depth_(depth) {
  std::vector<std::pair<std::uint32_t, BlockId>> open{{0, 0}};
  for (BlockId block = 0; block < code_.blocks.size(); ++block) {
    while (open.size() > 1 && open.back().first < code_.blocks[block].start) open.pop_back();
    if (routine.loopEnds[block] != 0) open.emplace_back(routine.loopEnds[block], block);
    innermostLoop_.push_back(open.back());
  }
  const llvm::BitVector none(code_.registerCount);
  blockEntries_.assign(code_.blocks.size(), {none, none, none, {}});
  for (bool changed = true; std::exchange(changed, false);) {
    for (BlockId block = code_.blocks.size(); block-- > 0;) {
      Point point = walkBack(block, code_.blocks[block].start);
      Point& old = blockEntries_[block];
      changed |= point.live != old.live || point.hot != old.hot || point.feedsResult != old.feedsResult ||
                 point.outlook.queries != old.outlook.queries;
      old = std::move(point);
    }
  }
}

const Flow::Point& Flow::at(std::uint32_t instruction) {
  const auto after = std::ranges::upper_bound(code_.blocks, instruction, {}, &program::Block::start);
  const BlockId block = after - code_.blocks.begin() - 1;
  if (code_.blocks[block].start == instruction) return blockEntries_[block];
  if (!points_.contains(instruction)) points_.emplace(instruction, walkBack(block, instruction));
  return points_.at(instruction);
}

bool Flow::steersLoop(BlockId block) const {
  const auto [end, header] = innermostLoop_[block];
  return end != 0 &&
         std::ranges::any_of(code_.successors(block), [&, end = end, header = header](BlockId target) {
           return target < header || code_.blocks[target].start > end;
         });
}

Flow::Point Flow::walkBack(BlockId block, std::uint32_t until) {
  const llvm::BitVector none(code_.registerCount);
  Point point{none, none, none, {}};
  unsigned paths = 0;
  for (const BlockId target : code_.successors(block)) {
    const Point& next = blockEntries_[target];
    point.live |= next.live;
    point.hot |= next.hot;
    point.feedsResult |= next.feedsResult;
    point.outlook.queries |= next.outlook.queries;
    paths += target <= block ? Outlook::manyPaths : next.outlook.paths;
  }
  point.outlook.paths = std::clamp<unsigned>(paths, 1, Outlook::manyPaths);
  const std::uint32_t end = code_.blocks[block].start + code_.instructionsOf(block).size();
  for (std::uint32_t index = end; index-- > until;)
    stepBack(point, code_.instructions[index], index + 1 == end && steersLoop(block));
  return point;
}

void Flow::stepBack(Point& point, const program::Instruction& instruction, bool steersLoop) {
  if (instruction.opcode == Opcode::Call) return stepBackOverCall(point, instruction);
  bool hot = steersLoop;
  bool feedsResult = instruction.opcode == Opcode::Return;
  if (program::hasResult(instruction.opcode)) {
    point.live.reset(instruction.result);
    hot = take(point.hot, instruction.result);
    feedsResult = take(point.feedsResult, instruction.result);
  }
  forEachUse(code_, instruction, [&](program::Operand operand, unsigned position) {
    if (program::isConstant(operand)) return;
    point.live.set(operand);
    if (hot || isAlwaysHot(instruction.opcode, position)) point.hot.set(operand);
    if (feedsResult) point.feedsResult.set(operand);
  });
}

void Flow::stepBackOverCall(Point& point, const program::Instruction& call) {
  bool resultIsHot = false;
  bool resultFeedsResult = false;
  for (const program::Slot slot : code_.calls[call.immediate].results) {
    point.live.reset(slot.index);
    resultIsHot |= take(point.hot, slot.index);
    resultFeedsResult |= take(point.feedsResult, slot.index);
  }
  Routine* callee = image_.calleeOf(code_, call);
  const bool isPrimitive = callee && !callee->hasCode();
  Flow* flow = callee && !isPrimitive ? find(*callee, image_, reach_, depth_ + 1) : nullptr;
  const Point* entry = flow ? &flow->at(0) : nullptr;
  const std::uint8_t paths = entry ? entry->outlook.paths : isPrimitive ? 1 : Outlook::manyPaths;
  point.outlook = point.outlook.then({reach_.mayQuery(callee), paths});

  forEachUse(code_, call, [&](program::Operand operand, unsigned position) {
    if (program::isConstant(operand)) return;
    bool hot = !isPrimitive;
    bool passesThrough = true;
    if (entry && position >= 1 && position <= callee->code->parameters.size()) {
      const program::Register parameter = callee->code->parameters[position - 1].index;
      hot = entry->hot[parameter];
      passesThrough = entry->feedsResult[parameter];
    }
    point.live.set(operand);
    if (hot || (passesThrough && resultIsHot)) point.hot.set(operand);
    if (passesThrough && resultFeedsResult) point.feedsResult.set(operand);
  });
}

} // namespace summbv::exec
