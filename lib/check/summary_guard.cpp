#include "check/summary_guard.h"

#include "inputs/passing.h"

namespace summbv::checking {

using memory::Object;
using program::Type;

namespace {

/// The calls with no null pointer are among those that were validated.
Bounds withoutNulls(Bounds bounds) {
  if (!bounds.overlaps.empty()) throw Undecided{"it was validated for buffers that overlap"};
  bounds.nullable.clear();
  return bounds;
}

/// Whether a call converts the one to the other as the validation did.
bool passesAlike(const Type& a, const Type& b) {
  const auto isNumber = [](const Type& type) {
    return type.kind == Type::Kind::Integer || type.kind == Type::Kind::Pointer;
  };
  return (isNumber(a) && isNumber(b) && a.width <= term::wordWidth && b.width <= term::wordWidth) ||
         (a.kind == b.kind && a.width == b.width && inputs::isScalar(a) && a.width <= term::wordWidth);
}

bool holdsPointers(const Type& type) {
  bool found = false;
  inputs::forEachScalar(
      type, 0, [&](const inputs::Scalar& scalar) { found |= scalar.type->kind == Type::Kind::Pointer; });
  return found;
}

} // namespace

SummaryGuard::SummaryGuard(Instance& instance, const Target::Summary& summary)
    : instance_(instance), summary_(summary),
      signature_(instance.image.program().signature(summary.function)),
      inputs_(instance.makeInputs(summary.function, withoutNulls(summary.validated->bounds),
                                  summary.expressions, inputs::Pins())) {
  if (!inputs_.domain) throw Undecided{"no input meets its precondition"};
  for (const inputs::InputBuffer& buffer : inputs_.buffers)
    if (holdsPointers(*buffer.element)) throw Undecided{"'" + buffer.name + "' holds pointers"};
  checkCode();
  findHarmlessInputs();
}

void SummaryGuard::checkCode() {
  program::Program& program = instance_.image.program();
  const program::Signature& other = program.signature(summary_.replacement);
  bool isAlike =
      signature_.result->kind == Type::Kind::Void || passesAlike(*signature_.result, *other.result);
  for (const auto& [mine, theirs] : llvm::zip(signature_.parameters, other.parameters))
    isAlike &= passesAlike(*mine.type, *theirs.type);
  if (!isAlike) throw Undecided{"its arguments or result are not scalars of the function's kinds"};

  const std::array replacement{summary_.replacement};
  const exec::Reach reach(instance_.image, summary_.function, replacement);
  for (const auto& [id, mayWrite] : reach.globals()) {
    if (const program::Global& global = program.global(id); !global.isConstant)
      throw Undecided{"it was validated for a first call, and '" + global.name + "' may have changed"};
    constants_.insert(id);
  }
  for (const exec::Routine* routine : reach.routines()) {
    const program::Function& function = *routine->function;
    if (function.hasBody && runtime::isBuiltIn(function.name))
      throw Undecided{"the program has a '" + function.name + "' of its own"};
  }
}

void SummaryGuard::findHarmlessInputs() {
  exec::Engine& engine = instance_.engine;
  const solver::Patience unlimited(engine.solver, 0);
  exec::State state(*inputs_.domain, inputs_.memory);
  // `errno` may be anything at a call, so a fault that depends on it must not be missed.
  const Term anyError = engine.terms.variable(term::ChoiceRole, 0, 32);
  state.memory.edit(instance_.image.errnoAddress().origin)
      .contents.write(engine.values, 0, Value::of(anyError));
  const inputs::Invocation call(engine.values, signature_, inputs_.arguments, state.memory,
                                instance_.image.pointerWidth());
  std::vector<PathCondition> harmful;
  exec::Machine machine(engine, instance_.image, instance_.reach, instance_.options(),
                        [&](exec::Path&& path) {
                          if (!isHarmless(path)) harmful.push_back(path.condition);
                        });
  machine.start(summary_.function, call.registers(), std::move(state));
  machine.run();

  const std::uint32_t depth = inputs_.domain->depth();
  const Term harm =
      harmful.empty() ? engine.terms.boolean(false) : solver::PathTree::any(engine.terms, harmful, depth);
  if (!engine.solver.mayHold(*inputs_.domain, engine.terms.bitNot(harm)))
    throw Undecided{"the function allocates, frees, keeps state or faults on every input"};
  if ((harm->roles & ~term::InputRole) != 0)
    throw Undecided{"whether the function faults depends on more than its arguments"};
  admitted_ = engine.terms.bitNot(harm);
  // The first constraints on addresses only keep buffers aligned and apart, which `matchBuffer` sees to.
  const Bounds plain = [bounds = withoutNulls(summary_.validated->bounds)]() mutable {
    bounds.assumptions.clear();
    return bounds;
  }();
  const std::uint32_t placed =
      instance_.makeInputs(summary_.function, plain, {}, inputs::Pins()).domain->depth();
  if ((inputs_.domain->asTerm(engine.terms, placed)->roles & term::AddressRole) != 0)
    throw Undecided{"its precondition is about addresses"};
  admitted_ = engine.terms.bitAnd(admitted_, inputs_.domain->asTerm(engine.terms));
}

bool SummaryGuard::isHarmless(const exec::Path& path) {
  const auto isUnset = [](const Value& value) { return value.unset != nullptr; };
  bool harmless =
      path.end == exec::Path::End::Returned && path.draws == 0 && llvm::none_of(path.results, isUnset);
  path.memory.forEachChanged([&](ObjectId id, const Object& object) {
    if (object.kind == Object::Kind::Heap) harmless &= object.isLive->isFalse();
    if (object.kind == Object::Kind::Global) harmless &= id == instance_.image.errnoAddress().origin;
    if (object.kind != Object::Kind::Input) return;
    harmless &= object.isLive->isTrue() && !object.contents.mayHoldUnset();
    const auto changes = object.contents.differences(inputs_.memory.find(id)->contents);
    if (!changes || !changes->empty()) written_.insert(id);
  });
  return harmless;
}

void SummaryGuard::matchValue(Match& match, const Value& formal, const Value& actual) const {
  memory::Values& values = instance_.engine.values;
  term::Terms& terms = values.terms();
  const Term given = values.termOf(actual);
  const Term wanted = values.termOf(formal);
  if (const Term variable = wanted->onlyVariable)
    match.values[variable] = terms.resize(given, variable->width);
  match.equalities.emplace_back(wanted, given);
  match.condition = terms.bitAnd(match.condition, terms.bitNot(values.hasUnset(actual)));
}

bool SummaryGuard::matchBuffer(Match& match, exec::Execution& execution, const inputs::InputBuffer& buffer,
                               const Value& pointer) const {
  term::Terms& terms = execution.terms;
  const Object* object = pointer.unset ? nullptr : execution.state.memory.find(pointer.origin);
  if (!object || object->isOpaque || (object->isReadOnly && written_.contains(buffer.id))) return false;
  if (object->kind == Object::Kind::Global && constants_.contains(object->symbol)) return false;
  const Value offset = memory::offsetIn(execution.values, *object, pointer);
  if (offset.term || offset.word > term::maskOf(offset.width) - buffer.size) return false;
  for (const auto [other, start, size] : match.extents)
    if (other == pointer.origin && start < offset.word + buffer.size && offset.word < start + size)
      return false;
  match.extents.push_back({pointer.origin, offset.word, buffer.size});

  const auto word = [&](Word number) { return terms.constant(offset.width, number); };
  const Term isAligned =
      terms.isZero(terms.bitAnd(execution.values.termOf(pointer), word(buffer.element->alignment - 1)));
  const Term fits = terms.ule(word(offset.word + buffer.size), execution.values.termOf(object->size));
  match.condition =
      terms.bitAnd(match.condition, terms.bitAnd(object->isLive, terms.bitAnd(isAligned, fits)));
  const memory::Contents& formal = inputs_.memory.find(buffer.id)->contents;
  for (Word at = 0, size = 0; at < buffer.size; at += size) {
    // Each variable is read whole.
    const Term variable = execution.values.termOf(formal.read(execution.values, at, 1))->onlyVariable;
    size = std::min<Word>(variable ? (variable->width + 7) / 8 : 1, buffer.size - at);
    const Value actual = object->contents.read(execution.values, offset.word + at, size);
    // A summary could copy a pointer's bits, and not its object.
    if (actual.origin != memory::noObject) return false;
    matchValue(match, formal.read(execution.values, at, size), actual);
  }
  return true;
}

bool SummaryGuard::admits(exec::Execution& execution, std::span<const Value> arguments) const {
  term::Terms& terms = execution.terms;
  if (arguments.size() != inputs_.arguments.size()) return false;
  Match match;
  match.condition = terms.boolean(true);
  for (const auto& [argument, actual] : llvm::zip(inputs_.arguments, arguments)) {
    const Value formal = argument.contents.read(execution.values, 0, argument.type->size);
    const Value sized = execution.values.resize(actual, formal.width, argument.type->isSigned);
    if (const inputs::InputBuffer* buffer = inputs_.bufferOf(formal.origin)) {
      if (!matchBuffer(match, execution, *buffer, sized)) return false;
    } else {
      if (actual.origin >= memory::firstInputObject && actual.origin != formal.origin) return false;
      matchValue(match, formal, sized);
    }
  }
  for (const inputs::Variable& variable : inputs_.variables) {
    if (variable.kind == inputs::Variable::Kind::Address)
      match.values[variable.term] = terms.constant(variable.term->width, variable.sample);
    if (!match.values.contains(variable.term)) return false;
  }
  const auto instantiate = [&](Term formal) {
    return execution.solver.substitute(formal, [&](Term part) { return match.values.lookup(part); });
  };
  Term all = terms.bitAnd(match.condition, instantiate(admitted_));
  for (const auto& [formal, actual] : match.equalities)
    all = terms.bitAnd(all, terms.eq(instantiate(formal), actual));
  return execution.solver.mustHold(execution.state.path, all);
}

} // namespace summbv::checking
