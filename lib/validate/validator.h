// One test, from its first run to its verdict.
//
//   1. Run the function (precondition.h).
//   2. Run the summary on the inputs that remain, once for each context (trial.h, samples.h).
//   3. Compare their outcomes along each of the function's paths (comparison.h).
//   4. Look for a behaviour that only one of them has (trial.h).
//   5. Shrink and confirm it (counterexample.h).
//
// Either side may never end, and any query may be hard. So the work goes in rounds, each four times the
// last, in which everything that is still open gets its turn.
#pragma once

#include "validate/assistants.h"
#include "validate/probes.h"
#include "validate/trial.h"

#include <list>

namespace summbv::validation {

class Validator {
public:
  Validator(Subject& subject, Report& report)
      : subject_(subject), report_(report), probes_(subject, report) {}

  /// No thread starts until the contexts have taken this much work, so a small job pays nothing for them.
  void run(std::uint64_t workBeforeThreads = 3'000'000);

private:
  /// A context, with the run of the function that it is compared with.
  struct Task {
    Context context;
    std::optional<Sample> sample;
    std::unique_ptr<Reference> ownReference;
    std::unique_ptr<Trial> trial;
  };

  void search(std::uint64_t workBeforeThreads);
  bool advanceFunction(std::uint64_t work);
  Context contextOfOneInput() const;
  void hunt(std::uint64_t work);
  void planTasks();
  void playRound(std::uint64_t work);
  static void assist(Subject& subject, Sample sample, llvm::function_ref<void(Interim)> post);
  void adopt(const Interim& interim);
  bool advance(Task& task, std::uint64_t work);
  void account(const Trial& trial);
  void reportUndefined();
  void giveUp(const Undecided& why);
  void giveUp(const Run& run);
  void conclude();

  Subject& subject_;
  Report& report_;
  Probes probes_;
  std::unique_ptr<Reference> reference_;
  /// The behaviours of the symbolic context, once the function is known to have them all.
  std::vector<Behaviour> vouched_;
  bool isSymbolicOver_ = false;
  std::list<Task> tasks_;
  std::vector<Sample> samples_;
  std::optional<Assistants> assistants_;
  /// Of the run that is going on, or was last.
  SourceLocation running_;
  std::optional<Undecided> undecided_;
  bool coversSomething_ = false;
};

} // namespace summbv::validation
