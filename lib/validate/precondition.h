// Step 1: runs the function. Its paths give its behaviours, and its faults the inputs that are left out.
#pragma once

#include "validate/run.h"

namespace summbv::validation {

class Reference {
public:
  /// The inputs must have a domain.
  Reference(Subject& subject, inputs::Inputs inputs, inputs::Pins pins = inputs::Pins());

  /// True once every path has ended.
  bool advance(std::uint64_t work);
  /// Every path has ended, in an outcome or a fault.
  bool isComplete() const { return isSettled_ && run.undecided.empty(); }

  /// The inputs on which the function is known to be defined, if any, and its behaviours on them.
  struct Defined {
    std::optional<PathCondition> inputs;
    std::vector<Behaviour> behaviours;
  };
  /// Until it is complete, that is only the inputs of the paths that have ended.
  std::shared_ptr<const Defined> defined();
  /// Merged paths may be harder to compare than all of their parts. If less merging gives few enough for
  /// this much work, `defined` has those from now on.
  bool takeApart(std::uint64_t work);
  /// Whether that may work, and has not been tried.
  bool isUntried() const { return takenApartWith_ == 0 && hasParts(); }

  const inputs::Inputs inputs;
  const inputs::Pins pins;
  Run run;
  /// Inputs on which the outcome depends on an over-read.
  std::vector<FaultingPath> leftOut;

private:
  bool hasParts() const;
  Term overreadMatters();
  Term inputsOf(Term condition);

  Subject& subject_;
  std::shared_ptr<const Defined> defined_;
  bool isSettled_ = false;
  /// About how many paths there are with no merging; 0 if nothing is merged.
  double parts_ = 0;
  std::uint64_t takenApartWith_ = 0;
};

} // namespace summbv::validation
