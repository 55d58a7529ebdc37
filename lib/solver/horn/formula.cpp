#include "horn/formula.h"

#include <algorithm>
#include <utility>

namespace summbv::horn {
namespace {

using Natural = unsigned __int128;

Integer wrappingSum(Integer a, Integer b) { return static_cast<Integer>(Natural(a) + Natural(b)); }
Integer wrappingProduct(Integer a, Integer b) { return static_cast<Integer>(Natural(a) * Natural(b)); }

} // namespace

Integer greatestDivisor(Integer a, Integer b) {
  while (b != 0) a = std::exchange(b, a % b);
  return magnitude(a);
}

std::string decimal(Integer a) {
  std::string digits;
  for (Integer rest = a; rest != 0 || digits.empty(); rest /= 10)
    digits.insert(digits.begin(), static_cast<char>('0' + magnitude(rest % 10)));
  return a < 0 ? "-" + digits : digits;
}

Polynomial::Polynomial(std::vector<Summand> summands) {
  std::ranges::sort(summands);
  for (Summand& summand : summands) {
    if (!summands_.empty() && summands_.back().first == summand.first)
      summands_.back().second = wrappingSum(summands_.back().second, summand.second);
    else
      summands_.push_back(std::move(summand));
    if (summands_.back().second == 0) summands_.pop_back();
  }
}

Integer Polynomial::constantPart() const {
  return !summands_.empty() && summands_[0].first.empty() ? summands_[0].second : 0;
}

unsigned Polynomial::degree() const {
  std::size_t most = 0;
  for (const auto& [monomial, coefficient] : summands_) most = std::max(most, monomial.size());
  return most;
}

Integer Polynomial::at(const Point& point) const {
  Integer sum = 0;
  for (const auto& [monomial, coefficient] : summands_) {
    Integer product = coefficient;
    for (const unsigned variable : monomial) product = wrappingProduct(product, point[variable]);
    sum = wrappingSum(sum, product);
  }
  return sum;
}

std::optional<Polynomial> Polynomial::substitute(Replacement replace) const {
  std::vector<Summand> all;
  for (const auto& [monomial, coefficient] : summands_) {
    Polynomial product = constant(coefficient);
    for (const unsigned variable : monomial) {
      const std::optional<Polynomial> factor = replace(variable);
      if (!factor) return std::nullopt;
      product = product * *factor;
    }
    std::ranges::move(product.summands_, std::back_inserter(all));
  }
  return Polynomial(std::move(all));
}

Polynomial operator+(const Polynomial& a, const Polynomial& b) {
  std::vector<Polynomial::Summand> all = a.summands_;
  all.insert(all.end(), b.summands_.begin(), b.summands_.end());
  return Polynomial(std::move(all));
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  std::vector<Polynomial::Summand> all;
  for (const auto& [left, first] : a.summands_) {
    for (const auto& [right, second] : b.summands_) {
      Monomial both;
      std::ranges::merge(left, right, std::back_inserter(both));
      all.emplace_back(std::move(both), wrappingProduct(first, second));
    }
  }
  return Polynomial(std::move(all));
}

Atom Atom::of(const Polynomial& difference, Relation relation, Integer modulus) {
  Atom atom{{}, relation, -difference.constantPart(), modulus};
  std::vector<Polynomial::Summand> summands;
  Integer divisor = 0;
  for (const Polynomial::Summand& summand : difference.summands()) {
    if (summand.first.empty()) continue;
    summands.push_back(summand);
    divisor = greatestDivisor(divisor, summand.second);
  }
  if (divisor == 0 || modulus != 0 || (!atom.isOrder() && atom.bound % divisor != 0)) divisor = 1;
  const Integer sign = !summands.empty() && summands[0].second < 0 ? -1 : 1;
  if (sign < 0 && atom.isOrder()) atom.relation = atom.negated().relation;
  for (Polynomial::Summand& summand : summands) summand.second /= sign * divisor;
  atom.sum = Polynomial(std::move(summands));
  atom.bound = atom.relation == Relation::AtLeast ? -floorDivide(-sign * atom.bound, divisor)
                                                  : floorDivide(sign * atom.bound, divisor);
  if (modulus != 0) atom.bound = floorRemainder(atom.bound, modulus);
  return atom;
}

bool Atom::holdsAt(const Point& point) const {
  const Integer value = sum.at(point);
  switch (relation) {
  case Relation::AtMost: return value <= bound;
  case Relation::AtLeast: return value >= bound;
  case Relation::Equal: return value == bound;
  case Relation::Unequal: return value != bound;
  case Relation::Congruent: return floorRemainder(value, modulus) == bound;
  default: return floorRemainder(value, modulus) != bound;
  }
}

Atom Atom::negated() const {
  const Integer step = relation == Relation::AtMost ? 1 : relation == Relation::AtLeast ? -1 : 0;
  return {sum, static_cast<Relation>(static_cast<unsigned>(relation) ^ 1), bound + step, modulus};
}

bool implies(const Atom& a, const Atom& b) {
  if (a.sum != b.sum || a.modulus != 0 || b.modulus != 0) return a == b;
  const bool isBelow = a.relation == Relation::AtMost || a.relation == Relation::Equal;
  const bool isAbove = a.relation == Relation::AtLeast || a.relation == Relation::Equal;
  switch (b.relation) {
  case Relation::AtMost: return isBelow && a.bound <= b.bound;
  case Relation::AtLeast: return isAbove && a.bound >= b.bound;
  default:
    return a == b || (b.relation == Relation::Unequal &&
                      ((isBelow && a.bound < b.bound) || (isAbove && a.bound > b.bound)));
  }
}

bool holdsAt(const Lemma& lemma, const Point& point) {
  return std::ranges::any_of(lemma, [&](const Atom& atom) { return atom.holdsAt(point); });
}

bool holdsAt(const Lemmas& lemmas, const Point& point) {
  return std::ranges::all_of(lemmas, [&](const Lemma& lemma) { return holdsAt(lemma, point); });
}

unsigned degreeOf(const Lemma& lemma) {
  unsigned most = 0;
  for (const Atom& atom : lemma) most = std::max(most, atom.sum.degree());
  return most;
}

Lemmas onlyAt(const Point& point) {
  Lemmas lemmas;
  for (const Atom& atom : anywhereBut(point)) lemmas.push_back({atom.negated()});
  return lemmas;
}

Lemma anywhereBut(const Point& point) {
  Lemma lemma;
  for (unsigned index = 0; index < point.size(); ++index)
    lemma.push_back({Polynomial::variable(index), Relation::Unequal, point[index]});
  return lemma;
}

} // namespace summbv::horn
