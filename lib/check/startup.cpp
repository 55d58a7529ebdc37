#include "check/startup.h"

#include "inputs/passing.h"

#include <llvm/Support/FormatVariadic.h>

namespace summbv::checking {

using term::Op;

namespace {

class Startup {
public:
  Startup(Instance& instance, exec::Machine& machine, exec::State& state)
      : instance_(instance), job_(instance.target.job), execution_(machine, state), terms_(execution_.terms),
        values_(execution_.values) {}

  void makeStandardInput() {
    if (!job_.inputSize) return;
    instance_.standardInput = allocate("stdin", word(*job_.inputSize + 1));
    drawBytes(instance_.standardInput, "--sym-stdin", "stdin", *job_.inputSize);
  }

  /// `argc`, `argv` and `envp`.
  std::vector<Value> mainArguments() {
    std::vector<std::pair<Value, Term>> strings{{programName(), terms_.boolean(true)}};
    for (const SymbolicArguments& group : job_.arguments) {
      const Term count = group.least == group.most
                             ? values_.termOf(Value::of(32, group.most))
                             : drawNumber("--sym-args", "n_args", "int", group.least, group.most);
      for (unsigned index = 0; index < group.most; ++index) {
        const Value text = allocate("an argument of main", word(group.length + 1));
        const Term isGiven = terms_.ult(terms_.constant(32, index), count);
        drawBytes(text, "--sym-arg", llvm::formatv("arg{0,0+2}", strings.size() - 1), group.length, nullptr,
                  isGiven);
        strings.emplace_back(text, isGiven);
      }
    }
    const Value step = word(execution_.pointerWidth() / 8);
    std::vector<Value> offsets{word(0)};
    for (const auto& [text, isGiven] : strings)
      offsets.push_back(values_.binary(Op::Add, offsets.back(), values_.choose(isGiven, step, word(0))));
    const Value argv = allocate("argv", values_.binary(Op::Add, offsets.back(), step));
    for (const auto& [string, offset] : llvm::zip(strings, offsets))
      execution_.store(values_.binary(Op::Add, argv, offset), string.first, string.second);
    return {values_.binary(Op::UDiv, offsets.back(), step), argv, allocate("envp", step)};
  }

  /// Old code gives `main` other parameters, each of which then has any value.
  std::vector<Value> anyMainArguments(const program::Signature& signature) {
    std::vector<Value> arguments = mainArguments();
    arguments[0] = Value::of(drawNumber("main", signature.parameters[0].name, "int", 0, INT32_MAX));
    const Term place = execution_.draw(12);
    // The program's name and an empty environment can show an error, but are only one of many cases.
    const Term hasNone =
        terms_.bitAnd(terms_.eq(values_.termOf(arguments[0]), terms_.constant(32, 1)), terms_.isZero(place));
    // No object lies at these addresses, just past the null page.
    const Term unknown = terms_.concat(terms_.constant(execution_.pointerWidth() - 12, 1), place);
    arguments.resize(std::max(arguments.size(), signature.parameters.size()), word(0));
    for (const auto& [argument, parameter] : llvm::drop_begin(llvm::zip(arguments, signature.parameters)))
      argument = parameter.type->kind == program::Type::Kind::Integer
                     ? instance_.drivers.draw(execution_, {"main", parameter.name, parameter.type})[0]
                     : values_.choose(hasNone, argument, Value::of(unknown));
    return arguments;
  }

  std::vector<Value> fuzzerArguments() {
    const Word most = instance_.target.maxLength();
    const Value size = values_.resize(Value::of(drawNumber("--max-len", "size", "uint", 0, most)),
                                      execution_.pointerWidth());
    const Value data = allocate("data", size);
    drawBytes(data, "--max-len", "data", most, values_.termOf(size));
    execution_.state.memory.edit(data.origin).isReadOnly = true;
    return {data, size, word(0)};
  }

private:
  Value word(Word number) const { return execution_.word(number); }

  Value allocate(std::string_view name, const Value& size) {
    const program::LocationId place = instance_.image.program().function(instance_.target.entry).location;
    return execution_.allocate({.allocatedAt = place,
                                .name = name,
                                .size = size,
                                .contents = memory::Contents(memory::Contents::Initially::Zero)},
                               16);
  }

  void write(const Value& buffer, std::span<const Value> bytes) {
    memory::Contents& contents = execution_.state.memory.edit(buffer.origin).contents;
    for (const auto& [offset, byte] : llvm::enumerate(bytes)) contents.write(values_, offset, byte);
  }

