#include "term/polynomials.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>
#include <map>

namespace summbv::term {
namespace {

constexpr std::size_t mostMonomials = 96;
constexpr std::size_t highestDegree = 12;

struct ById {
  bool operator()(const std::vector<Term>& a, const std::vector<Term>& b) const {
    return std::ranges::lexicographical_compare(a, b, {}, &Node::id, &Node::id);
  }
};

/// From each monomial, whose factors are in order, to its coefficient.
using Polynomial = std::map<std::vector<Term>, Word, ById>;

class Normaliser {
public:
  Normaliser(Terms& terms, Watchdog& watchdog) : terms_(terms), watchdog_(watchdog) {}

  Term run(Term root) {
    walkUp(
        root, [&](Term term) { return term->arity == 0 || forms_.contains(term); },
        [&](Term term) { visit(term); });
    return termOf(root);
  }

private:
  /// A polynomial becomes a term only when something else needs it as one.
  struct Form {
    Term term = nullptr;
    std::optional<Polynomial> polynomial;
  };

  static void add(Polynomial& sum, const std::vector<Term>& monomial, Word coefficient, unsigned width) {
    Word& total = sum[monomial];
    total = (total + coefficient) & maskOf(width);
    if (total == 0) sum.erase(monomial);
  }

  Polynomial polynomialOf(Term original) {
    const auto known = forms_.find(original);
    if (known != forms_.end() && known->second.polynomial) return *known->second.polynomial;
    const Term term = termOf(original);
    Polynomial polynomial;
    add(polynomial, std::vector<Term>(!term->isConstant(), term), term->isConstant() ? term->value : 1,
        term->width);
    return polynomial;
  }

  Term termOf(Term original) {
    if (original->arity == 0) return original;
    Form& form = forms_.find(original)->second;
    if (!form.term) form.term = sumOf(*form.polynomial, original->width);
    return form.term;
  }

  Term sumOf(const Polynomial& polynomial, unsigned width) {
    Term sum = terms_.constant(width, 0);
    for (const auto& [monomial, coefficient] : polynomial) {
      const bool isNegative = asSigned(coefficient, width) < 0;
      Term product = terms_.constant(width, 1);
      for (const Term factor : monomial) product = terms_.mul(product, factor);
      product = terms_.mul(product, terms_.constant(width, isNegative ? -coefficient : coefficient));
      sum = isNegative ? terms_.sub(sum, product) : terms_.add(sum, product);
    }
    return sum;
  }

  std::optional<Polynomial> combine(Op op, Term a, Term b) {
    const Polynomial first = polynomialOf(a);
    const Polynomial second = polynomialOf(b);
    watchdog_.spend(10 * (first.size() + second.size()));
    if ((op == Op::Mul ? first.size() * second.size() : first.size() + second.size()) > 2 * mostMonomials)
      return std::nullopt;
    Polynomial result = op == Op::Mul ? Polynomial() : first;
    for (const auto& [monomial, coefficient] : second) {
      if (op != Op::Mul) {
        add(result, monomial, op == Op::Sub ? -coefficient : coefficient, a->width);
        continue;
      }
      for (const auto& [other, factor] : first) {
        std::vector<Term> product;
        std::ranges::merge(monomial, other, std::back_inserter(product), {}, &Node::id, &Node::id);
        if (product.size() > highestDegree) return std::nullopt;
        add(result, product, coefficient * factor, a->width);
      }
    }
    return result;
  }

  void visit(Term term) {
    watchdog_.spend(10);
    const bool isArithmetic = term->is(Op::Add) || term->is(Op::Sub) || term->is(Op::Mul);
    const Term a = term->operand[0];
    std::optional<Polynomial> polynomial;
    if ((isArithmetic || term->is(Op::Eq)) && !a->isWide())
      polynomial = combine(isArithmetic ? term->op : Op::Sub, a, term->operand[1]);
    Form form;
    if (polynomial && isArithmetic && polynomial->size() <= mostMonomials) {
      form.polynomial = std::move(polynomial);
    } else if (polynomial && !isArithmetic) {
      form.term = equation(*polynomial, a->width);
    } else {
      llvm::SmallVector<Term, 3> operands;
      for (const Term operand : term->operands()) operands.push_back(termOf(operand));
      form.term = terms_.rebuild(term, operands);
    }
    forms_[term] = std::move(form);
  }

  /// That the difference is 0, with no negative coefficient on either side.
  Term equation(const Polynomial& difference, unsigned width) {
    std::array<Polynomial, 2> sides;
    for (const auto& [monomial, coefficient] : difference) {
      const bool isNegative = asSigned(coefficient, width) < 0;
      add(sides[isNegative], monomial, isNegative ? -coefficient : coefficient, width);
    }
    return terms_.eq(sumOf(sides[0], width), sumOf(sides[1], width));
  }

  Terms& terms_;
  Watchdog& watchdog_;
  llvm::DenseMap<Term, Form> forms_;
};

} // namespace

Term normalisePolynomials(Terms& terms, Term root, Watchdog& watchdog) {
  return Normaliser(terms, watchdog).run(root);
}

} // namespace summbv::term
