// The functions of klee/klee.h that have no twin among SV-COMP's.
#include "runtime/drivers.h"

namespace summbv::runtime {

using exec::Call;
using exec::Execution;
using exec::Hook;
using exec::Term;
using exec::Value;
using exec::Word;
using memory::Object;
using program::Type;

namespace {

constexpr Word mostSymbolicBytes = 1 << 24;

constexpr std::string_view withoutEffect[] = {"klee_prefer_cex",  "klee_posix_prefer_cex", "klee_mark_global",
                                              "klee_set_forking", "klee_open_merge",       "klee_close_merge",
                                              "klee_warning",     "klee_warning_once",     "klee_print_range",
                                              "klee_print_expr",  "klee_stack_trace"};

Value word(Call& call, std::size_t index) { return call.argument(index, call.execution.pointerWidth()); }

/// Early versions of KLEE took no name.
std::string nameArgument(Call& call, std::size_t index) {
  return index < call.arguments.size() ? call.execution.peekString(word(call, index)) : "";
}

/// The declared type of a variable; null for a heap block.
const Type* declaredType(Execution& execution, const Object& object) {
  if (object.kind == Object::Kind::Global && object.allocatedAt != 0)
    return execution.image.program().global(object.symbol).type;
  for (const exec::Frame* frame = execution.state.frame.get(); frame; frame = frame->caller.get())
    for (const program::Local& local : frame->routine->code->locals)
      if (local.name.data() == object.name.data()) return local.type;
  return nullptr;
}

/// The numbers that `size` bytes at the pointer consist of, if they are all of one type.
const Type* numbersAt(Execution& execution, const Value& pointer, Word size) {
  const Object* object = execution.state.memory.find(pointer.origin);
  const Type* type = object ? declaredType(execution, *object) : nullptr;
  while (type && type->kind == Type::Kind::Array) type = type->element;
  if (!type || (type->kind != Type::Kind::Integer && type->kind != Type::Kind::Float)) return nullptr;
  return type->width == 8 * type->size && size % type->size == 0 ? type : nullptr;
}

/// An answer that depends on what is symbolic. It is logged as a draw, so that a concrete run repeats it.
Value remembered(Execution& execution, const llvm::APInt& answer) {
  const solver::Patience unlimited(execution.solver, 0);
  const Term drawn = execution.draw(answer.getBitWidth());
  if (drawn->isConstant()) return Value::of(drawn);
  execution.assume(execution.terms.eq(drawn, execution.terms.constant(answer)));
  return execution.values.constant(answer);
}

Term firstArgument(Call& call) {
  const unsigned width = call.arguments.empty() ? 1 : std::max(call.arguments[0].width, 1U);
  return call.execution.values.termOf(call.argument(0, width));
}

void objectSize(Call& call) {
  Execution& execution = call.execution;
  execution.requireReadable(word(call, 0), execution.word(1));
  call.result = execution.word(0);
  for (const auto [guard, id] : execution.casesOf(word(call, 0), execution.terms.boolean(true)))
    if (const Object* object = execution.state.memory.find(id))
      call.result = execution.values.choose(guard, object->size, call.result);
}

std::optional<Hook> question(std::string_view name) {
  if (name == "klee_is_symbolic")
    return Hook{[](Call& call) {
                  const bool isSymbolic = !firstArgument(call)->isConstant();
                  call.result = remembered(call.execution, llvm::APInt(1, isSymbolic));
                },
                true};
  if (name.starts_with("klee_get_value"))
    return Hook{[](Call& call) {
                  Execution& execution = call.execution;
                  const Term value = firstArgument(call);
                  call.result = remembered(
                      execution, execution.solver.evaluator().bits(execution.state.path.model(), value));
                  call.resultIsSigned = true;
                },
                true};
  if (name == "klee_is_replay") return Hook{[](Call& call) { call.result = Value::of(32, 0); }};
  if (name == "klee_get_errno")
    return Hook{
        [](Call& call) { call.result = call.execution.load(call.execution.image.errnoAddress(), 4); }};
  if (name == "klee_get_obj_size") return Hook{objectSize};
  return std::nullopt;
}

} // namespace

/// A variable for each number, where their type is known, and otherwise for each byte.
void Drivers::makeSymbolic(Call& call, std::string name) const {
  Execution& execution = call.execution;
  const solver::Patience unlimited(execution.solver, 0);
  const Value pointer = word(call, 0);
  const Term length = execution.requireSet(word(call, 1), "the size of an input");
  const Word size = execution.solver.maximum(execution.state.path, length);
  if (!execution.solver.mustHold(execution.state.path,
                                 execution.terms.eq(length, execution.values.termOf(execution.word(size)))))
    throw Undecided{"'" + std::string(call.name) + "' with a symbolic size is not supported"};
  if (size > mostSymbolicBytes)
    throw Undecided{"an input of " + std::to_string(size) + " bytes is too large"};
  execution.fill(pointer, Value::of(8, 0), execution.word(size));

  const Type* numbers = numbersAt(execution, pointer, size);
  const Type& element = numbers ? *numbers : type("uchar");
  const auto count = size == element.size ? std::nullopt : std::optional(size / element.size);
  Word offset = 0;
  for (const Value& value : draw(execution, {call.name, std::move(name), &element}, count)) {
    execution.store(execution.values.binary(term::Op::Add, pointer, execution.word(offset)), value);
    offset += element.size;
  }
}

std::optional<Hook> Drivers::klee(std::string_view name) const {
  if (llvm::is_contained(withoutEffect, name)) return Hook{[](Call&) {}};
  if (name == "klee_make_symbolic")
    return Hook{[this](Call& call) { makeSymbolic(call, nameArgument(call, 2)); }};
  if (name == "klee_int")
    return Hook{[this](Call& call) {
      call.result = draw(call.execution, {call.name, nameArgument(call, 0), &type("int")})[0];
      call.resultIsSigned = true;
    }};
  if (name == "klee_range")
    return Hook{[this](Call& call) {
      Execution& execution = call.execution;
      const Term begin = execution.requireSet(call.argument(0, 32), "a range");
      const Term end = execution.requireSet(call.argument(1, 32), "a range");
      assertThat(call, execution.terms.slt(begin, end), "the range of klee_range is empty");
      call.result = drawFrom(execution, {call.name, nameArgument(call, 2), &type("int")}, begin,
                             execution.terms.sub(end, begin));
      call.resultIsSigned = true;
    }};
  if (name == "klee_choose")
    return Hook{[this](Call& call) {
      Execution& execution = call.execution;
      const Term count = execution.requireSet(word(call, 0), "a range");
      execution.assume(execution.terms.isNonZero(count));
      call.result = drawFrom(execution, {call.name, "klee_choose", &type("ulong")},
                             execution.terms.constant(count->width, 0), count);
    }};
  if (name == "klee_silent_exit")
    return Hook{[](Call& call) { call.execution.end(exec::Path::End::Aborted); }};
  if (name == "klee_report_error")
    return Hook{[this](Call& call) {
      assertThat(call, call.execution.terms.boolean(false), "error reported: " + nameArgument(call, 2));
    }};
  if (name == "klee_check_memory_access")
    return Hook{[](Call& call) {
      call.execution.requireSet(word(call, 1), "a size");
      call.execution.requireReadable(word(call, 0), word(call, 1));
    }};
  return question(name);
}

} // namespace summbv::runtime
