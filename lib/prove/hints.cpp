// Terms are read as if nothing wrapped. That is only a guess, which costs nothing if it is wrong.
#include "prove/hints.h"

#include "support/add_once.h"
#include "term/walk.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace summbv::proving {
namespace {

using horn::Atom;
using horn::Integer;
using horn::Polynomial;
using horn::Relation;
using term::Op;
using term::Term;

constexpr std::size_t mostHints = 64;
constexpr std::size_t mostRates = 8;
constexpr std::size_t mostForms = 4;
constexpr std::size_t mostSummands = 8;
/// How many clauses a condition is carried through.
constexpr unsigned hintPasses = 3;
constexpr Integer largestHint = Integer{1} << 30;

/// `value / divisor`, or with a modulus its remainder. Variables are numbered as their terms are.
struct Form {
  Polynomial value;
  Integer divisor = 1;
  Integer modulus = 0;

  bool isPlain() const { return divisor == 1 && modulus == 0; }
};

/// The atoms and arguments of one clause.
class ClauseReader {
public:
  ClauseReader(const horn::System& system, const horn::Clause& clause) : system_(system) {
    read(clause.guard);
    for (const horn::Application& application : clause.body) applications.push_back(&application);
    if (clause.head) applications.push_back(&*clause.head);
    for (const horn::Application* application : applications)
      for (const Term argument : application->arguments) read(argument);
  }

  /// One for each way through its choices.
  const std::vector<Form>& formsOf(Term term) {
    if (const auto known = forms_.find(term); known != forms_.end()) return known->second;
    std::vector<Form> forms = compute(term);
    std::erase_if(forms, [](const Form& form) {
      return form.value.degree() > 3 || form.value.summands().size() > mostSummands;
    });
    forms.resize(std::min(forms.size(), mostForms));
    return forms_[term] = std::move(forms);
  }

  std::vector<const horn::Application*> applications;
  std::vector<Atom> atoms;
  /// The greatest value of each narrow variable that a form has.
  std::map<unsigned, Integer> largest;

private:
  std::vector<Form> combine(Op op, Term a, Term b) {
    std::vector<Form> forms;
    for (const Form& x : formsOf(a))
      for (const Form& y : formsOf(b))
        if (x.isPlain() && y.isPlain())
          forms.push_back({op == Op::Add   ? x.value + y.value
                           : op == Op::Sub ? x.value - y.value
                                           : x.value * y.value});
    return forms;
  }

  std::vector<Form> divided(Term a, Integer divisor, Integer modulus) {
    std::vector<Form> forms;
    for (const Form& form : formsOf(a))
      if (form.isPlain() && divisor > 0 && modulus >= 0) forms.push_back({form.value, divisor, modulus});
    return forms;
  }

  std::vector<Form> compute(Term term) {
    if (!term->isPlain) return {};
    const Term a = term->operand[0];
    const Term b = term->operand[1];
    const Integer constant = b && b->isWord() ? term::asSigned(b->value, b->width) : -1;
    switch (term->op) {
    case Op::Constant:
      return {{Polynomial::constant(term->width == 1 ? term->value
                                                     : Integer{term::asSigned(term->value, term->width)})}};
    case Op::Variable:
      if (const horn::Operation* operation = system_.operationOf(term))
        return term == operation->result ? combine(operation->op, operation->a, operation->b)
                                         : std::vector<Form>();
      return {{Polynomial::variable(term->id)}};
    case Op::Add:
    case Op::Sub:
    case Op::Mul: return combine(term->op, a, b);
    case Op::ZExt:
    case Op::SExt:
      if (a->is(Op::Variable) && a->width < 32) largest[a->id] = term::maskOf(a->width - term->is(Op::SExt));
      return formsOf(a);
    case Op::UDiv:
    case Op::SDiv: return divided(a, constant, 0);
    case Op::URem:
    case Op::SRem: return divided(a, 1, constant);
    case Op::Extract:
      if (term->value != 0) return divided(a, horn::powerOfTwo(term->value), 0);
      return term->width < 8 ? divided(a, 1, horn::powerOfTwo(term->width)) : formsOf(a);
    case Op::Ite: {
      std::vector<Form> forms = formsOf(b);
      llvm::append_range(forms, formsOf(term->operand[2]));
      return forms;
    }
    default: return {};
    }
  }

  void compare(const Form& x, const Form& y, Relation relation) {
    const Polynomial difference =
        x.value * Polynomial::constant(y.divisor) - y.value * Polynomial::constant(x.divisor);
    const Integer modulus = std::max(x.modulus, y.modulus);
    if (modulus > 1) return atoms.push_back(Atom::of(difference, Relation::Congruent, modulus));
    atoms.push_back(Atom::of(difference, relation));
  }

