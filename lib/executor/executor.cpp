#include "executor/internals.h"

#include "inputs/passing.h"
#include "runtime/embedded.h"

namespace summbv {
namespace {

Value makeBuffer(Executor::Impl& impl, const std::string& name, std::uint64_t size,
                 std::optional<std::uint64_t> nul) {
  return orError([&] {
    impl.maker.beginArgument(0, name, size);
    const memory::Value pointer = impl.maker.buffer({name, &inputs::byteType(), size, nul});
    impl.maker.finish();
    return impl.wrap(pointer);
  });
}

std::optional<exec::Hook> hookFor(Executor::Impl& impl, const program::Function& function) {
  const auto own = impl.hooks.find(function.name);
  if (own == impl.hooks.end()) return impl.runtime.hookFor(function);
  return exec::Hook{[&impl, body = own->second](exec::Call& inner) {
    Call::Impl context{impl, inner};
    Call call = Internals::call(context);
    body(call);
  }};
}

std::vector<inputs::Typed> typed(Executor::Impl& impl, const program::Signature& signature,
                                 const std::vector<Value>& arguments) {
  std::vector<inputs::Typed> all;
  for (const auto& [parameter, argument] : llvm::zip(signature.parameters, arguments)) {
    const program::Type& type = *parameter.type;
    all.push_back({&type, {}});
    if (type.size == 0) continue;
    const unsigned width = checkedWidth(type.width != 0 ? type.width : 8 * type.size, widestValue);
    all.back().contents.write(impl.engine.values, 0, impl.engine.values.resize(impl.unwrap(argument), width));
  }
  return all;
}

} // namespace

DataModel Program::dataModel() const { return Internals::of(*this).dataModel; }

Program compile(const std::vector<std::filesystem::path>& files, const CompileOptions& options) {
  const DataModel model =
      options.dataModel ? *options.dataModel : frontend::dataModelOf(files).value_or(DataModel::LP64);
  frontend::Linkage linkage{.dataModel = model, .isBuiltIn = runtime::isBuiltIn};
  for (const std::filesystem::path& file : files)
    linkage.units.push_back(
        {frontend::compile(file, {model, options.includeDirectories, options.defines, true, true})});
  linkage.units.push_back({frontend::modelLibrary(runtime::libcBitcode(model))});
  return Internals::make<Program>({model, frontend::link(std::move(linkage))});
}

Executor::Executor(Program program, Limits limits)
    : impl_(std::make_shared<Impl>(Internals::of(program).linked, std::move(limits))) {
  orError([&] { impl_->maker.finish(); });
}

Value Executor::constant(unsigned width, std::uint64_t number) {
  return impl_->wrap(
      memory::Value::of(impl_->engine.terms.constant(checkedWidth(width, widestValue), number)));
}

Value Executor::variable(unsigned width) {
  checkedWidth(width, term::wordWidth);
  return orError([&] {
    return impl_->wrap(memory::Value::of(impl_->maker.variable(inputs::Variable::Kind::Argument, width, 0)));
  });
}

Value Executor::buffer(const std::string& name, std::uint64_t size) {
  return makeBuffer(*impl_, name, size, std::nullopt);
}

Value Executor::string(const std::string& name, std::uint64_t size) {
  if (size == 0) throw Error("a string needs a byte for its NUL");
  return makeBuffer(*impl_, name, size, size - 1);
}

void Executor::assume(const Value& condition) {
  const term::Term holds = impl_->truthOf(condition);
  const auto narrower = orError([&] { return impl_->engine.solver.narrow(*impl_->inputs.domain, holds); });
  if (!narrower) throw Error("no input meets the preconditions");
  impl_->maker.constrain(holds);
  impl_->inputs.domain = narrower;
}

void Executor::hook(const std::string& function, std::function<void(Call&)> body) {
  impl_->hooks[function] = std::move(body);
}

RunResult Executor::run(const std::string& function, const std::vector<Value>& arguments,
                        const std::function<void(const Path&)>& visit) {
  Impl& impl = *impl_;
  const std::optional<program::FunctionId> entry = impl.program->findFunction(function);
  if (!entry) throw Error("no function '" + function + "' is defined");
  const program::Signature& signature = impl.program->signature(*entry);
  if (signature.parameters.size() != arguments.size())
    throw Error("'" + function + "' takes " + std::to_string(signature.parameters.size()) +
                " arguments, not " + std::to_string(arguments.size()));

  exec::Image& image = impl.images.emplace_back(
      impl.engine, *impl.program, [&impl](const auto& callee) { return hookFor(impl, callee); });
  const exec::Reach reach(image, *entry);
  exec::State state(*impl.inputs.domain, impl.inputs.memory);
  const inputs::Invocation call(impl.engine.values, signature, typed(impl, signature, arguments),
                                state.memory, image.pointerWidth());
  RunResult outcome;
  exec::Machine machine(impl.engine, image, reach, {.overflowFaults = true}, [&](exec::Path&& path) {
    std::optional<memory::Value> result;
    const program::Type& type = *signature.result;
    if (path.end == exec::Path::End::Exited) result = path.results[0];
    if (path.end == exec::Path::End::Returned && type.size != 0 && type.size <= widestValue / 8)
      result = call.resultOf(path).contents.read(impl.engine.values, 0,
                                                 type.width != 0 ? type.width / 8 : type.size);
    if (path.end == exec::Path::End::Undecided && outcome.reason.empty())
      outcome = {false, path.fault.message, path.fault.where};
    visit(Internals::make<Path>({impl_, std::move(path), result}));
  });
  try {
    machine.start(*entry, call.registers(), std::move(state));
    outcome.isComplete = machine.run() && outcome.reason.empty();
  } catch (const Undecided& why) {
    outcome = {false, why.reason, why.where};
  } catch (const Interrupted& limit) {
    outcome = {false, limit.reason, machine.whereRunning()};
  }
  outcome.statistics = impl.engine.statistics();
  outcome.statistics.seconds = impl.watchdog.elapsed().count();
  return outcome;
}

} // namespace summbv
