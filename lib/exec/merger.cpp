#include "exec/merger.h"

#include <llvm/ADT/Hashing.h>

#include <unordered_map>

namespace summbv::exec {
namespace {

/// Below this many calls, returning is work enough to merge for.
constexpr std::uint32_t shallowStack = 4;
/// How many groups with its signature a state tries to join.
constexpr std::size_t mostAttempts = 4;

bool isHot(const Frame& frame, const Flow::Point& point, program::Register index) {
  return point.hot[index] || (frame.resultIsHot && point.feedsResult[index]);
}

/// A value that is symbolic on both sides loses nothing by becoming conditional.
bool isKnown(const Value& value) { return (value.roles() & ~term::AddressRole) == 0; }

} // namespace

void Merger::lookBeyondReturn(const Frame& top) {
  llvm::SmallVector<const Frame*, 8> unknown;
  for (const Frame* frame = &top; frame && !frame->afterReturn; frame = frame->caller.get())
    unknown.push_back(frame);
  for (const Frame* frame : llvm::reverse(unknown)) {
    frame->afterReturn = Outlook();
    const Frame* caller = frame->caller.get();
    if (!caller) continue;
    const Flow::Point& point = Flow::of(*caller->routine, image_, reach_).at(caller->next);
    frame->afterReturn = point.outlook.then(*caller->afterReturn);
    if (frame->depth > shallowStack) frame->afterReturn->paths = Outlook::manyPaths;
    if (const program::CallSite* site = callSiteOf(*caller))
      for (const program::Slot slot : site->results) frame->resultIsHot |= isHot(*caller, point, slot.index);
  }
}

const Flow::Point& Merger::pointAt(const Frame& frame, std::uint32_t instruction) {
  lookBeyondReturn(frame);
  return Flow::of(*frame.routine, image_, reach_).at(instruction);
}

bool Merger::isHotAfter(const Frame& frame, program::Register index) {
  return isHot(frame, pointAt(frame, frame.next + 1), index);
}

bool Merger::mayQueryAfter(const Frame& frame) {
  return pointAt(frame, frame.next + 1).outlook.queries || frame.afterReturn->queries;
}

void Merger::forEachHotValue(const State& state, const Flow::Point& point,
                             llvm::function_ref<void(const Value&)> visit) {
  for (const unsigned index : point.live.set_bits())
    if (isHot(*state.frame, point, index)) visit(state.frame->registers[index]);
  for (const auto& [id, offset, size] : cursors_.all()) {
    const memory::Object* object = state.memory.find(id);
    visit(object ? object->contents.read(engine_.values, offset, size) : Value());
  }
}

Merger::Signature Merger::signatureOf(const State& state, const Flow::Point& point, bool queriesAhead) {
  const Frame& frame = *state.frame;
  Signature signature{std::bit_cast<Word>(frame.caller.get()),
                      std::bit_cast<Word>(state.scopes.get()),
                      state.lineage,
                      queriesAhead ? state.view : 0,
                      state.mark,
                      frame.variadicArguments.word,
                      frame.locals.size()};
  signature.append(frame.locals.begin(), frame.locals.end());
  forEachHotValue(state, point, [&](const Value& value) {
    signature.push_back(Word{value.origin} << 1 | isKnown(value));
    if (isKnown(value)) signature.push_back(value.term ? value.term->id : value.word);
  });
  return signature;
}

llvm::SmallVector<std::int64_t, 6> Merger::countersOf(const State& state) {
  llvm::SmallVector<std::int64_t, 6> counters;
  forEachHotValue(state, pointAt(*state.frame, state.frame->next), [&](const Value& value) {
    const memory::Object* object = value.term ? state.memory.find(value.origin) : nullptr;
    const Value count = object && value.width == object->address.width
                            ? memory::offsetIn(engine_.values, *object, value)
                            : value;
    counters.push_back(count.term || count.width == 0 ? 0 : term::asSigned(count.word, count.width));
  });
  return counters;
}

void Merger::merge(std::vector<State>& states) {
  if (states.size() < 2 || !isOn()) return;
  const Frame& any = *states.front().frame;
  const Flow::Point& point = pointAt(any, any.next);
  const Outlook ahead = point.outlook.then(*any.afterReturn);
  // So near the end, separate paths cost little, and say more than one conditional result.
  if (ahead.paths < Outlook::manyPaths) return;

  const auto hash = [](const Signature& words) {
    return llvm::hash_combine_range(words.begin(), words.end());
  };
  std::unordered_map<Signature, llvm::SmallVector<std::size_t, 1>, decltype(hash)> groupsWith(states.size(),
                                                                                              hash);
  std::vector<std::vector<State>> groups;
  for (State& state : states) {
    engine_.watchdog.spend(30);
    lookBeyondReturn(*state.frame);
    auto& candidates = groupsWith[signatureOf(state, point, ahead.queries)];
    const auto* fitting = llvm::find_if(candidates, [&](std::size_t group) {
      return groups[group].front().memory.canMergeWith(state.memory);
    });
    const std::size_t group = fitting == candidates.end() ? groups.size() : *fitting;
    if (group == groups.size()) {
      if (candidates.size() == mostAttempts) candidates.erase(candidates.begin());
      candidates.push_back(group);
      groups.emplace_back();
    }
    groups[group].push_back(std::move(state));
  }
  states.clear();
  for (std::vector<State>& group : groups) {
    if (group.size() > 2) setAsideClashes(group, states);
    states.push_back(group.size() == 1 ? std::move(group[0]) : mergeAll(group, point));
  }
}

/// Each member fits the first, but two others may have made different objects at one address.
void Merger::setAsideClashes(std::vector<State>& group, std::vector<State>& apart) {
  memory::Memory all = group.front().memory;
  std::vector<State> fitting;
  for (State& state : group) {
    const bool fits = all.canMergeWith(state.memory);
    if (fits) all.adoptObjectsOf(state.memory);
    (fits ? fitting : apart).push_back(std::move(state));
  }
  group = std::move(fitting);
}

State Merger::mergeAll(std::vector<State>& states, const Flow::Point& point) {
  std::vector<PathCondition> paths;
  paths.reserve(states.size());
  for (const State& state : states) paths.push_back(state.path);
  std::size_t survivor = 0;
  PathCondition joined = engine_.solver.join(paths, [&](std::size_t first, std::size_t second, Term isFirst) {
    absorb(states[first], states[second], isFirst, point);
    survivor = first;
  });
  states[survivor].path = std::move(joined);
  return std::move(states[survivor]);
}

void Merger::absorb(State& first, const State& second, Term isFirst, const Flow::Point& point) {
  std::vector<Value>& registers = first.frame.edit().registers;
  for (const unsigned index : point.live.set_bits())
    registers[index] = engine_.values.choose(isFirst, registers[index], second.frame->registers[index]);
  first.memory.merge(engine_.values, isFirst, second.memory);
  first.variablesMade = std::max(first.variablesMade, second.variablesMade);
  first.draws = engine_.draws.choose(isFirst, first.draws, second.draws);
  first.multiplicity += second.multiplicity;
  ++engine_.counts.merges;
  engine_.watchdog.spend(100);
}

} // namespace summbv::exec