  void readRange(Term term, term::Range range) {
    const Integer first = term::asSigned(range.low, term->width);
    const Integer last = term::asSigned(range.last(term->width), term->width);
    for (const Form& form : formsOf(term)) {
      if (first == last) compare(form, {Polynomial::constant(first)}, Relation::Equal);
      if (first != last) compare(form, {Polynomial::constant(first)}, Relation::AtLeast);
      if (first != last) compare(form, {Polynomial::constant(last)}, Relation::AtMost);
    }
  }

  void readCondition(Term term) {
    if (term->is(Op::Within)) readRange(term->operand[0], term->interval());
    if (term->is(Op::ByteIn))
      for (const term::Range run : term->bytes().runs()) readRange(term->operand[0], run);
    if (term->is(Op::Extract) || term->is(Op::Variable))
      for (const Form& form : formsOf(term))
        compare(form, {}, term->value == 0 || term->is(Op::Variable) ? Relation::Equal : Relation::AtLeast);
    if (!term->is(Op::Eq) && !term->is(Op::Ult) && !term->is(Op::Slt)) return;
    for (const Form& x : formsOf(term->operand[0]))
      for (const Form& y : formsOf(term->operand[1]))
        compare(x, y, term->is(Op::Eq) ? Relation::Equal : Relation::AtLeast);
  }

  void read(Term root) {
    term::walkUp(
        root, [&](Term term) { return seen_.contains(term); },
        [&](Term term) {
          seen_.set(term, true);
          if (const horn::Operation* operation = system_.operationOf(term)) {
            read(operation->a);
            read(operation->b);
          } else if (term->width == 1) {
            readCondition(term);
          }
        });
  }

  const horn::System& system_;
  term::TermMap<bool> seen_;
  std::map<Term, std::vector<Form>> forms_;
};

/// Says a clause's variables in terms of one application's parameters, where its arguments allow that.
class Projection {
public:
  Projection(ClauseReader& reader, const horn::Application& application) {
    std::vector<bool> isSolved(application.arguments.size());
    for (const bool takesChoices : {false, true})
      for (const auto& [index, argument] : llvm::enumerate(application.arguments))
        if (const std::vector<Form>& forms = reader.formsOf(argument);
            !isSolved[index] && (takesChoices || forms.size() == 1))
          isSolved[index] = llvm::any_of(forms, [&](const Form& form) { return solve(index, form); });
    for (const auto& [index, argument] : llvm::enumerate(application.arguments)) {
      for (const Form& form : reader.formsOf(argument)) {
        const std::optional<Polynomial> value = isSolved[index] ? std::nullopt : (*this)(form.value);
        if (!value) continue;
        const Polynomial difference =
            Polynomial::variable(index) * Polynomial::constant(form.divisor) - *value;
        equations.push_back(Atom::of(difference, form.modulus > 1 ? Relation::Congruent : Relation::Equal,
                                     form.modulus > 1 ? form.modulus : 0));
      }
    }
  }

  std::optional<Polynomial> operator()(const Polynomial& polynomial) const {
    return polynomial.substitute([&](unsigned variable) {
      const auto found = solved_.find(variable);
      return found == solved_.end() ? std::nullopt : std::optional(found->second);
    });
  }

  /// For the arguments that the others determine.
  std::vector<Atom> equations;

private:
  bool solve(unsigned parameter, const Form& form) {
    for (const auto& [monomial, coefficient] : form.value.summands()) {
      if (!form.isPlain() || monomial.size() != 1 || horn::magnitude(coefficient) != 1 ||
          solved_.contains(monomial[0]))
        continue;
      const std::optional<Polynomial> rest = (*this)(form.value - Polynomial({{monomial, coefficient}}));
      if (!rest) continue;
      solved_[monomial[0]] = (Polynomial::variable(parameter) - *rest) * Polynomial::constant(coefficient);
      return true;
    }
    return false;
  }

