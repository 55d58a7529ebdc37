#include "validate/side.h"

namespace summbv::validation {

Side::Side(exec::Engine& engine, std::shared_ptr<program::Program> linked, const std::string& name,
           runtime::Settings settings, std::span<const frontend::Expression> expressions)
    : engine(engine), program(std::move(linked)), runtime(engine, settings),
      image(engine, *program,
            [this](const program::Function& function) { return runtime.hookFor(function); }),
      entry(program->findFunction(name).value()), signature(program->signature(entry)),
      reach(image, entry, inputs::functionsOf(*program, expressions)),
      expressions{engine, image, reach, expressions} {}

} // namespace summbv::validation
