#include "validate/samples.h"

namespace summbv::validation {

using Kind = inputs::Variable::Kind;

std::vector<Sample> samplesOf(Subject& subject, const inputs::Inputs& inputs, const PathCondition& defined) {
  std::vector<Sample> samples;
  for (unsigned argument = 0; argument < inputs.arguments.size(); ++argument) {
    Sample zeros{argument, inputs::Pins()};
    Sample ones = zeros;
    Term scalar = nullptr;
    for (const inputs::Variable& variable : inputs.variables) {
      if (variable.argument != argument || variable.kind == Kind::Address) continue;
      zeros.pins[variable.term] = 0;
      ones.pins[variable.term] = variable.sample;
      if (variable.kind == Kind::Argument && !variable.isFloat && !scalar) scalar = variable.term;
    }
    if (zeros.pins.empty()) continue;
    samples.insert(samples.end(), {zeros, ones});
    if (!scalar) continue;
    // The bound is the stated one, or the one that the function's faults imply.
    const Word bound = subject.engine.solver.maximum(defined, scalar);
    const bool isBounded = bound < term::signBitOf(scalar->width) - 1 ||
                           scalar->width < inputs.arguments[argument].type->width ||
                           bound == subject.bounds.maxValue;
    zeros.pins[scalar] = bound;
    if (bound > 1 && isBounded) samples.push_back(zeros);
  }
  return samples;
}

} // namespace summbv::validation
