// Steps 2 to 4, for one context: runs the summary, and looks for behaviours that only one side has.
#pragma once

#include "validate/comparison.h"
#include "validate/counterexample.h"

namespace summbv::validation {

class Trial {
public:
  /// What it finds goes into the report. The function must be defined on some input.
  Trial(Subject& subject, Reference& reference, Context context, std::string concreteArgument,
        Report& report);

  /// True once there is no more to find.
  bool advance(std::uint64_t work);

  Context context() const { return context_; }
  const Run& run() const { return run_; }

private:
  /// What is still to be shown for one of the function's paths.
  struct Question {
    const Behaviour* function;
    bool mayHaveExtra = true;
    bool mayBeMissed = true;
  };

  void reportFaults();
  void ask(Question& question, Term open);
  void findExtra(const Behaviour& function, const Comparison::Verdicts& verdicts);
  void findMissing(const Behaviour& function, const Comparison::Verdicts& verdicts, Term open);
  bool findExtraAmongChoices();
  void explainExtra(const Model& model, const Behaviour& function, const Behaviour& summary, Term differs);
  Counterexample describe(const Model& model, Term reason, const Behaviour& function,
                          const Behaviour* summary) const;
  const Behaviour& functionAt(const Model& model) const;
  bool holds(const Model& model, const PathCondition& path) const;

  Subject& subject_;
  Reference& reference_;
  std::shared_ptr<const Reference::Defined> defined_;
  Context context_;
  std::string concreteArgument_;
  Report& report_;
  solver::Solver& solver_;
  term::Terms& terms_;
  Examples examples_;
  Run run_;
  std::vector<Question> questions_;
  /// The function's outcome is not decided by its input alone.
  bool functionChooses_ = false;
};

/// Whether the counterexamples found so far decide the verdict.
inline bool isRefuted(const Report& report) {
  return report.extra && (report.missing || !report.findings.empty());
}

} // namespace summbv::validation
