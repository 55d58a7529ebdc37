// What summbv's libc cannot say in C.
#include "runtime/runtime.h"

namespace summbv::runtime {

using exec::Call;
using exec::Hook;
using exec::Path;

namespace {

Value sizeArgument(Call& call, std::size_t index) {
  const Value size = call.argument(index, call.execution.pointerWidth());
  call.execution.requireSet(size, "the size of a block");
  return size;
}

void allocate(Call& call, const Settings& settings) {
  exec::Execution& execution = call.execution;
  const Value size = sizeArgument(call, 0);
  const Value alignment = sizeArgument(call, 1);
  const Word mostAligned =
      alignment.term ? execution.solver.maximum(execution.state.path, alignment.term) : alignment.word;
  const Value block = allocateBlock(execution, size, std::bit_ceil(std::min<Word>(mostAligned, 1 << 24)),
                                    call.argument(2, 32).word != 0);
  call.result = block;
  if (!settings.mallocMayFail) return;
  const Term fails = execution.draw(1, settings.isReference ? term::ChoiceRole : term::FreshRole);
  execution.state.memory.edit(block.origin).isLive = execution.terms.bitNot(fails);
  call.result = execution.values.choose(fails, execution.word(0), block);
}

/// The function of libc that the user's code has called.
const std::string& libraryCallIn(const exec::Frame& top) {
  const exec::Frame* frame = &top;
  while (frame->caller && frame->caller->routine->function->isModel) frame = frame->caller.get();
  return frame->routine->function->name;
}

} // namespace

Value allocateBlock(exec::Execution& execution, const Value& size, Word alignment, bool isZeroed) {
  using memory::Contents;
  return execution.allocate(
      {.kind = memory::Object::Kind::Heap,
       .size = size,
       .contents = Contents(isZeroed ? Contents::Initially::Zero : Contents::Initially::Unset)},
      alignment);
}

std::optional<Hook> Runtime::primitive(std::string_view name) const {
  const auto pointer = [](Call& call) { return call.argument(0, call.execution.pointerWidth()); };
  if (name == "__errno_location")
    return Hook{[](Call& call) { call.result = call.execution.image.errnoAddress(); }};
  if (name == "__summbv_allocate") return Hook{[this](Call& call) { allocate(call, settings_); }};
  if (name == "__summbv_release") return Hook{[=](Call& call) { call.execution.free(pointer(call)); }};
  if (name == "__summbv_block_size")
    return Hook{[=](Call& call) {
      call.result = call.execution.sizeOfBlock(pointer(call), libraryCallIn(*call.execution.state.frame));
    }};
  if (name == "__summbv_destructor")
    return Hook{[](Call& call) {
      exec::Image& image = call.execution.image;
      const std::vector<program::FunctionId> destructors = image.program().destructors();
      const Word index = call.argument(0, 32).word;
      call.result = index < destructors.size()
                        ? image.addressOf({program::Symbol::Kind::Function, destructors[index]})
                        : call.execution.word(0);
    }};
  if (name == "__summbv_input")
    return Hook{[](Call&) { throw Undecided{"standard input is read, which takes 'check --sym-stdin'"}; }};
  if (name == "__summbv_overflow_if")
    return Hook{[](Call& call) {
      exec::Execution& execution = call.execution;
      const Value overflows = execution.values.isNonZero(call.argument(0, 32));
      if (execution.options.overflowFaults)
        execution.require(
            execution.terms.implies(execution.values.termOf(overflows), execution.values.hasUnset(overflows)),
            FindingKind::SignedOverflow, "signed overflow");
    }};
  if (name == "__summbv_abort") return Hook{[](Call& call) { call.execution.end(Path::End::Aborted); }};
  if (name == "__summbv_exit")
    return Hook{[](Call& call) {
      call.execution.requireSet(call.argument(0, 32), "the exit status");
      call.execution.end(Path::End::Exited, {call.argument(0, 32)});
    }};
  if (name == "__summbv_assertion_failed")
    return Hook{[=](Call& call) {
      call.execution.require(call.execution.terms.boolean(false), FindingKind::Assertion,
                             "assertion failed: " + call.execution.peekString(pointer(call)));
    }};
  if (name == "__summbv_unsupported")
    return Hook{
        [=](Call& call) { throw Undecided{call.execution.peekString(pointer(call)) + " is not supported"}; }};
  return std::nullopt;
}

} // namespace summbv::runtime
