// What the rest of a function does with each register, which decides what may merge.
#pragma once

#include "exec/state.h"

#include <llvm/ADT/BitVector.h>

#include <map>

namespace summbv::exec {

class Image;
class Reach;

/// Calls `visit(operand, position)` for all that an instruction reads. A call's arguments count from 1.
template <class Visit>
void forEachUse(const program::Code& code, const program::Instruction& instruction, Visit&& visit) {
  unsigned position = 0;
  program::forEachOperand(code, instruction, [&](program::Operand operand) { visit(operand, position++); });
}

class Flow {
public:
  /// What holds just before an instruction.
  struct Point {
    llvm::BitVector live;
    /// Feeds an address, a size or a loop bound. A conditional value there would cost more than a fork.
    llvm::BitVector hot;
    llvm::BitVector feedsResult;
    /// Up to the function's return.
    Outlook outlook;
  };

  /// The routine's flow, analysed when it is first asked for.
  static Flow& of(Routine& routine, Image& image, const Reach& reach) {
    return *find(routine, image, reach, 0);
  }

  const Point& at(std::uint32_t instruction);

private:
  Flow(Routine& routine, Image& image, const Reach& reach, unsigned depth);
  /// Null for a routine in recursion, or too far down the calls.
  static Flow* find(Routine& routine, Image& image, const Reach& reach, unsigned depth);

  Point walkBack(program::BlockId block, std::uint32_t until);
  void stepBack(Point& point, const program::Instruction& instruction, bool steersLoop);
  void stepBackOverCall(Point& point, const program::Instruction& call);
  bool steersLoop(program::BlockId block) const;

  const program::Code& code_;
  Image& image_;
  const Reach& reach_;
  unsigned depth_;
  std::vector<Point> blockEntries_;
  std::map<std::uint32_t, Point> points_;
  /// For each block, the last instruction of the innermost loop around it, and that loop's first block.
  std::vector<std::pair<std::uint32_t, program::BlockId>> innermostLoop_;
};

} // namespace summbv::exec
