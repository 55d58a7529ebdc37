#include "solver/witness_terms.h"

#include <llvm/ADT/DenseSet.h>

namespace summbv::solver {

using namespace term;

namespace {

struct Equation {
  Term left;
  Term right;
};

/// Any substitution is sound, so these are guesses: an inverse need only be right near the model.
class Instantiator {
public:
  Instantiator(Solver& solver, const Model& model, std::uint8_t roles)
      : solver_(solver), terms_(solver.terms()), model_(model), roles_(roles) {}

  Term run(Term formula) {
    for (bool progress = true; progress && isBound(formula);) {
      collectEquations(formula);
      progress = trySolving(formula, equalities_) || trySolving(formula, orders_);
    }
    return solver_.substitute(formula, [&](Term part) {
      if (!isBound(part)) return part;
      return part->is(Op::Variable) ? valueOf(part) : nullptr;
    });
  }

private:
  bool isBound(Term term) const { return (term->roles & roles_) != 0; }
  bool holds(Term condition) { return solver_.evaluator().holds(model_, condition); }
  Term valueOf(Term term) { return terms_.constant(solver_.evaluator().bits(model_, term)); }

  /// Finds the comparisons that the formula's truth in the model rests on.
  void collectEquations(Term formula) {
    equalities_.clear();
    orders_.clear();
    llvm::DenseSet<Term> seen;
    for (std::vector<Term> pending{formula}; !pending.empty();) {
      const Term term = pending.back();
      pending.pop_back();
      if (!isBound(term) || !seen.insert(term).second) continue;
      const Term a = term->operand[0];
      const Term b = term->operand[1];
      if (term->is(Op::Ite))
        pending.insert(pending.end(), {a, term->operand[holds(a) ? 1 : 2]});
      else if (term->is(Op::And) && term->width == 1 && !holds(term))
        pending.push_back(holds(a) ? b : a);
      else
        pending.insert(pending.end(), term->operands().begin(), term->operands().end());

      if (term->is(Op::Eq) && holds(term))
        equalities_.push_back({a, b});
      else if (term->is(Op::Xor) && term->width == 1)
        equalities_.push_back({a, terms_.bitXor(b, valueOf(term))});
      else if (term->is(Op::Within) && term->detail == 0 && holds(term))
        equalities_.push_back({a, valueOf(a)});
      else if (term->is(Op::Eq) || term->is(Op::Ult) || term->is(Op::Slt))
        addOrder(term);
    }
  }

  /// The tightest way to keep a comparison as it is, and then the model's own distance.
  void addOrder(Term comparison) {
    const Term a = comparison->operand[0];
    const Term b = comparison->operand[1];
    const bool strict = comparison->is(Op::Eq) || holds(comparison);
    orders_.push_back({terms_.add(a, terms_.constant(a->width, strict)), b});
    orders_.push_back({a, terms_.add(b, valueOf(terms_.sub(a, b)))});
  }

  /// Substitutes all the solutions that depend on inputs alone, or else a single one.
  bool trySolving(Term& formula, const std::vector<Equation>& equations) {
    llvm::DenseMap<Term, Term> closed;
    std::vector<Equation> solutions;
    for (const auto& [left, right] : equations)
      for (const Equation side : {Equation{left, right}, Equation{right, left}}) {
        const auto solution = isolate(side);
        if (!solution) continue;
        solutions.push_back(*solution);
        if (!isBound(solution->right) && !solution->right->isConstant())
          closed.try_emplace(solution->left, solution->right);
      }
    if (!closed.empty() && tryApplying(formula, closed)) return true;
    std::ranges::partition(solutions, [](const Equation& each) { return !each.right->isConstant(); });
    solutions.resize(std::min<std::size_t>(solutions.size(), 8));
    return std::ranges::any_of(solutions, [&](const Equation& each) {
      return !llvm::is_contained(solver_.variablesOf(each.right, roles_), each.left) &&
             tryApplying(formula, {{each.left, each.right}});
    });
  }

