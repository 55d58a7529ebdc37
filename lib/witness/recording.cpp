#include "witness/recording.h"

namespace summbv::witness {

Recording::Recording(Subject& subject, checking::Instance& instance, const checking::Tracer& tracer,
                     std::vector<WitnessStep>& steps)
    : monitor_(subject.monitor) {
  steps.clear();
  monitor_.onStep = [&](const Step& step) {
    const std::string& assumption = subject.automaton.edges[step.edge].assumption;
    steps.push_back({subject.placeOf(subject.monitor.placementOf(step).site),
                     subject.automaton.describe(step.edge) + (assumption.empty() ? "" : ": " + assumption)});
  };
  instance.observer.onNondet = [&, trace = instance.observer.onNondet](exec::Execution& execution,
                                                                       const runtime::Nondet& nondet) {
    trace(execution, nondet);
    const NondetValue& drawn = tracer.values().back();
    std::string text = drawn.value.text;
    for (const Datum& element : drawn.value.parts) text += (text.empty() ? "" : ", ") + element.text;
    steps.push_back({subject.original(drawn.where), drawn.source + "() gives " + text});
  };
}

} // namespace summbv::witness