  std::map<unsigned, Polynomial> solved_;
};

/// An application's hints, over the clause's variables.
std::vector<Atom> instantiated(ClauseReader& reader, const horn::Application& application,
                               const std::vector<Atom>& hints) {
  std::vector<Atom> atoms;
  for (const Atom& hint : hints) {
    const std::optional<Polynomial> difference = hint.difference().substitute([&](unsigned parameter) {
      const std::vector<Form>& forms = reader.formsOf(application.arguments[parameter]);
      return !forms.empty() && forms[0].isPlain() ? std::optional(forms[0].value) : std::nullopt;
    });
    if (difference) atoms.push_back(Atom::of(*difference, hint.relation, hint.modulus));
  }
  return atoms;
}

/// Gives each predicate of a clause what its guard says, or else the hints of the clause's other predicates.
void spread(Hints& hints, ClauseReader& reader, bool fromGuard) {
  for (const horn::Application* to : reader.applications) {
    const Projection project(reader, *to);
    std::vector<Atom> atoms = fromGuard ? reader.atoms : std::vector<Atom>();
    for (const horn::Application* from : reader.applications)
      if (!fromGuard && from->predicate != to->predicate)
        llvm::append_range(atoms, instantiated(reader, *from, hints.atoms[from->predicate]));
    for (const Atom& atom : atoms)
      if (const std::optional<Polynomial> difference = project(atom.difference()))
        hints.add(to->predicate, Atom::of(*difference, atom.relation, atom.modulus));
    for (const Atom& equation : project.equations) hints.add(to->predicate, equation);
  }
}

/// What a loop's turn may add to a parameter, at the extremes: a constant, or a multiple of a narrow input.
std::set<Integer> stepsOf(ClauseReader& reader, Term before, Term after) {
  std::set<Integer> steps;
  for (const Form& form : reader.formsOf(after)) {
    const std::optional<Polynomial> step =
        (form.value - Polynomial::variable(before->id)).substitute([&](unsigned variable) {
          const auto most = reader.largest.find(variable);
          return most == reader.largest.end() ? std::nullopt
                                              : std::optional(Polynomial::constant(most->second));
        });
    if (form.isPlain() && step && step->constantPart() != 0) steps.insert(step->constantPart());
  }
  return steps.size() > 2 ? std::set{*steps.begin(), *steps.rbegin()} : steps;
}

/// If a turn adds at most 255 to `sum` and 1 to `count`, then `sum - 255 * count` does not grow.
void addRates(std::vector<Polynomial>& rates, ClauseReader& reader, const horn::Clause& loop) {
  std::vector<std::pair<unsigned, Integer>> steps;
  for (const auto& [index, before, after] : llvm::enumerate(loop.body[0].arguments, loop.head->arguments))
    for (const Integer step : stepsOf(reader, before, after)) steps.emplace_back(index, step);
  for (const auto& [position, first] : llvm::enumerate(steps))
    for (const auto& [index, step] : llvm::drop_begin(steps, position))
      if (index != first.first && horn::magnitude(step) != horn::magnitude(first.second) &&
          rates.size() < mostRates)
        addOnce(rates,
                Atom::of(Polynomial({{{first.first}, step}, {{index}, -first.second}}), Relation::Equal).sum);
}

} // namespace

Hints::Hints(const horn::System& system, Watchdog& watchdog)
    : atoms(system.predicates.size()), system_(system), rates_(atoms.size()) {
  std::vector<ClauseReader> readers;
  for (const bool isQuery : {true, false})
    for (const horn::Clause& clause : system.clauses)
      if (clause.head.has_value() != isQuery) {
        ClauseReader& reader = readers.emplace_back(system, clause);
        if (clause.head && clause.body.size() == 1 && clause.body[0].predicate == clause.head->predicate)
          addRates(rates_[clause.head->predicate], reader, clause);
      }
  std::set<Integer> numbers{-2, -1, 0, 1, 2};
  const auto note = [&](const Atom& atom) {
    if (atom.modulus != 0) moduli.insert(atom.modulus);
    if (horn::magnitude(atom.bound) >= largestHint) return;
    for (const Integer near : {atom.bound - 1, atom.bound, atom.bound + 1}) numbers.insert({near, -near});
  };
  for (unsigned pass = 0; pass <= hintPasses; ++pass) {
    for (ClauseReader& reader : readers) {
      watchdog.spend(2000 + 200 * reader.atoms.size());
      spread(*this, reader, pass == 0);
    }
    if (pass != 0) continue;
    for (const ClauseReader& reader : readers) std::ranges::for_each(reader.atoms, note);
    for (const std::vector<Atom>& own : atoms) std::ranges::for_each(own, note);
  }
  constants.assign(numbers.begin(), numbers.end());
}

bool Hints::add(horn::PredicateId predicate, Atom atom) {
  if (static_cast<unsigned>(atom.relation) % 2 != 0) atom = atom.negated();
  std::vector<Atom>& own = atoms[predicate];
  const std::size_t size = atom.sum.summands().size();
  if (own.size() >= mostHints || size == 0 || size > mostSummands || atom.sum.degree() > 3 ||
      horn::magnitude(atom.bound) >= largestHint || llvm::is_contained(own, atom))
    return false;
  own.push_back(std::move(atom));
  return true;
}

std::vector<Polynomial> Hints::directionsOf(horn::PredicateId predicate,
                                            std::span<const unsigned> paired) const {
  std::vector<Polynomial> directions;
  const auto add = [&](Polynomial sum) {
    if (!llvm::is_contained(directions, sum)) directions.push_back(std::move(sum));
  };
  for (unsigned index = 0; index < system_.predicates[predicate].parameters.size(); ++index)
    add(Polynomial::variable(index));
  for (const Atom& atom : atoms[predicate]) add(atom.sum);
  std::ranges::for_each(rates_[predicate], add);
  for (const auto& [position, first] : llvm::enumerate(paired))
    for (const unsigned second : paired.subspan(position + 1))
      for (const Integer sign : {-1, 1}) add(Polynomial({{{first}, 1}, {{second}, sign}}));
  return directions;
}

} // namespace summbv::proving
