// Buchberger and Möller's method, modulo a prime: monomials are taken in order, and one whose values are a
// combination of those before it gives an equality. Fractions are recovered from the residues, and checked.
#include "prove/equalities.h"

#include <llvm/ADT/STLExtras.h>

#include <deque>

namespace summbv::proving {
namespace {

using horn::Integer;
using horn::Monomial;
using horn::Polynomial;
using Residue = std::uint64_t;

constexpr Residue prime = (Residue{1} << 61) - 1;
constexpr std::size_t mostProducts = 60;
/// Of a numerator or a denominator. Larger ones come from having too few points.
constexpr Integer largestCoefficient = 1 << 24;
constexpr Integer largestWithProducts = 1 << 8;

Residue times(Residue a, Residue b) {
  const auto product = static_cast<unsigned __int128>(a) * b;
  return ((static_cast<Residue>(product) & prime) + static_cast<Residue>(product >> 61)) % prime;
}

Residue inverseOf(Residue a) {
  Residue result = 1;
  for (Residue exponent = prime - 2; exponent != 0; exponent /= 2, a = times(a, a))
    if (exponent % 2 != 0) result = times(result, a);
  return result;
}

/// The small numerator and positive denominator that a residue stands for, if there are such.
std::optional<std::pair<Integer, Integer>> fractionOf(Residue residue, Integer largest) {
  std::pair<Integer, Integer> before{prime, 0};
  std::pair<Integer, Integer> now{residue, 1};
  while (now.first > largestCoefficient) {
    const Integer quotient = before.first / now.first;
    before = std::exchange(now, {before.first - quotient * now.first, before.second - quotient * now.second});
  }
  if (now.first > largest || horn::magnitude(now.second) > largest) return std::nullopt;
  return now.second < 0 ? std::pair{-now.first, -now.second} : now;
}

class EqualityFitter {
public:
  explicit EqualityFitter(std::span<const horn::Point> points) : points_(points) {}

  /// False if the monomial depends on those before it.
  bool add(const Monomial& monomial) {
    const Polynomial alone({{monomial, 1}});
    Column column{.weights = std::vector<Residue>(free_.size() + 1)};
    column.weights.back() = 1;
    for (const horn::Point& point : points_)
      column.values.push_back(horn::floorRemainder(alone.at(point), prime));
    for (const Column& other : columns_) {
      const Residue factor = prime - column.values[other.pivot];
      if (factor == prime) continue;
      for (auto&& [mine, theirs] : llvm::zip(column.values, other.values))
        mine = (mine + times(factor, theirs)) % prime;
      for (auto&& [mine, theirs] : llvm::zip(column.weights, other.weights))
        mine = (mine + times(factor, theirs)) % prime;
    }
    column.pivot =
        llvm::find_if(column.values, [](Residue value) { return value != 0; }) - column.values.begin();
    if (column.pivot == points_.size()) {
      addEquality(monomial, column.weights);
      return false;
    }
    const Residue scale = inverseOf(column.values[column.pivot]);
    for (Residue& each : llvm::concat<Residue>(column.values, column.weights)) each = times(each, scale);
    columns_.push_back(std::move(column));
    free_.push_back(monomial);
    return true;
  }

  const std::vector<Monomial>& freeMonomials() const { return free_; }

  std::vector<Polynomial> equalities;

private:
  /// A combination of the free monomials, and its value at each point.
  struct Column {
    std::vector<Residue> values;
    std::vector<Residue> weights;
    /// Its value is 1 there, and that of every later column is 0.
    std::size_t pivot = 0;
  };

  void addEquality(const Monomial& last, std::span<const Residue> weights) {
    const Integer largest = last.size() > 1 ? largestWithProducts : largestCoefficient;
    Polynomial sum;
    Integer scale = 1;
    for (const auto& [index, weight] : llvm::enumerate(weights)) {
      const auto fraction = fractionOf(weight, largest);
      if (!fraction) return;
      const auto [numerator, denominator] = *fraction;
      const Integer growth = denominator / horn::greatestDivisor(scale, denominator);
      scale *= growth;
      if (scale > largest) return;
      sum = sum * Polynomial::constant(growth) +
            Polynomial({{index < free_.size() ? free_[index] : last, numerator * (scale / denominator)}});
    }
    if (llvm::all_of(points_, [&](const horn::Point& point) { return sum.at(point) == 0; }))
      equalities.push_back(std::move(sum));
  }

  std::span<const horn::Point> points_;
  std::vector<Column> columns_;
  std::vector<Monomial> free_;
};

} // namespace

std::vector<Polynomial> fitEqualities(std::span<const horn::Point> points, unsigned degree,
                                      Watchdog& watchdog) {
  EqualityFitter fitter(points);
  std::size_t products = 0;
  for (std::deque<Monomial> pending{{}}; !pending.empty(); pending.pop_front()) {
    const Monomial monomial = pending.front();
    // A multiple of a monomial that depends on others says nothing new.
    const auto isFreeWithout = [&](std::size_t index) {
      Monomial divisor = monomial;
      divisor.erase(divisor.begin() + static_cast<std::ptrdiff_t>(index));
      return llvm::is_contained(fitter.freeMonomials(), divisor);
    };
    bool isNew = true;
    for (std::size_t index = 0; index < monomial.size(); ++index) isNew &= isFreeWithout(index);
    if (!isNew) continue;
    if (monomial.size() > 1 && ++products > mostProducts) break;
    watchdog.spend(100 + points.size() * (4 + fitter.freeMonomials().size()) / 2);
    if (!fitter.add(monomial) || monomial.size() == degree) continue;
    for (unsigned variable = monomial.empty() ? 0 : monomial.back(); variable < points[0].size(); ++variable)
      pending.emplace_back(monomial).push_back(variable);
  }
  return std::move(fitter.equalities);
}

} // namespace summbv::proving
