#include "prove/tree.h"

#include "prove/classifier.h"

#include <cmath>

namespace summbv::proving {
namespace {

using horn::Atom;
using horn::Integer;
using horn::Polynomial;
using horn::Relation;

constexpr std::size_t mostLearntDirections = 40;
constexpr std::int64_t notComputed = INT64_MIN;

double costOf(const Polynomial& sum) {
  double cost = 0;
  for (const auto& [monomial, coefficient] : sum.summands())
    cost += 0.5 * static_cast<double>(monomial.size()) +
            0.5 * std::log2(static_cast<double>(horn::magnitude(coefficient)));
  return cost;
}

/// Weighted by the size of the set.
double entropyOf(double positive, double negative) {
  if (positive <= 0 || negative <= 0) return 0;
  const double all = positive + negative;
  return -positive * std::log2(positive / all) - negative * std::log2(negative / all);
}

/// Values of one feature between which no cut is worth trying.
struct Stretch {
  std::int64_t least = INT64_MAX;
  std::int64_t most = INT64_MIN;
  unsigned positives = 0;
  unsigned negatives = 0;
};

} // namespace

TreeLearner::TreeLearner(const Samples& samples, PredicateId predicate, const Hints& hints,
                         std::vector<Polynomial> directions, const LearnerSettings& settings, Taste taste,
                         Watchdog& watchdog)
    : samples_(samples), conditions_(hints.atoms[predicate]), constants_(hints.constants),
      settings_(settings), taste_(taste), watchdog_(watchdog) {
  for (const Atom& condition : conditions_)
    if (!condition.isOrder()) features_.push_back({condition, false, 0.2});
  std::set<Integer> moduli(settings.moduli.begin(), settings.moduli.end());
  moduli.insert(hints.moduli.begin(), hints.moduli.end());
  for (Polynomial& sum : directions) {
    const bool isHinted = std::ranges::count(conditions_, sum, &Atom::sum) != 0;
    const double cost = isHinted ? 0.25 : costOf(sum);
    for (const Integer modulus : moduli)
      if (sum.degree() == 1 && (sum.summands().size() == 1 ||
                                (hints.moduli.contains(modulus) && sum.summands().back().second < 0)))
        for (Integer rest = 0; rest < std::min<Integer>(modulus - (modulus == 2), 4); ++rest)
          features_.push_back({{sum, Relation::Congruent, rest, modulus},
                               false,
                               cost + (hints.moduli.contains(modulus) ? 1 : 4)});
    if (sum.degree() == 1 && sum.summands().back().second <= (sum.summands().size() == 1))
      features_.push_back({{sum, Relation::Equal}, false, cost + 1});
    features_.push_back({{std::move(sum)}, true, cost});
  }
}

horn::Lemmas TreeLearner::learn(Labels& labels, std::span<const SampleId> ids) {
  horn::Lemmas lemmas;
  horn::Lemma unless;
  grow(labels, {ids.begin(), ids.end()}, unless, lemmas);
  std::vector<SampleId> positives;
  llvm::copy_if(ids, std::back_inserter(positives),
                [&](SampleId id) { return labels[id] == Label::Positive; });
  for (horn::Lemma& lemma : lemmas) shorten(lemma, positives);
  std::ranges::sort(lemmas);
  lemmas.erase(std::unique(lemmas.begin(), lemmas.end()), lemmas.end());
  return lemmas;
}

/// Drops the tests that no positive sample needs.
void TreeLearner::shorten(horn::Lemma& lemma, std::span<const SampleId> positives) const {
  for (std::size_t index = 0; index < lemma.size();) {
    watchdog_.spend(positives.size());
    horn::Lemma shorter = lemma;
    shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(index));
    if (llvm::all_of(positives, [&](SampleId id) { return horn::holdsAt(shorter, samples_[id].point); }))
      lemma = std::move(shorter);
    else
      ++index;
  }
  std::ranges::sort(lemma);
}

/// The node has the points at which no atom of `unless` holds.
void TreeLearner::grow(Labels& labels, std::vector<SampleId> ids, horn::Lemma& unless, horn::Lemmas& lemmas) {
  const auto has = [&](Label label) {
    return llvm::any_of(ids, [&](SampleId id) { return labels[id] == label; });
  };
  if (!has(Label::Negative)) {
    if (labels.assume(ids, Label::Positive)) return;
    // Some of them cannot be positive together. The older ones have had more rounds in which to be refuted.
    for (const SampleId id : ids)
      if (has(Label::Positive) && !labels.assume({&id, 1}, Label::Positive))
        labels.assume({&id, 1}, Label::Negative);
  }
  if (!has(Label::Positive)) {
    labels.assume(ids, Label::Negative);
    return lemmas.push_back(unless);
  }
  Classes classes;
  for (const SampleId id : ids)
    if (labels[id] != Label::Open)
      (labels[id] == Label::Positive ? classes.positives : classes.negatives).push_back(id);
  const Split split = bestSplit(classes);
  if (split.score < 0) throw Undecided{"the learner's numbers are too large"};
  std::vector<SampleId> passing;
  std::vector<SampleId> failing;
  for (const SampleId id : ids) (split.test.holdsAt(samples_[id].point) ? passing : failing).push_back(id);
  if (passing.empty() || failing.empty()) throw Undecided{"the learner's numbers are too large"};
  unless.push_back(split.test.negated());
  grow(labels, std::move(passing), unless, lemmas);
  unless.back() = split.test;
  grow(labels, std::move(failing), unless, lemmas);
  unless.pop_back();
}

