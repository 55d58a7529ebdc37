#include "prove/hull.h"

#include "prove/equalities.h"

namespace summbv::proving {
namespace {

using horn::Atom;
using horn::Integer;
using horn::Point;
using horn::Polynomial;
using horn::Relation;

constexpr unsigned mostMoves = 5;
/// A point with a larger number may be one that has wrapped.
constexpr Integer largestUsual = 1 << 30;

bool isUsual(const Point& point) {
  return llvm::all_of(point, [](Integer value) { return horn::magnitude(value) < largestUsual; });
}

} // namespace

Hull::Hull(const Vocabulary& vocabulary, horn::Lemma unless)
    : vocabulary_(vocabulary), unless_(std::move(unless)), bounds_(vocabulary.directions.size()) {}

void Hull::admit(std::span<const Point* const> points, Watchdog& watchdog) {
  std::vector<const Point*> own;
  llvm::copy_if(points, std::back_inserter(own),
                [&](const Point* point) { return !horn::holdsAt(unless_, *point); });
  if (own.empty()) return;
  watchdog.spend(own.size() * bounds_.size() * 3);
  if (basis_.empty())
    for (const Polynomial& direction : vocabulary_.directions)
      remainders_.push_back({direction, direction.at(*own[0])});
  const auto unusual =
      std::partition(own.begin(), own.end(), [](const Point* point) { return isUsual(*point); });
  admitToEqualities({own.begin(), unusual}, watchdog);
  if (unusual != own.end()) keepAsRemainders();
  admitToEqualities({unusual, own.end()}, watchdog);
  for (auto&& [index, remainder] : llvm::enumerate(remainders_)) {
    Integer least = remainder.sum.at(*own[0]);
    Integer most = least;
    for (const Point* point : own) {
      const Integer value = remainder.sum.at(*point);
      least = std::min(least, value);
      most = std::max(most, value);
      if (remainder.modulus != 1)
        remainder.modulus = horn::greatestDivisor(value - remainder.first, remainder.modulus);
    }
    if (index >= bounds_.size()) continue;
    raise(bounds_[index][0], most);
    raise(bounds_[index][1], -least);
  }
}

void Hull::admitToEqualities(std::span<const Point* const> points, Watchdog& watchdog) {
  // With too few points an equality may hide behind large coefficients, so some are taken although they fit.
  const std::size_t enough = vocabulary_.degree == 1 ? 2 * vocabulary_.parameters.size() + 8 : 120;
  const std::size_t before = basis_.size();
  const std::size_t stride = points.size() / enough + 1;
  for (std::size_t index = 0; index < points.size() && basis_.size() < enough; index += stride)
    basis_.push_back(*points[index]);
  if (basis_.size() != before) equalities_ = fitEqualities(basis_, vocabulary_.degree, watchdog);
  for (const Point* point : points) {
    if (llvm::all_of(equalities_, [&](const Polynomial& sum) { return sum.at(*point) == 0; })) continue;
    basis_.push_back(*point);
    equalities_ = fitEqualities(basis_, vocabulary_.degree, watchdog);
  }
}

void Hull::keepAsRemainders() {
  for (const Polynomial& equality : equalities_) {
    unsigned width = 0;
    for (const auto& [monomial, coefficient] : equality.summands())
      for (const unsigned variable : monomial)
        if (!vocabulary_.parameters[variable].isSigned)
          width = std::max(width, vocabulary_.parameters[variable].width);
    if (width > 1 &&
        !llvm::is_contained(llvm::map_range(remainders_, [](const Remainder& each) { return each.sum; }),
                            equality))
      remainders_.push_back({equality, 0, 0});
  }
}

void Hull::raise(Bound& bound, Integer value) const {
  if (bound.moves != 0 && (!bound.most || value <= *bound.most)) return;
  const auto threshold = std::ranges::lower_bound(vocabulary_.thresholds, value);
  if (++bound.moves == 1 && horn::magnitude(value) < largestUsual)
    bound.most = value;
  else if (bound.moves <= mostMoves && threshold != vocabulary_.thresholds.end())
    bound.most = *threshold;
  else
    bound.most.reset();
}

bool Hull::followsFromParameters(std::size_t direction, unsigned side) const {
  const Polynomial& sum = vocabulary_.directions[direction];
  if (direction < vocabulary_.parameters.size() || sum.degree() != 1) return false;
  Integer most = 0;
  for (const auto& [monomial, coefficient] : sum.summands()) {
    const Bound& bound = bounds_[monomial[0]][side ^ (coefficient < 0)];
    if (!bound.most) return false;
    most += horn::magnitude(coefficient) * *bound.most;
  }
  return most <= *bounds_[direction][side].most;
}

bool Hull::isWorthSaying(std::size_t remainder, const Hull& whole) const {
  const auto& [sum, first, modulus] = remainders_[remainder];
  if (modulus <= 1) return false;
  if (remainder >= bounds_.size()) return true;
  if (sum.degree() > 1 || (&whole != this && whole.remainders_[remainder].modulus == modulus)) return false;
  return remainder < vocabulary_.parameters.size() || llvm::any_of(
                                                          sum.summands(),
                                                          [&](const Polynomial::Summand& summand) {
                                                            return summand.second *
                                                                       remainders_[summand.first[0]].modulus %
                                                                       remainders_[remainder].modulus !=
                                                                   0;
                                                          });
}

void Hull::addLemmas(horn::Lemmas& lemmas, const Hull& whole) const {
  if (basis_.empty()) {
    if (&whole == this || !whole.basis_.empty()) lemmas.push_back(unless_);
    return;
  }
  const auto say = [&](const Polynomial& difference, Relation relation, Integer modulus = 0) {
    const Atom atom = Atom::of(difference, relation, modulus);
    if (!llvm::is_contained(unless_, atom.negated())) lemmas.emplace_back(unless_).push_back(atom);
  };
  for (const Polynomial& equality : equalities_)
    if (&whole == this || !llvm::is_contained(whole.equalities_, equality)) say(equality, Relation::Equal);
  for (const auto& [index, remainder] : llvm::enumerate(remainders_))
    if (isWorthSaying(index, whole))
      say(remainder.sum - Polynomial::constant(remainder.first), Relation::Congruent, remainder.modulus);
  for (const auto& [index, sum] : llvm::enumerate(vocabulary_.directions)) {
    // The equalities say where a direction has had one value.
    if (remainders_[index].modulus == 0 && sum.degree() == 1) continue;
    for (const unsigned side : {0, 1}) {
      const std::optional<Integer> most = bounds_[index][side].most;
      const std::optional<Integer> general = whole.bounds_[index][side].most;
      if (!most || (&whole != this && general && *general <= *most) || followsFromParameters(index, side))
        continue;
      say((side == 0 ? sum : -sum) - Polynomial::constant(*most), Relation::AtMost);
    }
  }
}

} // namespace summbv::proving
