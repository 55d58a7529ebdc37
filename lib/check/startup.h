// What a program is given before it starts: its arguments and its standard input.
#pragma once

#include "check/instance.h"

namespace summbv::checking {

/// Starts the target's entry on the machine. The inputs must have a domain, and outlive the run.
void startProgram(Instance& instance, const inputs::Inputs& inputs, exec::Machine& machine);

} // namespace summbv::checking
