#include "prove/labels.h"

namespace summbv::proving {

Labels::Labels(const Samples& samples) : samples_(samples), labels_(samples.size()) {
  for (const SampleId id : samples.positives()) labels_[id] = Label::Positive;
  for (const Inference& inference : samples.inferences())
    if (!inference.head) enforce(inference);
  propagate();
}

void Labels::set(SampleId id, Label label) {
  labels_[id] = label;
  changed_.push_back(id);
}

bool Labels::enforce(const Inference& inference) {
  const Label head = inference.head ? labels_[*inference.head] : Label::Negative;
  if (head == Label::Positive) return true;
  std::optional<SampleId> open;
  for (const SampleId id : inference.body) {
    if (labels_[id] == Label::Positive || id == open) continue;
    if (labels_[id] == Label::Negative || open) return true;
    open = id;
  }
  if (open && head == Label::Negative) set(*open, Label::Negative);
  if (!open && head == Label::Open) set(*inference.head, Label::Positive);
  return open || head == Label::Open;
}

bool Labels::propagate() {
  // NOLINTNEXTLINE(modernize-loop-convert): it grows
  for (std::size_t done = 0; done < changed_.size(); ++done)
    for (const std::size_t index : samples_[changed_[done]].inferences)
      if (!enforce(samples_.inferences()[index])) return false;
  return true;
}

bool Labels::assume(std::span<const SampleId> ids, Label label) {
  changed_.clear();
  for (const SampleId id : ids)
    if (labels_[id] == Label::Open) set(id, label);
  if (propagate()) return true;
  for (const SampleId id : changed_) labels_[id] = Label::Open;
  return false;
}

} // namespace summbv::proving
