#include "horn/rules.h"

namespace summbv::horn {

Rules::Rules(z3::context& context, const System& system, Arithmetic arithmetic, bool isLinearOnly,
             const Solution& known)
    : error(context.function("failure", z3::sort_vector(context), context.bool_sort())) {
  for (const Predicate& predicate : system.predicates) {
    z3::sort_vector sorts(context);
    for (const Parameter parameter : predicate.parameters)
      sorts.push_back(arithmetic == Arithmetic::Bits ? context.bv_sort(parameter.width) : context.int_sort());
    predicates.push_back(context.function(predicate.name.c_str(), sorts, context.bool_sort()));
  }
  for (const Clause& clause : system.clauses) {
    const std::unique_ptr<Encoding> encoding =
        Encoding::make(context, system, clause, arithmetic, isLinearOnly);
    z3::expr_vector variables(context);
    z3::expr_vector body(context);
    z3::expr_vector constraints(context);
    const auto apply = [&](const Application& application) {
      z3::expr_vector arguments(context);
      for (const z3::expr& value : encoding->argumentsOf(application)) {
        arguments.push_back(
            context.constant(("a" + std::to_string(variables.size())).c_str(), value.get_sort()));
        variables.push_back(arguments.back());
        constraints.push_back(arguments.back() == value);
      }
      return arguments;
    };
    for (const Application& application : clause.body) {
      const z3::expr_vector arguments = apply(application);
      body.push_back(predicates[application.predicate](arguments));
      if (known.empty()) continue;
      for (const Lemma& lemma : known[application.predicate])
        if (!isLinearOnly || degreeOf(lemma) <= 1)
          constraints.push_back(encode(lemma, arguments, system.predicates[application.predicate]));
    }
    const z3::expr head = clause.head ? predicates[clause.head->predicate](apply(*clause.head)) : error();
    constraints.push_back(encoding->holds(clause.guard));
    for (const z3::expr& definition : encoding->definitions) constraints.push_back(definition);
    body.push_back(z3::mk_and(constraints));
    for (const auto& [variable, constant] : encoding->constants) variables.push_back(constant);
    if (variables.empty()) variables.push_back(context.bool_const("unused"));
    all.push_back({variables, body, head});
    isExact &= encoding->isExact;
  }
}

namespace {

bool hasFloats(const System& system) {
  term::TermMap<bool> seen;
  bool isFound = false;
  const auto search = [&](Term root) {
    term::walkUp(
        root, [&](Term term) { return seen.contains(term); },
        [&](Term term) {
          seen.set(term, true);
          isFound |= term::isFloatOp(term->op);
        });
  };
  for (const auto& [variable, operation] : system.operations)
    std::ranges::for_each(std::array{operation.a, operation.b}, search);
  for (const Clause& clause : system.clauses) {
    search(clause.guard);
    for (const Application& application : clause.body) std::ranges::for_each(application.arguments, search);
    if (clause.head) std::ranges::for_each(clause.head->arguments, search);
  }
  return isFound;
}

} // namespace

std::string toChcComp(const System& system) {
  z3::context context;
  // Z3 has names of its own for some operations, unless it is told to keep to the standard.
  Z3_set_ast_print_mode(context, Z3_PRINT_SMTLIB2_COMPLIANT);
  const Rules integers(context, system, Arithmetic::Exact, false);
  const Rules rules =
      integers.isExact || hasFloats(system) ? integers : Rules(context, system, Arithmetic::Bits, false);
  std::string text = "(set-logic HORN)\n";
  if (!rules.isExact)
    text += "; The format has no floats, so operations on them and on bits give any value.\n";
  for (const z3::func_decl& predicate : rules.predicates) text += predicate.to_string() + "\n";
  text += rules.error.to_string() + "\n";
  // The format allows a `let` only within the constraint, and Z3 would put it round the whole implication.
  for (const auto& [variables, body, head] : rules.all) {
    text += "(assert (forall (";
    for (const z3::expr& variable : variables)
      text += "(" + variable.to_string() + " " + variable.get_sort().to_string() + ")";
    text += ") (=> (and";
    for (const z3::expr& part : body) text += "\n" + part.to_string();
    text += ")\n" + head.to_string() + ")))\n";
  }
  return text + "(assert (forall ((unused Bool)) (=> (and failure true) false)))\n(check-sat)\n(exit)\n";
}

} // namespace summbv::horn
