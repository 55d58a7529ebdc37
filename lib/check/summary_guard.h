// Tells whether a call is one of those for which a summary may stand in.
#pragma once

#include "check/instance.h"

namespace summbv::checking {

/// A validation lets overflow wrap, leaves out the inputs on which the function faults, and compares only
/// what a first call leaves reachable. So the guard runs the function once more, as a check does, and admits
/// only the validated inputs on which it does nothing but compute and return.
class SummaryGuard {
public:
  /// Throws Undecided if it can admit no call.
  SummaryGuard(Instance& instance, const Target::Summary& summary);

  /// Whether that is so for every input of the running path.
  bool admits(exec::Execution& execution, std::span<const Value> arguments) const;

private:
  /// The values that a call gives to the variables of the validated inputs, and what must equal what.
  struct Match {
    llvm::DenseMap<Term, Term> values;
    std::vector<std::pair<Term, Term>> equalities;
    Term condition;
    struct Extent {
      ObjectId object;
      Word start;
      Word size;
    };
    std::vector<Extent> extents;
  };

  void checkCode();
  void findHarmlessInputs();
  bool isHarmless(const exec::Path& path);
  void matchValue(Match& match, const Value& formal, const Value& actual) const;
  bool matchBuffer(Match& match, exec::Execution& execution, const inputs::InputBuffer& buffer,
                   const Value& pointer) const;

  Instance& instance_;
  const Target::Summary& summary_;
  const program::Signature& signature_;
  inputs::Inputs inputs_;
  Term admitted_ = nullptr;
  std::set<ObjectId> written_;
  /// Those that either side mentions. The validated buffers lay apart from them.
  std::set<program::GlobalId> constants_;
};

} // namespace summbv::checking
