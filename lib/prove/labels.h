// Labels for samples that agree with every inference, and stay so as more are given.
#pragma once

#include "prove/samples.h"

namespace summbv::proving {

enum class Label : std::uint8_t { Open, Positive, Negative };

class Labels {
public:
  /// Starts with what the inferences force. The samples must have no refutation.
  explicit Labels(const Samples& samples);

  Label operator[](SampleId id) const { return labels_[id]; }
  /// Gives the label to those that are open, and others what follows from that. If that contradicts an
  /// inference, it changes nothing and gives false. Negative never does.
  bool assume(std::span<const SampleId> ids, Label label);

private:
  void set(SampleId id, Label label);
  bool enforce(const Inference& inference);
  bool propagate();

  const Samples& samples_;
  std::vector<Label> labels_;
  /// Since the last call of `assume`.
  std::vector<SampleId> changed_;
};

} // namespace summbv::proving
