#include "validate/subject.h"

namespace summbv::validation {
namespace {

std::vector<frontend::Expression> expressionsOf(const Bounds& bounds, const Sources& sources) {
  std::vector<frontend::Expression> expressions;
  const auto add = [&](const std::string& text, const std::string& origin, std::optional<unsigned> valueOf) {
    expressions.push_back(
        {"__summbv_expression_" + std::to_string(expressions.size()), text, origin, valueOf});
  };
  if (!bounds.defaultValues.empty()) {
    const auto program = sources.linkFunction(nullptr);
    const std::size_t count =
        program->signature(program->findFunction(sources.function().name).value()).parameters.size();
    for (unsigned index = 0; index < count; ++index)
      if (const std::string* text = inputs::constantFor(bounds, index)) add(*text, "--defaultvalues", index);
  }
  for (const std::string& text : bounds.assumptions) add(text, "--assume", std::nullopt);
  return expressions;
}

std::vector<std::string> namesOf(const std::vector<frontend::Expression>& expressions) {
  std::vector<std::string> names;
  names.reserve(expressions.size());
  for (const frontend::Expression& expression : expressions) names.push_back(expression.name);
  return names;
}

SourceLocation placeOf(Side& side, program::FunctionId id) {
  return side.program->location(side.program->function(id).location);
}

/// The exported variables that a side mentions, and whether it may write them.
std::map<std::string, bool> globalsUsedBy(Side& side) {
  std::map<std::string, bool> used;
  for (const auto& [id, mayWrite] : side.reach.globals())
    if (const program::Global& global = side.program->global(id); global.isExported && !global.isModel)
      used[global.name] |= mayWrite && !global.isConstant;
  return used;
}

} // namespace

Subject::Subject(exec::Engine& engine, const Validation& job, const Bounds& bounds, const Sources& sources)
    : engine(engine), job(job), bounds(bounds), expressions(expressionsOf(bounds, sources)),
      expressionUnit(sources.compileExpressions(expressions)),
      function(engine, sources.linkFunction(expressionUnit), sources.function().name,
               {true, job.mallocMayFail}, namesOf(expressions)),
      summary(engine, sources.linkSummary(expressionUnit), sources.summary().name, {false, job.mallocMayFail},
              namesOf(expressions)) {
  checkSignatures(sources);
  findSharedGlobals(sources);
  evaluateConstants(function);
  evaluateConstants(summary);
}

void Subject::checkSignatures(const Sources& sources) {
  const program::Signature& wanted = function.signature;
  const program::Signature& given = summary.signature;
  const SourceLocation where = placeOf(summary, summary.entry);
  const auto mismatch = [&](const std::string& what) {
    return Error("the signatures of '" + sources.function().name + "' and '" + sources.summary().name +
                     "' cannot match: " + what,
                 where);
  };
  if (wanted.parameters.size() != given.parameters.size())
    throw mismatch("the function takes " + std::to_string(wanted.parameters.size()) +
                   " arguments and the summary " + std::to_string(given.parameters.size()));
  for (const auto& [from, to] : llvm::zip(wanted.parameters, given.parameters))
    if (!inputs::canConvert(*from.type, *to.type))
      throw mismatch("argument '" + from.name + "' of type " + from.type->spelling + " does not convert to " +
                     to.type->spelling);
  if (wanted.result->kind != Type::Kind::Void && !inputs::canConvert(*given.result, *wanted.result))
    throw mismatch("a result of type " + given.result->spelling + " does not convert to " +
                   wanted.result->spelling);
  if (wanted.variadic)
    throw Error("cannot make the variable arguments of '" + sources.function().name +
                    "'; validate a wrapper that supplies them",
                placeOf(function, function.entry));
  if (job.compareReturn != ReturnComparison::Value && wanted.result->size != 0 &&
      !inputs::isScalar(*wanted.result))
    throw Error("--compare-return: a result of type " + wanted.result->spelling + " has no sign or truth",
                placeOf(function, function.entry));
  for (const exec::Routine* routine : function.reach.routines())
    if (routine->id != function.entry && routine->function->name == sources.summary().name &&
        where.line != 0 && placeOf(function, routine->id) == where)
      throw Error("the concrete function calls the summary under test, '" + sources.summary().name + "'",
                  where);
}

void Subject::findSharedGlobals(const Sources& sources) {
  globals.push_back({"errno", &inputs::intType(), inputs::intType().size, true});
  for (Side* side : {&function, &summary}) side->globals.push_back(side->image.errnoAddress().origin);
  const std::map<std::string, bool> ofFunction = globalsUsedBy(function);
  const std::map<std::string, bool> ofSummary = globalsUsedBy(summary);
  std::map<std::string, bool> used = ofFunction;
  for (const auto& [name, mayWrite] : ofSummary) used[name] |= mayWrite;
  if (used.empty()) return;

  const auto functionFiles = sources.linkOwnFiles(sources.function());
  const auto summaryFiles = sources.linkOwnFiles(sources.summary());
  for (const auto& [name, mayWrite] : used) {
    const bool bothExport = (ofFunction.contains(name) || functionFiles->findGlobal(name)) &&
                            (ofSummary.contains(name) || summaryFiles->findGlobal(name));
    const auto first = function.program->findGlobal(name);
    const auto second = summary.program->findGlobal(name);
    if (!mayWrite || !bothExport || !first || !second) continue;
    const program::Global& global = function.program->global(*first);
    if (const program::Global& other = summary.program->global(*second); other.size != global.size)
      throw Error("the shared variable '" + name + "' has another size on the function's side",
                  summary.program->location(other.location));
    globals.push_back({name, global.type, global.size, global.type && inputs::isInteger(*global.type)});
    function.globals.push_back(function.image.addressOf({program::Symbol::Kind::Global, *first}).origin);
    summary.globals.push_back(summary.image.addressOf({program::Symbol::Kind::Global, *second}).origin);
  }
}

void Subject::evaluateConstants(Side& side) {
  for (const frontend::Expression& expression : expressions) {
    if (!expression.valueOf) continue;
    unsigned count = 0;
    side.evaluate(expression.name, {}, {PathCondition(), memory::Memory(side.image.pointerWidth())},
                  [&](const exec::Path& path, const Typed& value) {
                    bool leavesObjects = false;
                    path.memory.forEachChanged([&](ObjectId, const memory::Object& object) {
                      leavesObjects |= object.kind != memory::Object::Kind::Local;
                    });
                    inputs::forEachScalar(*value.type, 0, [&](const inputs::Scalar& scalar) {
                      leavesObjects |= scalar.read(engine.values, value.contents).origin >=
                                       memory::Layout::of(side.image.pointerWidth()).stack;
                    });
                    count += leavesObjects ? 2 : 1;
                    side.constants[*expression.valueOf] = {
                        function.signature.parameters[*expression.valueOf].type, value.contents};
                  });
    if (count != 1) throw Error("--defaultvalues: '" + expression.text + "' is not a constant");
  }
}

std::vector<Typed> Subject::argumentsFor(const Side& side, const inputs::Inputs& inputs) const {
  std::vector<Typed> arguments = inputs.arguments;
  for (const auto& [index, value] : side.constants) arguments[index] = value;
  return arguments;
}

memory::Memory Subject::memoryFor(Side& side, const inputs::Inputs& inputs) const {
  memory::Memory memory = inputs.memory;
  memory.attach(side.image.statics());
  auto value = inputs.globals.begin();
  for (const auto& [global, id] : llvm::zip(globals, side.globals))
    if (global.isInput) memory.edit(id).contents.write(engine.values, 0, *value++);
  return memory;
}

inputs::Inputs Subject::makeInputs(const inputs::Pins& pins, const Bounds* otherBounds) {
  std::vector<const Type*> types;
  for (const SharedGlobal& global : globals)
    if (global.isInput) types.push_back(global.type);
  const solver::Patience unlimited(engine.solver, 0);
  inputs::Inputs inputs = inputs::makeInputs(engine, function.signature, function.image.pointerWidth(),
                                             otherBounds ? *otherBounds : bounds, types, pins);
  for (const frontend::Expression& expression : expressions)
    if (!expression.valueOf && inputs.domain) applyAssumption(expression.name, inputs);
  return inputs;
}

/// An input on which the precondition faults does not meet it.
void Subject::applyAssumption(const std::string& helper, inputs::Inputs& inputs) {
  std::vector<PathCondition> paths;
  std::vector<Term> results;
  function.evaluate(helper, argumentsFor(function, inputs), {*inputs.domain, memoryFor(function, inputs)},
                    [&](const exec::Path& path, const Typed& result) {
                      const Value holds = engine.values.isNonZero(result.contents.read(engine.values, 0, 1));
                      paths.push_back(path.condition);
                      results.push_back(engine.terms.bitAnd(
                          engine.values.termOf(holds), engine.terms.bitNot(engine.values.hasUnset(holds))));
                    });
  const Term holds = solver::PathTree::any(engine.terms, paths, inputs.domain->depth(), results);
  if ((holds->roles & ~term::inputRoles) != 0)
    throw Error("--assume: a precondition may depend on the inputs alone");
  inputs.domain = engine.solver.narrow(*inputs.domain, holds);
}

} // namespace summbv::validation
