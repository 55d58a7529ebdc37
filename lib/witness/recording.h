// Writes down the edges that a concrete run takes, and the values that it is given.
#pragma once

#include "check/tracer.h"
#include "witness/subject.h"

#include <summbv/witness.h>

namespace summbv::witness {

class Recording {
public:
  /// Watches for as long as it lives. The tracer must be watching the instance already.
  Recording(Subject& subject, checking::Instance& instance, const checking::Tracer& tracer,
            std::vector<WitnessStep>& steps);
  Recording(const Recording&) = delete;
  ~Recording() { monitor_.onStep = nullptr; }

private:
  Monitor& monitor_;
};

} // namespace summbv::witness
