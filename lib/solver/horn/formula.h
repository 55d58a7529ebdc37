// The language of invariants: clauses of polynomial atoms over the integers, in which nothing wraps.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace summbv::horn {

/// Holds any word, signed or not. Where arithmetic on it overflows, a guess is lost, and never a proof.
using Integer = __int128;
/// A value for each parameter of a predicate.
using Point = std::vector<Integer>;

constexpr Integer powerOfTwo(unsigned exponent) { return Integer{1} << exponent; }
constexpr Integer magnitude(Integer a) { return a < 0 ? -a : a; }
/// The divisor is positive.
constexpr Integer floorDivide(Integer a, Integer b) { return a / b - (a % b < 0); }
constexpr Integer floorRemainder(Integer a, Integer b) { return a % b + (a % b < 0 ? b : 0); }
Integer greatestDivisor(Integer a, Integer b);
std::string decimal(Integer a);

/// The variables of a product, in order and with repeats.
using Monomial = std::vector<unsigned>;

class Polynomial {
public:
  using Summand = std::pair<Monomial, Integer>;

  Polynomial() = default;
  explicit Polynomial(std::vector<Summand> summands);
  static Polynomial constant(Integer value) { return Polynomial({{{}, value}}); }
  static Polynomial variable(unsigned index) { return Polynomial({{{index}, 1}}); }

  /// In order, the constant first. None is zero.
  std::span<const Summand> summands() const { return summands_; }
  Integer constantPart() const;
  unsigned degree() const;
  Integer at(const Point& point) const;

  using Replacement = llvm::function_ref<std::optional<Polynomial>(unsigned variable)>;
  /// Nothing if a variable has no replacement.
  std::optional<Polynomial> substitute(Replacement replace) const;

  friend Polynomial operator+(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator-(const Polynomial& a) { return a * constant(-1); }
  friend Polynomial operator-(const Polynomial& a, const Polynomial& b) { return a + -b; }
  friend auto operator<=>(const Polynomial&, const Polynomial&) = default;

private:
  std::vector<Summand> summands_;
};

/// Each is next to its opposite.
enum class Relation : std::uint8_t { AtMost, AtLeast, Equal, Unequal, Congruent, Incongruent };

/// Compares `sum`, which has no constant part, with `bound`.
struct Atom {
  Polynomial sum;
  Relation relation = Relation::Equal;
  Integer bound = 0;
  Integer modulus = 0;

  /// Compares a polynomial with zero, in the one form that all its multiples share.
  static Atom of(const Polynomial& difference, Relation relation, Integer modulus = 0);

  bool isOrder() const { return relation <= Relation::AtLeast; }
  Polynomial difference() const { return sum - Polynomial::constant(bound); }
  bool holdsAt(const Point& point) const;
  Atom negated() const;

  friend auto operator<=>(const Atom&, const Atom&) = default;
};

/// Goes by their bounds alone, so it may miss an implication.
bool implies(const Atom& a, const Atom& b);

/// One of the atoms holds.
using Lemma = std::vector<Atom>;
/// All of them hold.
using Lemmas = std::vector<Lemma>;

bool holdsAt(const Lemma& lemma, const Point& point);
bool holdsAt(const Lemmas& lemmas, const Point& point);
unsigned degreeOf(const Lemma& lemma);
/// What holds at this point alone.
Lemmas onlyAt(const Point& point);
/// What holds at all others.
Lemma anywhereBut(const Point& point);

} // namespace summbv::horn
