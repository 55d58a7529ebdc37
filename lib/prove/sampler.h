// Concrete runs in the interpreter, on random draws, from one cut point to the next.
#pragma once

#include "prove/dice.h"
#include "prove/samples.h"

namespace summbv::proving {

class Sampler {
public:
  /// Some draws are near one of the constants.
  Sampler(Clauses& clauses, std::span<const horn::Integer> constants, std::uint64_t seed)
      : clauses_(clauses), stepper_(clauses.stepper), dice_(constants, seed) {}

  /// Walks for about this many steps in all, from the program's start and from positive samples.
  void explore(Samples& samples, unsigned steps);
  /// One walk, from a positive sample or else the program's start. It takes at least one of `steps`.
  void walk(Samples& samples, std::optional<SampleId> from, unsigned steps);
  /// What a few walks come to from a point that is taken as given. It is their first sample.
  Samples whatFollows(PredicateId predicate, const Point& point, unsigned steps);

private:
  struct Move {
    std::optional<SampleId> to;
    bool hasDrawn = false;
  };

  Move step(Samples& samples, std::optional<SampleId> from, unsigned depth);
  Move tryStep(Samples& samples, std::optional<SampleId> from, unsigned depth);
  void call(Samples& samples, Inference& inference, exec::Call& call, exec::Routine& callee, unsigned depth);
  std::optional<SampleId> exitOf(Samples& samples, SampleId entry, unsigned depth);

  std::vector<Term> valuesOf(const Samples::Sample& sample);
  SampleId intern(Samples& samples, PredicateId predicate, std::span<const Term> values);

  Clauses& clauses_;
  Stepper& stepper_;
  Dice dice_;

  // Of the walk under way.
  unsigned stepsLeft_ = 0;
  std::uint64_t drawCount_ = 0;
  /// For calls that drew nothing.
  std::map<SampleId, SampleId> exits_;
};

} // namespace summbv::proving
