// A program made ready to run: addresses for its symbols, values for its constants, hooks for its gaps.
#pragma once

#include "exec/engine.h"
#include "exec/flow.h"
#include "exec/hook.h"
#include "exec/quick_way.h"

#include <deque>
#include <mutex>

namespace summbv::exec {

struct Routine {
  program::FunctionId id = 0;
  const program::Function* function = nullptr;
  std::optional<Hook> hook;
  bool wasCalled = false;

  // The rest is filled in by `Image::decoded`.
  const program::Code* code = nullptr;
  std::vector<Value> constants;
  /// For each block, the last instruction of the loop that it heads, or 0.
  std::vector<std::uint32_t> loopEnds;
  std::vector<std::uint8_t> reached;
  std::vector<QuickStep> quickSteps;
  std::unique_ptr<Flow> flow;
  bool isBeingAnalysed = false;

  bool hasCode() const { return function->hasBody && !hook; }
  /// Neither libc's, nor made from an option's C expression.
  bool isUserCode() const {
    return hasCode() && !function->isModel && !function->name.starts_with("__summbv_");
  }
};

/// The call that a frame waits for; null if it has not started, and waits for a constructor.
inline const program::CallSite* callSiteOf(const Frame& caller) {
  const program::Code& code = *caller.routine->code;
  return caller.next == 0 ? nullptr : &code.calls[code.instructions[caller.next - 1].immediate];
}

/// Whether a register is to get the result of the call that a frame waits for, and is stale until then.
inline bool awaitsResult(const Frame& caller, program::Register index) {
  const program::CallSite* site = callSiteOf(caller);
  return site && llvm::any_of(site->results, [&](program::Slot slot) { return slot.index == index; });
}

/// Of the instruction that a frame is at: for a caller, the call.
inline program::LocationId locationOf(const Frame& frame, bool isTop) {
  return frame.routine->code->instructions[isTop || frame.next == 0 ? frame.next : frame.next - 1].location;
}

/// Where the symbols of a program lie. Images that hand states to each other share one, from their threads.
class Addresses {
public:
  explicit Addresses(unsigned pointerWidth);

  ObjectId of(program::Symbol symbol, Word size, Word alignment);
  /// Those that have been asked for.
  std::vector<program::Symbol> symbols();

private:
  std::mutex mutex_;
  memory::Area area_;
  std::map<std::pair<program::Symbol::Kind, std::uint32_t>, ObjectId> objects_;
};

class Image {
public:
  Image(Engine& engine, program::Program& program, HookSource hooks,
        std::shared_ptr<Addresses> shared = nullptr);

  const std::shared_ptr<Addresses>& addresses() const { return shared_; }
  program::Program& program() { return program_; }
  unsigned pointerWidth() const { return pointerWidth_; }
  const memory::Statics& statics() const { return statics_; }

  Routine& routine(program::FunctionId id);
  /// The routine must have code.
  Routine& decoded(Routine& routine) { return routine.code ? routine : decode(routine); }
  /// The routine that a call instruction names, or null for an indirect call.
  Routine* calleeOf(const program::Code& code, const program::Instruction& call);
  /// Those that have been mentioned so far; some are empty.
  const std::deque<Routine>& routines() const { return routines_; }

  /// A pointer to it.
  Value addressOf(program::Symbol symbol);
  /// It is the same object in every program.
  Value errnoAddress() const { return errno_; }

private:
  Routine& decode(Routine& routine);
  Value place(program::Symbol symbol);
  Value addStatic(program::Symbol symbol, memory::Object object, Word size, Word alignment);
  void initialise(ObjectId id, const program::Global& global);

  Engine& engine_;
  program::Program& program_;
  HookSource hooks_;
  unsigned pointerWidth_;
  std::deque<Routine> routines_;
  std::shared_ptr<Addresses> shared_;
  memory::Statics statics_;
  llvm::DenseMap<std::pair<unsigned, std::uint32_t>, Value> addresses_;
  /// Globals with an address, and no contents yet.
  std::vector<ObjectId> uninitialised_;
  Value errno_;
};

} // namespace summbv::exec