  Value programName() {
    std::vector<Value> bytes;
    for (const char letter : job_.files.front().stem().string()) bytes.push_back(Value::of(8, letter));
    const Value text = allocate("the program's name", word(bytes.size() + 1));
    write(text, bytes);
    return text;
  }

  /// Draws `most` bytes, or only the first `count` of them, or none unless the buffer `isGiven`.
  void drawBytes(const Value& buffer, std::string_view option, std::string name, Word most,
                 Term count = nullptr, Term isGiven = nullptr) {
    if (!isGiven) isGiven = terms_.boolean(true);
    if (isGiven->isFalse()) return;
    if (count && count->isConstant()) most = count->value;
    std::vector<Value> bytes;
    for (Word index = 0; index < most; ++index) {
      const Term isThere = count ? terms_.ult(terms_.constant(count->width, index), count) : isGiven;
      bytes.push_back(Value::of(execution_.draw(8, term::FreshRole, isThere)));
    }
    write(buffer, bytes);
    if (instance_.observer.onNondet)
      instance_.observer.onNondet(execution_,
                                  {option, std::move(name), &instance_.drivers.type("char"), bytes, true});
  }

  Term drawNumber(std::string_view option, std::string name, std::string_view type, Word least, Word most) {
    const runtime::Drivers& drivers = instance_.drivers;
    return values_.termOf(drivers.drawFrom(execution_, {option, std::move(name), &drivers.type(type)},
                                           terms_.constant(32, least),
                                           terms_.constant(32, most - least + 1)));
  }

  Instance& instance_;
  const Check& job_;
  exec::Execution execution_;
  term::Terms& terms_;
  memory::Values& values_;
};

bool readsParameters(Instance& instance) {
  exec::Routine& entry = instance.image.decoded(instance.image.routine(instance.target.entry));
  return llvm::any_of(entry.code->parameters, [&](program::Slot parameter) {
    return exec::Flow::of(entry, instance.image, instance.reach).at(0).live[parameter.index];
  });
}

/// Whether anything runs before the entry or after it, apart from constructors.
bool needsWrapper(Instance& instance) {
  return !instance.image.program().destructors().empty() ||
         llvm::any_of(instance.reach.routines(), [](const exec::Routine* routine) {
           return routine->function->name == "atexit" || routine->function->name == "LLVMFuzzerInitialize";
         });
}

} // namespace

void startProgram(Instance& instance, const inputs::Inputs& inputs, exec::Machine& machine) {
  const Target& target = instance.target;
  program::Program& program = *target.program;
  exec::Image& image = instance.image;
  const solver::Patience unlimited(instance.engine.solver, 0);
  exec::State state(*inputs.domain, inputs.memory);
  Startup startup(instance, machine, state);
  startup.makeStandardInput();
  if (target.start == Target::Start::Function) {
    const inputs::Invocation call(instance.engine.values, program.signature(target.entry), inputs.arguments,
                                  state.memory, image.pointerWidth());
    return machine.start(target.entry, call.registers(), std::move(state));
  }

  const bool isMain = target.start == Target::Start::Main;
  const std::vector<program::Slot>& parameters = program.code(target.entry).parameters;
  std::vector<Value> arguments(3, Value::of(image.pointerWidth(), 0));
  if (isMain && target.extension.hasAnyArguments && readsParameters(instance))
    arguments = startup.anyMainArguments(program.signature(target.entry));
  else if (!parameters.empty())
    arguments = isMain ? startup.mainArguments() : startup.fuzzerArguments();
  if (!needsWrapper(instance)) {
    for (const auto& [argument, parameter] : llvm::zip(arguments, parameters))
      argument = instance.engine.values.resize(argument, parameter.width);
    return machine.start(target.entry, arguments, std::move(state));
  }
  const auto addressOf = [&](std::optional<FunctionId> id) {
    return id ? image.addressOf({program::Symbol::Kind::Function, *id}) : Value::of(image.pointerWidth(), 0);
  };
  arguments.insert(arguments.begin(),
                   {addressOf(isMain ? std::nullopt : program.findFunction("LLVMFuzzerInitialize")),
                    addressOf(target.entry)});
  machine.start(program.findFunction("__summbv_start").value(), arguments, std::move(state));
}

} // namespace summbv::checking
