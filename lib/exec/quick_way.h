// A routine's code as a chain of handlers for concrete words. Each runs its instruction and calls the next,
// or gives itself back if an operand is symbolic or unset, or there may be a fault.
#pragma once

#include "memory/value.h"
#include "program/code.h"

namespace summbv::exec {

struct Routine;
struct Stint;

struct QuickStep {
  using Handler = const QuickStep* (*)(const QuickStep*, memory::Value* registers, Stint&);

  /// A constant, or in `word` the offset of a register in bytes.
  struct Operand {
    term::Word word = 0;
    memory::Origin origin = memory::noObject;
    std::uint32_t width = 0;
  };

  Handler run = nullptr;
  Operand a;
  Operand b;
  std::int64_t immediate = 0;
  /// In bytes.
  std::uint32_t result = 0;
  std::uint32_t width = 0;
  /// For a jump, how far away its targets are: for a true condition last.
  std::array<std::int32_t, 2> distances{};
  /// Of its block: the id, the instructions before this one, and the last instruction of any loop that it
  /// heads.
  program::BlockId block = 0;
  std::uint32_t place = 0;
  std::uint32_t reach = 0;
  bool headsLoop = false;
};

/// One for each instruction. The routine's constants and loops must be known.
std::vector<QuickStep> quickStepsOf(const program::Code& code, const Routine& routine);

} // namespace summbv::exec
