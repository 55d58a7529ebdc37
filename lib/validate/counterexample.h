// Step 5: shrinks an example, confirms it by a concrete run of the function, and describes it.
#pragma once

#include "validate/precondition.h"

namespace summbv::validation {

class Examples {
public:
  Examples(Subject& subject, const Reference& reference) : subject_(subject), reference_(reference) {}

  Model shrink(const PathCondition& path, llvm::function_ref<bool(const Model&)> accepts = nullptr) const;

  /// `reason` is the condition that makes it an example. Throws Undecided if a concrete run of the function
  /// does not do what its path says.
  Counterexample describe(const Model& model, Term reason, const Behaviour& function,
                          const Behaviour* summary) const;
  Input describeInput(const Model& model, Term reason) const;
  /// A small example of a fault.
  Finding describe(const FaultingPath& path) const;

private:
  struct Shown {
    Input input;
    std::vector<ObjectId> buffers;
  };

  Shown show(const Model& model, Term reason) const;
  Outcome describeOutcome(const Behaviour& behaviour, const inputs::Inputs& inputs, const Model& model,
                          const Shown& shown) const;
  void confirm(const Model& model, const Shown& shown, const Outcome& expected) const;
  std::optional<Difference> locateDifference(const Model& model, const Behaviour& function,
                                             const Behaviour& summary) const;
  Model withPins(Model model) const;

  Subject& subject_;
  const Reference& reference_;
};

} // namespace summbv::validation
