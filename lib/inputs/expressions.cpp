#include "inputs/expressions.h"

#include "exec/machine.h"
#include "inputs/passing.h"

namespace summbv::inputs {

using solver::PathCondition;

namespace {

/// Runs an expression to its end, and gives `returned` each path that returns.
void evaluate(const Expressions& context, const frontend::Expression& expression,
              std::span<const Typed> arguments, exec::State state,
              llvm::function_ref<void(const exec::Path&, const Typed& result)> returned) {
  exec::Image& image = context.image;
  const program::FunctionId id = image.program().findFunction(expression.name).value();
  const Invocation call(context.engine.values, image.program().signature(id), arguments, state.memory,
                        image.pointerWidth());
  std::optional<Undecided> stuck;
  exec::Machine machine(context.engine, image, context.reach, {}, [&](exec::Path&& path) {
    if (path.end == exec::Path::End::Returned) returned(path, call.resultOf(path));
    if (path.end == exec::Path::End::Undecided) stuck = {path.fault.message, path.fault.where};
  });
  machine.start(id, call.registers(), std::move(state));
  const solver::Patience unlimited(context.engine.solver, 0);
  machine.run();
  if (stuck) throw *stuck;
}

} // namespace

std::vector<frontend::Expression> expressionsOf(const Bounds& bounds,
                                                llvm::function_ref<std::size_t()> parameterCount,
                                                const std::string& prefix) {
  std::vector<frontend::Expression> expressions;
  const auto add = [&](const std::string& text, const std::string& origin, std::optional<unsigned> valueOf) {
    expressions.push_back({prefix + std::to_string(expressions.size()), text, origin, valueOf});
  };
  const std::size_t count = bounds.defaultValues.empty() ? 0 : parameterCount();
  for (unsigned index = 0; index < count; ++index)
    if (const std::string* text = constantFor(bounds, index)) add(*text, "--defaultvalues", index);
  for (const std::string& text : bounds.assumptions) add(text, "--assume", std::nullopt);
  return expressions;
}

std::vector<program::FunctionId> functionsOf(program::Program& program,
                                             std::span<const frontend::Expression> expressions) {
  std::vector<program::FunctionId> ids;
  ids.reserve(expressions.size());
  for (const frontend::Expression& expression : expressions)
    ids.push_back(program.findFunction(expression.name).value());
  return ids;
}

std::map<unsigned, Typed> Expressions::constants(const program::Signature& signature) const {
  std::map<unsigned, Typed> values;
  for (const frontend::Expression& expression : all) {
    if (!expression.valueOf) continue;
    unsigned count = 0;
    evaluate(*this, expression, {}, {PathCondition(), memory::Memory(image.pointerWidth())},
             [&](const exec::Path& path, const Typed& value) {
               bool leavesObjects = false;
               path.memory.forEachChanged([&](memory::ObjectId, const memory::Object& object) {
                 leavesObjects |= object.kind != memory::Object::Kind::Local;
               });
               forEachScalar(*value.type, 0, [&](const Scalar& scalar) {
                 leavesObjects |= scalar.read(engine.values, value.contents).origin >=
                                  memory::Layout::of(image.pointerWidth()).stack;
               });
               count += leavesObjects ? 2 : 1;
               values[*expression.valueOf] = {signature.parameters[*expression.valueOf].type, value.contents};
             });
    if (count != 1) throw Error("--defaultvalues: '" + expression.text + "' is not a constant");
  }
  return values;
}

/// An input on which a precondition faults does not meet it.
void Expressions::applyAssumptions(Inputs& inputs, std::span<const Typed> arguments,
                                   const memory::Memory& memory) const {
  for (const frontend::Expression& expression : all) {
    if (expression.valueOf || !inputs.domain) continue;
    std::vector<PathCondition> paths;
    std::vector<Term> results;
    evaluate(*this, expression, arguments, {*inputs.domain, memory},
             [&](const exec::Path& path, const Typed& result) {
               const Value holds = engine.values.isNonZero(result.contents.read(engine.values, 0, 1));
               paths.push_back(path.condition);
               results.push_back(engine.terms.bitAnd(engine.values.termOf(holds),
                                                     engine.terms.bitNot(engine.values.hasUnset(holds))));
             });
    const Term holds = solver::PathTree::any(engine.terms, paths, inputs.domain->depth(), results);
    if ((holds->roles & ~term::inputRoles) != 0)
      throw Error("--assume: a precondition may depend on the inputs alone");
    inputs.domain = engine.solver.narrow(*inputs.domain, holds);
  }
}

} // namespace summbv::inputs
