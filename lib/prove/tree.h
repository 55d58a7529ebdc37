// Decision trees that agree with the samples, and with the implications between them.
#pragma once

#include "prove/hints.h"
#include "prove/labels.h"

namespace summbv::proving {

/// The trees of one predicate. It keeps the value of each feature at each sample.
class TreeLearner {
public:
  struct Taste {
    /// How much a test's complexity counts against what it tells.
    double thrift = 0.1;
    bool usesClassifier = true;
  };

  TreeLearner(const Samples& samples, PredicateId predicate, const Hints& hints,
              std::vector<horn::Polynomial> directions, const LearnerSettings& settings, Taste taste,
              Watchdog& watchdog);

  /// Labels the predicate's open samples, and gives a lemma for each negative leaf. The samples at which
  /// `known` fails must be negative already, and are left out.
  horn::Lemmas learn(Labels& labels, std::span<const SampleId> ids);

private:
  struct Feature {
    /// Of a direction, only the sum counts.
    horn::Atom atom;
    bool isDirection = false;
    double cost = 0;
    /// By the position of a sample among the predicate's.
    std::vector<std::int64_t> values;
  };
  struct Split {
    horn::Atom test;
    double score = -1;
    bool isPerfect = false;
    double cost = 0;
  };
  struct Classes {
    std::vector<SampleId> positives;
    std::vector<SampleId> negatives;
  };

  void grow(Labels& labels, std::vector<SampleId> ids, horn::Lemma& unless, horn::Lemmas& lemmas);
  Split bestSplit(const Classes& classes);
  bool consider(Feature& feature, const Classes& classes, Split& best);
  void askClassifier(const Classes& classes, Split& best);
  std::int64_t valueOf(Feature& feature, SampleId id);
  std::pair<horn::Integer, double> thresholdIn(const horn::Polynomial& sum, horn::Integer least,
                                               horn::Integer most) const;
  void shorten(horn::Lemma& lemma, std::span<const SampleId> positives) const;

  const Samples& samples_;
  std::span<const horn::Atom> conditions_;
  std::span<const horn::Integer> constants_;
  const LearnerSettings& settings_;
  Taste taste_;
  Watchdog& watchdog_;
  std::vector<Feature> features_;
  std::size_t learntCount_ = 0;
};

} // namespace summbv::proving
