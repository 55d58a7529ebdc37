// The path condition of the running state: faults, assumptions and scopes.
#include "exec/execution.h"

namespace summbv::exec {
namespace {

constexpr std::size_t deepestStackShown = 64;

} // namespace

using term::inputRoles;

Value Call::argument(std::size_t index, unsigned width) const {
  if (index >= arguments.size())
    throw Error("too few arguments to '" + std::string(name) + "'", execution.where());
  return execution.values.resize(arguments[index], width,
                                 site.arguments[index].isSigned && arguments[index].width > 1);
}

Fault Execution::located(Fault fault) const {
  fault.where = where();
  const Frame* top = state.frame.get();
  for (const Frame* frame = top; frame && fault.stack.size() < deepestStackShown; frame = frame->caller.get())
    fault.stack.push_back(
        {frame->routine->function->name, image.program().location(locationOf(*frame, frame == top))});
  return fault;
}

program::LocationId Execution::userLocation() const {
  const Frame* frame = state.frame.get();
  while (frame->routine->function->isModel && frame->caller) frame = frame->caller.get();
  return locationOf(*frame, frame == state.frame.get());
}

void Execution::require(Term condition, llvm::function_ref<Fault()> describe) {
  if (condition->isTrue()) return;
  auto [holds, fails] = solver.split(state.path, condition);
  // Only a speculative path that no input takes can fail to fail.
  if (!fails && condition->isFalse()) throw PathEnded();
  if (!fails) return;
  machine_.finish(state, {.end = Path::End::Faulted,
                          .condition = std::move(*fails),
                          .memory = state.memory,
                          .location = userLocation(),
                          .fault = located(describe()),
                          .frame = state.frame.get()});
  if (!holds) throw PathEnded();
  state.path = std::move(*holds);
}

void Execution::require(Term condition, FindingKind kind, std::string_view message) {
  require(condition, [&] { return Fault{kind, std::string(message)}; });
}

Term Execution::requireSet(const Value& value, std::string_view use) {
  if (value.unset && options.unsetIsArbitrary) return values.termOf(madeArbitrary(value));
  if (value.unset)
    require(terms.isZero(value.unset), [&] {
      return Fault{FindingKind::Uninitialised, std::string(use) + " depends on uninitialised memory"};
    });
  return values.termOf(value);
}

void Execution::assume(Term condition) {
  std::optional<PathCondition> narrower = solver.narrow(state.path, condition);
  if (!narrower) throw PathEnded();
  state.path = std::move(*narrower);
}

void Execution::end(Path::End how, std::vector<Value> results) {
  machine_.finish(state, {.end = how,
                          .condition = state.path,
                          .memory = state.memory,
                          .results = std::move(results),
                          .location = userLocation(),
                          .frame = state.frame.get()});
  throw PathEnded();
}

void Execution::retryOn(PathCondition path) {
  State copy = state;
  copy.path = std::move(path);
  machine_.scheduler_.park(std::move(copy), Position::readyAt(*state.frame));
}

Term Execution::makeVariable(term::Role role, unsigned width) {
  return terms.variable(role, Word{options.side} << 56 | state.variablesMade++, width);
}

void Execution::continueIn(State copy, bool isDisjoint) {
  ++copy.frame.edit().next;
  if (!isDisjoint) copy.lineage = newIdentity();
  const Position position = Position::at(*copy.frame);
  machine_.scheduler_.park(std::move(copy), position);
}

Term Execution::draw(unsigned width, term::Role role, Term when) {
  if (width > term::wordWidth) {
    const Term low = draw(term::wordWidth, role, when);
    return terms.concat(draw(width - term::wordWidth, role, when), low);
  }
  if (options.supply) return terms.constant(width, options.supply(width));
  const Term variable = makeVariable(role, width);
  state.draws = engine.draws.append(state.draws, when ? when : terms.boolean(true), variable);
  return variable;
}

bool Execution::standsForConstant(Term term) const {
  return (term->roles & ~(options.inputsAreConstants ? inputRoles : 0)) == 0;
}

const PathCondition& Execution::lastingPathFor(Term term) const {
  return standsForConstant(term) ? state.path : state.lastingPath();
}

void Execution::pushScope() { state.scopes = Ref<Scope>::make(state.path, state.view, state.scopes); }

bool Execution::popScope() {
  const Ref<Scope> scope = state.scopes;
  if (!scope) return false;
  state.path = options.inputsAreConstants ? keepDecisionsOnInputs(scope->saved)
                                          : keepDecisionsOnAddresses(scope->saved);
  if (state.view != scope->view) state.lineage = newIdentity();
  state.scopes = scope->outer;
  return true;
}

/// A program sees the address of a buffer as a constant, so what it has found out about one stays true.
PathCondition Execution::keepDecisionsOnAddresses(const PathCondition& saved) {
  Term kept = terms.boolean(true);
  for (const Term constraint : state.path.constraintsAfter(saved.depth()))
    if (constraint->roles == term::AddressRole) kept = terms.bitAnd(kept, constraint);
  return kept->isTrue() ? saved : solver.extend(saved, kept, state.path.model());
}

/// The saved condition, for those inputs that could get this far. Constraints on fresh variables are
/// dropped, but what they implied for the inputs is kept, by saying them again of new variables.
PathCondition Execution::keepDecisionsOnInputs(const PathCondition& saved) {
  if (state.path.last()->lastOnOthers <= saved.depth()) return state.path;
  Term onInputs = terms.boolean(true);
  Term onOthers = terms.boolean(true);
  for (const Term constraint : state.path.constraintsAfter(saved.depth())) {
    Term& part = standsForConstant(constraint) ? onInputs : onOthers;
    part = terms.bitAnd(part, constraint);
  }
  for (const Term constraint : solver.slice(state.path, onOthers).conditions)
    if (!standsForConstant(constraint)) onOthers = terms.bitAnd(onOthers, constraint);
  term::Model model = state.path.model();
  PathCondition kept = solver.extend(saved, onInputs, model);
  if ((onOthers->roles & inputRoles) == 0) return kept;
  const Term renamed = solver.substitute(onOthers, [&](Term part) -> Term {
    if (standsForConstant(part)) return part;
    if (!part->is(term::Op::Variable)) return nullptr;
    const Term copy = makeVariable(term::FreshRole, part->width);
    model.set(copy, model[part]);
    return copy;
  });
  return solver.extend(kept, renamed, std::move(model));
}

} // namespace summbv::exec
