#include "exec/state_copier.h"

namespace summbv::exec {

StateCopier::StateCopier(Engine& from, Engine& to, Image& image)
    : from_(from), to_(to), image_(image), values_(from.values, to.values), paths_(values_.terms, to.solver) {
  for (const program::Symbol symbol : image.addresses()->symbols()) image.addressOf(symbol);
}

State StateCopier::operator()(const State& state) {
  State copy = state;
  copy.path = paths_(state.path);
  copy.memory = values_(state.memory);
  copy.memory.attach(image_.statics());
  copy.frame = copyFrames(state.frame.get());
  copy.draws = copyDraws(state.draws);
  return copy;
}

Ref<Frame> StateCopier::copyFrames(const Frame* top) {
  std::vector<const Frame*> missing;
  for (const Frame* frame = top; frame && !frames_.contains(frame); frame = frame->caller.get())
    missing.push_back(frame);
  for (const Frame* frame : llvm::reverse(missing)) {
    Ref<Frame> made = Ref<Frame>::make(*frame);
    Frame& copy = made.edit();
    copy.routine = &image_.decoded(image_.routine(frame->routine->id));
    for (Value& value : copy.registers) value = values_(value);
    copy.variadicArguments = values_(copy.variadicArguments);
    copy.caller = frames_.lookup(frame->caller.get());
    frames_.try_emplace(frame, std::move(made));
  }
  return frames_.at(top);
}

DrawLog StateCopier::copyDraws(DrawLog log) {
  for (std::vector<DrawLog> pending{log}; !pending.empty();) {
    if (draws_.contains(pending.back())) {
      pending.pop_back();
      continue;
    }
    const auto [condition, variable, ifTrue, ifFalse] = from_.draws.entries_[pending.back() - 1];
    if (draws_.contains(ifTrue) && draws_.contains(ifFalse))
      draws_.try_emplace(pending.back(), to_.draws.add({values_.terms(condition), values_.terms(variable),
                                                        draws_.at(ifTrue), draws_.at(ifFalse)}));
    else
      pending.insert(pending.end(), {ifTrue, ifFalse});
  }
  return draws_.at(log);
}

} // namespace summbv::exec
