#include "validate/probes.h"

namespace summbv::validation {

void Probes::run(const inputs::Inputs& inputs, Context context, std::uint64_t work) {
  Watchdog& watchdog = subject_.engine.watchdog;
  for (const std::uint64_t until = watchdog.work() + work; watchdog.work() < until && !isRefuted(report_);
       ++tried_) {
    inputs::Pins pins;
    for (const inputs::Variable& variable : inputs.variables)
      pins[variable.term] = valueFor(variable) & term::maskOf(variable.term->width);
    watchdog.spend(2000);
    tryInput(pins, context, work / 16);
  }
}

/// The first inputs are the smallest, so that the first counterexample is easy to read.
Word Probes::valueFor(const inputs::Variable& variable) {
  using Kind = inputs::Variable::Kind;
  if (variable.kind == Kind::Address) return variable.sample;
  if (variable.argument == inputs::Variable::noArgument && tried_ < 64) return 0;
  if (variable.kind == Kind::Character)
    return random_() % 8 == 0 ? 0 : random_() % 4 != 0 ? 'a' + random_() % 3 : ' ' + random_() % 95;
  const Word spread = 2 + std::min(tried_ / 2, 24U) * (tried_ > 64 && random_() % 4 == 0 ? 50 : 1);
  const auto number = static_cast<std::int64_t>(random_() % spread) * (random_() % 4 == 0 ? -1 : 1);
  if (!variable.isFloat) return number;
  const double real = static_cast<double>(number) / static_cast<double>(1 << random_() % 4);
  if (variable.term->width == 32) return std::bit_cast<std::uint32_t>(static_cast<float>(real));
  return variable.term->width == 64 ? std::bit_cast<Word>(real) : variable.sample;
}

void Probes::tryInput(const inputs::Pins& pins, Context context, std::uint64_t work) try {
  inputs::Inputs inputs = subject_.makeInputs(pins);
  if (!inputs.domain) return;
  Reference reference(subject_, std::move(inputs), pins);
  if (reference.advance(work) && reference.isComplete() && reference.defined()->inputs)
    Trial(subject_, reference, context, "", report_).advance(work);
  // The complete search meets the same trouble, and reports it.
} catch (const solver::Postponed&) { // NOLINT(bugprone-empty-catch)
} catch (const Undecided&) {         // NOLINT(bugprone-empty-catch)
}

} // namespace summbv::validation
