#include "check/tracer.h"

#include "check/coverage.h"
#include "inputs/describe.h"

namespace summbv::checking {

using memory::Object;

namespace {

constexpr std::size_t mostEventsKept = 10'000;

std::string storageOf(Object::Kind kind) {
  constexpr std::array names{"input", "global", "function", "local", "heap"};
  return names.at(static_cast<std::size_t>(kind));
}

/// Of the frames in libc, which have no place, only those of the functions that the user's code calls stay.
std::vector<StackFrame> trimmed(const std::vector<StackFrame>& stack) {
  std::vector<StackFrame> kept;
  for (const auto& [index, frame] : llvm::enumerate(stack))
    if (!frame.where.file.empty() || (index + 1 < stack.size() && !stack[index + 1].where.file.empty()))
      kept.push_back(frame);
  return kept.empty() ? stack : kept;
}

} // namespace

Tracer::Tracer(Instance& instance) : instance_(instance), program_(instance.image.program()) {
  instance.observer = {.onNondet = std::bind_front(&Tracer::noteValue, this),
                       .onAllocation = std::bind_front(&Tracer::noteAllocation, this)};
}

void Tracer::watchBlocks(exec::Options& options) {
  options.onJump = std::bind_front(&Tracer::noteBranch, this);
  options.onBlock = [this](const exec::State& state, program::BlockId block) {
    const exec::Routine& routine = *state.frame->routine;
    if (!routine.function->isModel && hasRoomIn(trace_.blocks.size()))
      trace_.blocks.push_back(eventAt(state, placeOf(routine, block)));
  };
}

void Tracer::watchLines(exec::Options& options) {
  if (!instance_.target.job.wantsPaths) return;
  trail_.emplace(program_);
  options.onBlock = [this, others = options.onBlock](const exec::State& state, program::BlockId block) {
    trail_->enter(state, block);
    if (others) others(state, block);
  };
}

bool Tracer::hasRoomIn(std::size_t size) {
  trace_.isCutShort |= size == mostEventsKept;
  return size < mostEventsKept;
}

Event Tracer::eventAt(const exec::State& state, SourceLocation where) {
  const exec::Frame* frame = state.frame.get();
  while (frame && frame->routine->function->isModel) frame = frame->caller.get();
  if (frame) return {++steps_, std::move(where), frame->routine->function->name, frame->depth};
  const program::Function& entry = program_.function(instance_.target.entry);
  return {++steps_, program_.location(entry.location), entry.name};
}

SourceLocation Tracer::placeOf(const exec::Routine& routine, program::BlockId block) const {
  if (const auto& lines = routine.code->blocks[block].lines; !lines.empty())
    return program_.location(lines.front());
  const program::LocationId last = routine.code->instructionsOf(block).back().location;
  return program_.location(last != 0 ? last : routine.function->location);
}

void Tracer::noteValue(exec::Execution& execution, const runtime::Nondet& nondet) {
  const program::Type& element = *nondet.type;
  memory::Contents contents;
  for (const auto& [index, value] : llvm::enumerate(nondet.values))
    contents.write(execution.values, index * element.size, value);
  const Word count = nondet.values.size();
  const program::Type array{.kind = program::Type::Kind::Array,
                            .spelling = element.spelling + "[" + std::to_string(count) + "]",
                            .size = count * element.size,
                            .element = &element,
                            .count = count};
  const inputs::Inputs none(execution.pointerWidth());
  const Model model;
  Datum datum = inputs::Describer(execution.engine, execution.image, none, none.memory, model)
                    .describe(nondet.isArray ? array : element, contents, 0, nondet.name);
  trace_.values.push_back(
      {eventAt(execution.state, execution.where()), std::string(nondet.function), std::move(datum)});
}

void Tracer::noteAllocation(exec::Execution& execution, const Value& block, const Value& size) {
  const exec::Fault place = execution.located({});
  firstStacks_.try_emplace(place.where, place.stack);
  if (!hasRoomIn(trace_.allocations.size())) return;
  trace_.allocations.push_back({eventAt(execution.state, place.where), block.word, size.word});
  stacks_[block.origin] = place.stack;
}

void Tracer::noteBranch(const exec::State& state, std::uint32_t from, program::BlockId target) {
  const exec::Routine& routine = *state.frame->routine;
  const program::Instruction& jump = routine.code->instructions[from];
  if (routine.function->isModel || jump.opcode == program::Opcode::Jump || !hasRoomIn(trace_.branches.size()))
    return;
  const std::vector<program::BlockId> ways = waysOutOf(*routine.code, jump);
  trace_.branches.push_back({eventAt(state, program_.location(jump.location)),
                             static_cast<unsigned>(std::ranges::find(ways, target) - ways.begin()),
                             jump.opcode == program::Opcode::Switch, placeOf(routine, target)});
}

Input Tracer::describeInput(const inputs::Inputs& inputs, const Seed& seed) const {
  Input input;
  if (instance_.target.start != Target::Start::Function) {
    std::map<std::string, unsigned> uses;
    for (const NondetValue& drawn : trace_.values) {
      Datum& datum = input.arguments.emplace_back(drawn.value);
      if (datum.name.empty()) datum.name = drawn.source;
      if (const unsigned use = ++uses[datum.name]; use > 1) datum.name += "#" + std::to_string(use);
    }
    return input;
  }
  const Model model;
  inputs::Describer describer(instance_.engine, instance_.image, inputs, inputs.memory, model);
  for (const auto& [argument, parameter] :
       llvm::zip(inputs.arguments, program_.signature(instance_.target.entry).parameters))
    input.arguments.push_back(describer.describe(*argument.type, argument.contents, 0, parameter.name));
  input.buffers = describer.buffers();
  // Shrinking leaves each buffer at its usual address, unless the fault needs another.
  for (const auto& [id, buffer] : llvm::zip(describer.inputBuffers(), input.buffers))
    for (const auto& [variable, value] : llvm::zip(inputs.variables, seed.arguments))
      if (variable.term == inputs.bufferOf(id)->addressVariable && value != variable.sample)
        buffer.address = term::Terms::lowestAddress + value;
  return input;
}

ObjectFacts Tracer::factsOf(const Object& object, Term offset) const {
  ObjectFacts facts{std::string(object.name), storageOf(object.kind), object.size.word,
                    program_.location(object.allocatedAt)};
  if (object.isLive->isFalse()) facts.freedAt = program_.location(object.freedAt);
  if (offset) facts.offset = term::asSigned(offset->value, offset->width);
  return facts;
}

Violation Tracer::describe(const exec::Path& path, const inputs::Inputs& inputs, const Seed& seed) const {
  const exec::Fault& fault = path.fault;
  Violation violation{fault.describe(instance_.engine.solver.evaluator(), Model()), {}, trace_};
  violation.input = describeInput(inputs, seed);
  // A leak's place is the allocation's, and not where the run ended.
  if (trail_)
    violation.trace.path =
        trail_->upTo(fault.kind == FindingKind::Leak ? program_.location(path.location) : fault.where);
  if (instance_.target.start == Target::Start::Function) violation.entry = instance_.target.entryName;
  if (const Object* object = path.memory.find(fault.object))
    violation.object = factsOf(*object, fault.offset);
  if (stacks_.contains(fault.object) && fault.kind == FindingKind::Leak)
    violation.stack = stacks_.at(fault.object);
  else if (firstStacks_.contains(fault.where) && fault.kind == FindingKind::Leak)
    violation.stack = firstStacks_.at(fault.where);
  violation.stack = trimmed(violation.stack);
  for (Allocation& allocation : violation.trace.allocations)
    if (const Object* block = path.memory.find(allocation.address / memory::addressUnit))
      allocation.freedAt = factsOf(*block, nullptr).freedAt;
  return violation;
}

} // namespace summbv::checking
