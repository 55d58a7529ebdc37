#include "validate/side.h"

namespace summbv::validation {
namespace {

std::vector<program::FunctionId> idsOf(program::Program& program, const std::vector<std::string>& names) {
  std::vector<program::FunctionId> ids;
  ids.reserve(names.size());
  for (const std::string& name : names) ids.push_back(program.findFunction(name).value());
  return ids;
}

} // namespace

Side::Side(exec::Engine& engine, std::shared_ptr<program::Program> linked, const std::string& name,
           runtime::Settings settings, const std::vector<std::string>& helpers)
    : engine(engine), program(std::move(linked)), runtime(engine, settings),
      image(engine, *program,
            [this](const program::Function& function) { return runtime.hookFor(function); }),
      entry(program->findFunction(name).value()), signature(program->signature(entry)),
      reach(image, entry, idsOf(*program, helpers)) {}

void Side::evaluate(const std::string& helper, std::span<const Typed> arguments, exec::State state,
                    llvm::function_ref<void(const exec::Path&, const Typed&)> returned) {
  const program::FunctionId id = program->findFunction(helper).value();
  const inputs::Invocation call(engine.values, program->signature(id), arguments, state.memory,
                                image.pointerWidth());
  std::optional<Undecided> stuck;
  exec::Machine machine(engine, image, reach, {}, [&](exec::Path&& path) {
    if (path.end == exec::Path::End::Returned) returned(path, call.resultOf(path));
    if (path.end == exec::Path::End::Undecided) stuck = {path.fault.message, path.fault.where};
  });
  machine.start(id, call.registers(), std::move(state));
  const solver::Patience unlimited(engine.solver, 0);
  machine.run();
  if (stuck) throw *stuck;
}

} // namespace summbv::validation
