#include "runtime/queries.h"

#include "solver/quantifiers.h"

namespace summbv::runtime {

using exec::Execution;
using memory::Value;
using term::Op;
using term::Term;
using term::Word;

namespace {

constexpr std::uint8_t otherRoles = static_cast<std::uint8_t>(~term::inputRoles);
constexpr unsigned mostRefinements = 24;
constexpr unsigned mostExtremes = 16;
/// After this many, each question gets one sample.
constexpr unsigned mostSamples = 48;

/// A program sees the address of a buffer as a constant, whichever it is.
bool isConstantTo(const Execution& execution, Term term) {
  return term->roles == term::AddressRole || execution.standsForConstant(term);
}

/// The inputs that stand for constants, bear on the term, and have more than one value left.
std::vector<Term> openInputs(Execution& execution, Term term) {
  if (!execution.options.inputsAreConstants) return {};
  const exec::PathCondition& path = execution.state.path;
  std::vector<Term> inputs = execution.solver.slice(path, term).variables;
  std::erase_if(inputs, [&](Term variable) {
    return !execution.standsForConstant(variable) || path.facts().valueOf(variable);
  });
  return inputs;
}

} // namespace

Term Queries::isSymbolic(Execution& execution, Term root) {
  term::Terms& terms = execution.terms;
  if (!execution.options.inputsAreConstants) return terms.boolean(!isConstantTo(execution, root));
  // A constant condition picks one side of a choice, and only that side counts.
  llvm::DenseMap<Term, Term> answers;
  const auto answerFor = [&](Term part) {
    return execution.standsForConstant(part) ? terms.boolean(false) : answers.lookup(part);
  };
  term::walkUp(root, answerFor, [&](Term part) {
    const Term a = part->operand[0];
    const Term b = part->operand[1];
    Term answer = terms.boolean(part->is(Op::Variable));
    for (const Term operand : part->operands()) answer = terms.bitOr(answer, answerFor(operand));
    if (part->is(Op::Ite) && execution.standsForConstant(a))
      answer = terms.ite(a, answerFor(b), answerFor(part->operand[2]));
    if (part->is(Op::And) && part->width == 1)
      for (const Term operand : {a, b})
        if (execution.standsForConstant(operand)) answer = terms.bitAnd(answer, operand);
    answers[part] = answer;
  });
  return answerFor(root);
}

Term Queries::isSatisfiable(Execution& execution, Term condition) {
  if (isConstantTo(execution, condition)) return condition;
  const std::vector<Term> inputs = openInputs(execution, condition);
  if (inputs.empty())
    return execution.terms.boolean(execution.solver.mayHold(execution.state.path, condition));
  const Term answer =
      solver::project(execution.solver, execution.state.path, condition, otherRoles, mostRefinements);
  if (!answer) sample(execution, inputs);
  return answer;
}

Term Queries::extremeOf(Execution& execution, Term term, bool greatest) {
  if (isConstantTo(execution, term)) return term;
  solver::Solver& solver = execution.solver;
  term::Terms& terms = execution.terms;
  const std::vector<Term> inputs = openInputs(execution, term);
  // The inputs that can reach the extreme have it as their answer; then the same for the others.
  std::vector<std::pair<Term, Term>> answers;
  for (std::optional<exec::PathCondition> open = execution.state.path; open;) {
    const Term value =
        terms.constant(term->width, greatest ? solver.maximum(*open, term) : solver.minimum(*open, term));
    if (inputs.empty()) return value;
    const Term reaches = solver::project(solver, *open, terms.eq(term, value), otherRoles, mostRefinements);
    if (!reaches || answers.size() == mostExtremes) sample(execution, inputs);
    answers.emplace_back(reaches, value);
    open = solver.narrow(*open, terms.bitNot(reaches));
  }
  Term result = answers.back().second;
  for (const auto& [reaches, value] : llvm::reverse(answers)) result = terms.ite(reaches, value, result);
  return result;
}

Value Queries::extreme(Execution& execution, const Value& value, bool greatest) {
  if (!value.term || isConstantTo(execution, value.term)) return value;
  memory::Values& values = execution.values;
  if (value.origin == memory::noObject) return Value::of(extremeOf(execution, value.term, greatest));
  // Objects are ordered by their numbers, which puts null first.
  const memory::Origins::Cases cases = values.origins().casesOf(value.origin);
  Term place = execution.terms.constant(64, 0);
  const auto baseOf = [&](memory::ObjectId id) {
    const memory::Object* object = execution.state.memory.find(id);
    return object ? object->address : Value::of(value.width, 0, id);
  };
  constexpr unsigned offsetBits = 48;
  for (const auto& [index, each] : llvm::enumerate(cases)) {
    const Term offset = execution.terms.sub(value.term, values.termOf(baseOf(each.object)));
    const Term key = execution.terms.concat(execution.terms.constant(64 - offsetBits, index),
                                            execution.terms.resize(offset, offsetBits));
    place = execution.terms.ite(each.guard, key, place);
  }
  const Term best = extremeOf(execution, place, greatest);
  const Value offset =
      Value::of(execution.terms.resize(execution.terms.extract(best, 0, offsetBits), value.width, true));
  Value result = value;
  for (const auto& [index, each] : llvm::enumerate(cases)) {
    const Term isThis =
        execution.terms.within(execution.terms.extract(best, offsetBits, 64 - offsetBits), {index, 0});
    const Value pointer = values.binary(Op::Add, baseOf(each.object), offset);
    result = index == 0 ? pointer : values.choose(isThis, pointer, result);
  }
  return result;
}

void Queries::sample(Execution& execution, std::span<const Term> inputs) {
  term::Terms& terms = execution.terms;
  const exec::PathCondition& path = execution.state.path;
  Term isSample = terms.boolean(true);
  for (const Term input : inputs)
    isSample = terms.bitAnd(isSample, terms.within(input, {path.model()[input], 0}));
  const std::optional<exec::PathCondition> rest = execution.solver.narrow(path, terms.bitNot(isSample));
  execution.retryOn(execution.solver.extend(path, isSample, path.model()));
  if (rest && ++samples_ < mostSamples) {
    execution.retryOn(*rest);
  } else if (rest) {
    execution.state.path = *rest;
    execution.end(exec::Path::End::Skipped);
  }
  throw exec::PathEnded();
}

} // namespace summbv::runtime