  bool tryApplying(Term& formula, const llvm::DenseMap<Term, Term>& solutions) {
    const Term result =
        solver_.substitute(formula, [&](Term part) { return isBound(part) ? solutions.lookup(part) : part; });
    if (result == formula || !holds(result)) return false;
    formula = result;
    return true;
  }

  std::optional<Equation> isolate(Equation equation) {
    while (equation.left && isBound(equation.left)) {
      if (equation.left->is(Op::Variable)) return equation;
      equation = undo(equation.left, equation.right);
    }
    return std::nullopt;
  }

  /// Moves the outermost operation of `term` over to `value`. Gives null terms if it cannot.
  Equation undo(Term term, Term value) {
    const Term a = term->operand[0];
    const Term b = term->operand[1];
    // Of two bound operands, the shallower is likelier to have an exact inverse.
    const bool first = !b || !isBound(b) || (isBound(a) && a->depth < b->depth);
    const Term own = first ? a : b;
    const Term other = first ? b : a;
    switch (term->op) {
    case Op::Not: return {a, terms_.bitNot(value)};
    case Op::ZExt:
    case Op::SExt: return {a, terms_.extract(value, 0, a->width)};
    case Op::Extract: return {a, replaceBits(valueOf(a), term->value, value)};
    case Op::Concat: return {own, terms_.extract(value, first ? b->width : 0, own->width)};
    case Op::Ite: return {term->operand[holds(a) ? 1 : 2], value};
    case Op::Add: return {own, terms_.sub(value, other)};
    case Op::Sub: return {own, first ? terms_.add(value, b) : terms_.sub(a, value)};
    case Op::Xor: return {own, terms_.bitXor(value, other)};
    case Op::And: return {own, terms_.bitOr(value, terms_.bitAnd(valueOf(own), terms_.bitNot(other)))};
    case Op::Or: return {own, terms_.bitAnd(value, terms_.bitOr(valueOf(own), terms_.bitNot(other)))};
    case Op::Mul: return {own, unmultiply(value, other)};
    case Op::UDiv:
    case Op::SDiv: return {a, terms_.mul(value, b)};
    case Op::URem:
    case Op::SRem: return {a, value};
    case Op::Shl: return {a, terms_.binary(Op::LShr, value, b)};
    case Op::LShr:
    case Op::AShr: return {a, terms_.binary(Op::Shl, value, b)};
    case Op::Within: return {a, chooseMember(a, value, term->detail + term->value + 1, term->value)};
    case Op::ByteIn:
      return {a, chooseMember(a, value, (~term->bytes()).firstFrom(0), term->bytes().firstFrom(0))};
    default: return {};
    }
  }

  Term chooseMember(Term term, Term isMember, Word outside, Word inside) {
    return terms_.ite(isMember, terms_.constant(term->width, inside), terms_.constant(term->width, outside));
  }

  Term replaceBits(Term whole, unsigned lowBit, Term part) {
    const unsigned end = lowBit + part->width;
    if (lowBit > 0) part = terms_.concat(part, terms_.extract(whole, 0, lowBit));
    return end < whole->width ? terms_.concat(terms_.extract(whole, end, whole->width - end), part) : part;
  }

  Term unmultiply(Term product, Term factor) {
    const unsigned width = product->width;
    if (!factor->isWord()) return terms_.binary(Op::UDiv, product, factor);
    const Term twos = terms_.constant(width, std::countr_zero(factor->value));
    return terms_.mul(terms_.binary(Op::LShr, product, twos),
                      terms_.constant(width, inverseOfOddPart(factor->value)));
  }

  Solver& solver_;
  Terms& terms_;
  const Model& model_;
  std::uint8_t roles_;
  std::vector<Equation> equalities_;
  std::vector<Equation> orders_;
};

} // namespace

Term instantiate(Solver& solver, Term formula, const Model& model, std::uint8_t roles) {
  return Instantiator(solver, model, roles).run(formula);
}

} // namespace summbv::solver
