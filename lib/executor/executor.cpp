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
  return exec::Hook{[&impl, own](exec::Call& inner) {
    // A copy, as the hook may replace itself.
    const std::function<void(Call&)> body = own->second;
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
  const frontend::Settings settings{
      .dataModel = model, .options = options, .reflection = true, .overflowChecks = true};
  for (const std::filesystem::path& file : files)
    linkage.units.push_back({frontend::compile(file, settings)});
  linkage.units.push_back({frontend::modelLibrary(runtime::libcBitcode(model))});
  return Internals::make<Program>({model, frontend::link(std::move(linkage))});
}

Executor::Executor(const Program& program, Limits limits) {
  const auto shared = std::make_shared<Impl>(Internals::of(program).linked, std::move(limits));
  // Values keep the engine alive and hooks may hold values, so hooks go with the last copy of the executor.
  impl_ = std::shared_ptr<Impl>(shared.get(), [shared](Impl* impl) { impl->hooks.clear(); });
  orError([&] { impl_->maker.finish(); });
}

Value Executor::constant(unsigned width, std::uint64_t number) {
  Impl& impl = Internals::of(*this);
  return impl.wrap(memory::Value::of(impl.engine.terms.constant(checkedWidth(width, widestValue), number)));
}

Value Executor::variable(unsigned width) {
  Impl& impl = Internals::of(*this);
  checkedWidth(width, term::wordWidth);
  return orError([&] {
    return impl.wrap(memory::Value::of(impl.maker.variable(inputs::Variable::Kind::Argument, width, 0)));
  });
}

Value Executor::buffer(const std::string& name, std::uint64_t size) {
  return makeBuffer(Internals::of(*this), name, size, std::nullopt);
}

Value Executor::string(const std::string& name, std::uint64_t size) {
  if (size == 0) throw Error("a string needs a byte for its NUL");
  return makeBuffer(Internals::of(*this), name, size, size - 1);
}

void Executor::assume(const Value& condition) {
  const term::Term holds = Internals::of(*this).truthOf(condition);
  const auto narrower = orError([&] { return impl_->engine.solver.narrow(*impl_->inputs.domain, holds); });
  if (!narrower) throw Error("no input meets the preconditions");
  impl_->maker.constrain(holds);
  impl_->inputs.domain = narrower;
}

void Executor::hook(const std::string& function, std::function<void(Call&)> body) {
  if (!body) throw Error("the hook for '" + function + "' is empty");
  Internals::of(*this).hooks[function] = std::move(body);
}

RunResult Executor::run(const std::string& function, const std::vector<Value>& arguments,
                        const std::function<void(const Path&)>& visit) {
  Impl& impl = Internals::of(*this);
  if (!visit) throw Error("a run needs a function to give its paths to");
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
    visit(Internals::make<Path>({impl.shared_from_this(), std::move(path), result}));
  });
  try {
    impl.watchdog.enterPhase("running " + function);
    machine.start(*entry, call.registers(), std::move(state));
    outcome.isComplete = machine.run() && outcome.reason.empty();
  } catch (const Undecided& why) {
    outcome = {false, why.reason, why.where};
  } catch (const Interrupted& limit) {
    outcome = {false, limit.reason, machine.whereRunning()};
  } catch (const LimitError& limit) {
    outcome = {false, limit.what()};
  }
  outcome.statistics = impl.engine.statistics();
  outcome.statistics.seconds = impl.watchdog.elapsed().count();
  return outcome;
}

} // namespace summbv
