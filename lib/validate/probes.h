// Concrete inputs for a job that is slow to finish. They prove nothing, but most wrong summaries fail on one.
#pragma once

#include "validate/trial.h"

#include <random>

namespace summbv::validation {

class Probes {
public:
  Probes(Subject& subject, Report& report) : subject_(subject), report_(report) {}

  /// Tries new inputs for about this much work. What it finds goes into the report.
  void run(const inputs::Inputs& inputs, Context context, std::uint64_t work);

private:
  Word valueFor(const inputs::Variable& variable);
  void tryInput(const inputs::Pins& pins, Context context, std::uint64_t work);

  Subject& subject_;
  Report& report_;
  std::mt19937_64 random_;
  unsigned tried_ = 0;
};

} // namespace summbv::validation
