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

  /// These are behaviours of the summary, on the same inputs, that the function has too. Its own that are
  /// plainly the same need no other proof. They must outlive it.
  void leanOn(std::span<const Behaviour> vouched);
  /// While it waits for those, it spends no more on its questions than on its run.
  void setPatient(bool isPatient) { isPatient_ = isPatient; }

  Context context() const { return context_; }
  const Run& run() const { return run_; }

private:
  /// What is still to be shown for one of the function's paths.
  struct Question {
    const Behaviour* function;
    bool mayHaveExtra = true;
    bool mayBeMissed = true;
    bool hasNoExtra = false;
  };

  void poseQuestions();
  void reportFaults();
  void findSuspects();
  bool isVouchedFor(const Behaviour& behaviour);
  bool askWithin(std::uint64_t work, Question& question, Term ended, Term open);
  std::optional<std::pair<Model, Term>> findUncovered(const PathCondition& path, Term covered,
                                                      term::Role role);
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
  std::span<const Behaviour> vouched_;
  /// The run's behaviours that the function may not have.
  std::vector<Behaviour> suspects_;
  std::size_t examined_ = 0;
  std::uint64_t workOnHardQuestions_ = 0;
  bool isPatient_ = false;
  /// The function's outcome is not decided by its input alone.
  bool functionChooses_ = false;
};

/// For a fault, or another finding.
bool hasFinding(const std::vector<Finding>& findings, const auto& fault) {
  return llvm::any_of(
      findings, [&](const Finding& known) { return known.kind == fault.kind && known.where == fault.where; });
}

/// Whether the counterexamples found so far decide the verdict.
inline bool isRefuted(const Report& report) {
  return report.extra && (report.missing || !report.findings.empty());
}

} // namespace summbv::validation