TreeLearner::Split TreeLearner::bestSplit(const Classes& classes) {
  Split best;
  for (Feature& feature : features_) consider(feature, classes, best);
  const bool isPlain = best.isPerfect && best.cost <= 2;
  if (!isPlain && taste_.usesClassifier && settings_.coefficientBound != 0 &&
      samples_[classes.negatives[0]].point.size() > 1)
    askClassifier(classes, best);
  return best;
}

/// Where no hyperplane has all negative samples on one side, one that has the latest may still be a face of
/// the invariant.
void TreeLearner::askClassifier(const Classes& classes, Split& best) {
  const auto pointsOf = [&](const auto& ids) {
    return llvm::to_vector(llvm::map_range(ids, [&](SampleId id) { return &samples_[id].point; }));
  };
  const auto positives = pointsOf(classes.positives);
  const auto negatives = pointsOf(llvm::reverse(classes.negatives));
  std::optional<Feature> chosen;
  for (const std::size_t count : std::set{negatives.size(), std::size_t{1}}) {
    for (Polynomial& sum : separatingDirections(positives, {negatives.data(), count}, settings_, watchdog_)) {
      if (llvm::any_of(features_,
                       [&](const Feature& each) { return each.isDirection && each.atom.sum == sum; }))
        continue;
      const double cost = costOf(sum);
      Feature feature{{std::move(sum)}, true, cost};
      if (consider(feature, classes, best)) chosen = std::move(feature);
    }
  }
  if (chosen && learntCount_++ < mostLearntDirections) features_.push_back(std::move(*chosen));
}

std::int64_t TreeLearner::valueOf(Feature& feature, SampleId id) {
  if (id >= feature.values.size()) feature.values.resize(samples_.size(), notComputed);
  std::int64_t& value = feature.values[id];
  if (value != notComputed) return value;
  const horn::Point& point = samples_[id].point;
  return value = feature.isDirection ? static_cast<std::int64_t>(std::clamp<Integer>(
                                           feature.atom.sum.at(point), -INT64_MAX, INT64_MAX))
                                     : !feature.atom.holdsAt(point);
}

/// The most natural bound in a range, and its cost.
std::pair<Integer, double> TreeLearner::thresholdIn(const Polynomial& sum, Integer least,
                                                    Integer most) const {
  for (const Atom& condition : conditions_)
    if (condition.modulus == 0 && condition.sum == sum)
      for (const Integer bound : {condition.bound, condition.bound - !condition.isOrder()})
        if (bound >= least && bound <= most) return {bound, 0};
  const Integer nearest = std::clamp<Integer>(0, least, most);
  if (nearest >= -1 && nearest <= 0) return {nearest, 0.25};
  const auto above = std::ranges::lower_bound(constants_, nearest);
  const auto constant =
      nearest > 0 || (above != constants_.end() && *above == nearest) || above == constants_.begin()
          ? above
          : above - 1;
  if (constant != constants_.end() && *constant >= least && *constant <= most) return {*constant, 1.5};
  return {nearest, 3 + std::log2(static_cast<double>(horn::magnitude(nearest)))};
}

/// True if the feature gives a better split. The two classes weigh the same, however few the negative
/// samples.
bool TreeLearner::consider(Feature& feature, const Classes& classes, Split& best) {
  if (1 / (1 + taste_.thrift * feature.cost) <= best.score) return false;
  watchdog_.spend(30 + classes.positives.size() + 4 * classes.negatives.size());
  std::vector<std::int64_t> cuts;
  cuts.reserve(classes.negatives.size());
  for (const SampleId id : classes.negatives) cuts.push_back(valueOf(feature, id));
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  std::vector<Stretch> stretches(2 * cuts.size() + 1);
  const auto stretchOf = [&](SampleId id) -> Stretch& {
    const std::int64_t value = valueOf(feature, id);
    const auto cut = std::ranges::lower_bound(cuts, value);
    Stretch& stretch = stretches[2 * (cut - cuts.begin()) + (cut != cuts.end() && *cut == value)];
    stretch.least = std::min(stretch.least, value);
    stretch.most = std::max(stretch.most, value);
    return stretch;
  };
  for (const SampleId id : classes.positives) ++stretchOf(id).positives;
  for (const SampleId id : classes.negatives) ++stretchOf(id).negatives;
  std::erase_if(stretches, [](const Stretch& stretch) { return stretch.positives + stretch.negatives == 0; });

  bool isBetter = false;
  unsigned positivesBelow = 0;
  unsigned negativesBelow = 0;
  for (const auto& [below, above] : llvm::zip(stretches, llvm::drop_begin(stretches))) {
    const double positive =
        0.5 * (positivesBelow += below.positives) / static_cast<double>(classes.positives.size());
    const double negative =
        0.5 * (negativesBelow += below.negatives) / static_cast<double>(classes.negatives.size());
    if (below.positives + above.positives == 0) continue;
    const double gain =
        std::max(1 - entropyOf(positive, negative) - entropyOf(0.5 - positive, 0.5 - negative), 1e-9);
    if (gain <= best.score) continue;
    const auto [bound, boundCost] = feature.isDirection
                                        ? thresholdIn(feature.atom.sum, below.most, above.least - 1)
                                        : std::pair<Integer, double>();
    const double score = gain / (1 + taste_.thrift * (feature.cost + boundCost));
    if (score <= best.score) continue;
    best = {feature.isDirection ? Atom{feature.atom.sum, Relation::AtMost, bound} : feature.atom, score,
            gain == 1, feature.cost + boundCost};
    isBetter = true;
  }
  return isBetter;
}

} // namespace summbv::proving
