#include "validate/subject.h"

#include "inputs/by_name.h"

namespace summbv::validation {
namespace {

std::vector<frontend::Expression> expressionsOf(const Bounds& bounds, const Sources& sources) {
  return inputs::expressionsOf(bounds, [&] {
    const auto program = sources.linkFunction(nullptr);
    return program->signature(program->findFunction(sources.function().name).value()).parameters.size();
  });
}

Bounds withArgumentsOf(const Validation& job, const Bounds& bounds, const Sources& sources) {
  if (job.arguments.empty()) return bounds;
  const auto program = sources.linkFunction(nullptr);
  return inputs::withArguments(bounds, job.arguments,
                               program->signature(program->findFunction(sources.function().name).value()));
}

SourceLocation placeOf(Side& side, program::FunctionId id) {
  return side.program->location(side.program->function(id).location);
}

/// The exported variables that a side mentions, and whether it may write them.
std::map<std::string, bool> globalsUsedBy(Side& side) {
  std::map<std::string, bool> used;
  for (const auto& [id, mayWrite] : side.reach.globals())
    if (const program::Global& global = side.program->global(id);
        global.isExported && !global.isModel && global.name != "errno")
      used[global.name] |= mayWrite && !global.isConstant;
  return used;
}

} // namespace

Subject::Subject(exec::Engine& engine, const Validation& job, const Bounds& given, const Sources& sources)
    : engine(engine), job(job), sources(sources), bounds(withArgumentsOf(job, given, sources)),
      expressions(expressionsOf(bounds, sources)), expressionUnit(sources.compileExpressions(expressions)),
      function(engine, sources.linkFunction(expressionUnit), sources.function().name,
               {true, job.mallocMayFail}, expressions),
      summary(engine, sources.linkSummary(expressionUnit), sources.summary().name, {false, job.mallocMayFail},
              expressions) {
  prepare();
}

Subject::Subject(exec::Engine& engine, const Subject& like)
    : engine(engine), job(like.job), sources(like.sources), bounds(like.bounds),
      expressions(like.expressions), expressionUnit(like.expressionUnit),
      function(engine, like.function.program, sources.function().name, {true, job.mallocMayFail},
               expressions),
      summary(engine, like.summary.program, sources.summary().name, {false, job.mallocMayFail}, expressions) {
  prepare();
}

void Subject::prepare() {
  checkSignatures();
  findSharedGlobals();
  for (Side* side : {&function, &summary}) side->constants = side->expressions.constants(function.signature);
}

void Subject::checkSignatures() {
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

void Subject::findSharedGlobals() {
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
  function.expressions.applyAssumptions(inputs, argumentsFor(function, inputs), memoryFor(function, inputs));
  return inputs;
}

} // namespace summbv::validation
