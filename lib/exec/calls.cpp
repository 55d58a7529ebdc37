// Calls and returns.
#include "exec/interpreter.h"

#include <llvm/Support/MathExtras.h>

namespace summbv::exec {
namespace {

constexpr std::uint32_t deepestCall = 1'000'000;

} // namespace

void Interpreter::enter(Routine& routine, std::span<const Value> arguments) {
  const program::Code& code = *image.decoded(routine).code;
  Ref<Frame> callee;
  Frame& frame = callee.edit();
  frame.routine = &routine;
  frame.depth = state.frame ? state.frame->depth + 1 : 0;
  frame.registers.assign(code.registerCount, values.neverWritten());
  for (std::size_t index = 0; index < std::min(arguments.size(), code.parameters.size()); ++index)
    frame.registers[code.parameters[index].index] = arguments[index];
  frame.locals.resize(code.seatCount, memory::noObject);
  frame.stackAtEntry = state.memory.stack();
  frame.variadicArguments = word(0);
  frame.caller = std::move(state.frame);
  state.frame = std::move(callee);
  routine.wasCalled = true;
  routine.reached[0] = 1;
  if (options.onBlock) options.onBlock(state, 0);
  takeFrame();
}

/// Forks until the pointer is to one function. Each fork runs the call again.
Routine& Interpreter::calleeOf(const Value& pointer) {
  const auto functionAt = [&](ObjectId id) {
    const memory::Object* object = state.memory.find(id);
    return object && object->kind == memory::Object::Kind::Function ? object : nullptr;
  };
  if (const memory::Object* function = functionAt(pointer.origin); function && pointer == function->address)
    return image.routine(function->symbol);
  const Term address = requireSet(pointer, "the target of a call");
  for (const auto [guard, id] : casesOf(pointer, terms.boolean(true))) {
    const memory::Object* function = functionAt(id);
    if (!function) continue;
    bool isOther = false;
    const Term isThis = terms.bitAnd(guard, terms.eq(address, values.termOf(function->address)));
    if (std::optional<State> other = forkOff(terms.bitNot(isThis), isOther))
      machine_.scheduler_.park(std::move(*other), Position::readyAt(*frame_));
    if (!isOther) return image.routine(function->symbol);
  }
  require(terms.isNonZero(address), FindingKind::NullDereference, "call through a null pointer");
  require(terms.boolean(false), FindingKind::OutOfBounds, "call through a pointer to no function");
  throw PathEnded();
}

void Interpreter::call(const Instruction& instruction) {
  Routine& named = calleeOf(Value(in(instruction.a)));
  const program::CallSite& site = code_->calls[instruction.immediate];
  Routine& callee = options.redirect ? options.redirect(*this, named, site) : named;
  if (options.redirect) engine.pages.clear();
  if (callee.hook) return callHook(callee, site);
  if (!callee.function->hasBody) throw Undecided{"'" + callee.function->name + "' has no body and no model"};
  if (frame_->depth == deepestCall)
    throw Undecided{"calls are nested " + std::to_string(deepestCall) + " deep"};

  const program::Code& code = *image.decoded(callee).code;
  const std::size_t fixed = std::min(code.parameters.size(), site.arguments.size());
  llvm::SmallVector<Value, 6> arguments;
  for (std::size_t index = 0; index < fixed; ++index) {
    const Value& value = in(site.arguments[index].value);
    arguments.push_back(values.resize(value, code.parameters[index].width,
                                      site.arguments[index].isSigned && value.width > 1));
  }
  const Value variadic = code.variadic ? packVariadic(std::span(site.arguments).subspan(fixed)) : Value();
  ++frame_->next;
  enter(callee, arguments);
  if (!code.variadic) return;
  frame_->variadicArguments = variadic;
  frame_->locals.push_back(variadic.origin);
}

void Interpreter::callHook(Routine& routine, const program::CallSite& site) {
  llvm::SmallVector<Value, 4> arguments;
  for (const program::Argument& argument : site.arguments) arguments.push_back(in(argument.value));
  routine.wasCalled = true;
  Call call{*this, routine.function->name, arguments, site, values.neverWritten()};
  routine.hook->run(call);
  // The hook may have made a copy of the state, which shares the frame and the memory.
  takeFrame();
  engine.pages.clear();
  for (const program::Slot slot : site.results)
    registers_[slot.index] = values.resize(call.result, slot.width, call.resultIsSigned);
  engine.watchdog.spend(10);
  ++frame_->next;
}

Value Interpreter::packVariadic(std::span<const program::Argument> arguments) {
  const Word slot = pointerWidth() / 8;
  llvm::SmallVector<Word, 8> offsets;
  Word size = 0;
  for (const program::Argument& argument : arguments) {
    offsets.push_back(llvm::alignTo(size, std::max<Word>(slot, argument.stackAlignment)));
    const Word bytes = argument.byValueSize != 0 ? argument.byValueSize : (in(argument.value).width + 7) / 8;
    size = llvm::alignTo(offsets.back() + std::max<Word>(bytes, 1), slot);
  }
  const Value area = allocate({.name = "the variable arguments", .size = word(size)}, 64);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Value place = offsetBy(area, static_cast<std::int64_t>(offsets[index]));
    const Value& value = in(arguments[index].value);
    if (arguments[index].byValueSize != 0)
      copy(place, value, word(arguments[index].byValueSize));
    else if (value.width != 0)
      store(place, values.resize(value, (value.width + 7) / 8 * 8));
  }
  return area;
}

bool Interpreter::returnFrom(const Instruction& instruction) {
  llvm::SmallVector<Value, 2> results;
  for (const program::Operand operand : code_->returns[instruction.immediate]) results.push_back(in(operand));
  releaseLocals(0);
  state.memory.stack() = frame_->stackAtEntry;
  if (!frame_->caller) {
    machine_.finish(state, {Path::End::Returned,
                            std::move(state.path),
                            std::move(state.memory),
                            {results.begin(), results.end()},
                            instruction.location});
    return false;
  }
  const bool isSigned = code_->returnsSigned;
  state.frame = Ref(std::move(frame_->caller));
  takeFrame();
  if (const program::CallSite* site = callSiteOf(*frame_)) {
    results.resize(site->results.size(), values.neverWritten());
    for (const auto& [slot, result] : llvm::zip(site->results, results))
      registers_[slot.index] = values.resize(result, slot.width, isSigned && result.width > 1);
  }
  return goOnFrom(Position::at(*frame_));
}

} // namespace summbv::exec
