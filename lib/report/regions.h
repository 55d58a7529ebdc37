// Inputs and outcomes, scalar by scalar.
#pragma once

#include <summbv/record.h>

namespace summbv::report {

/// The result, the buffers and the globals, before the call and after each side's.
std::vector<Record::Region> regionsOf(const Counterexample& example);
/// The buffers and arrays of an input.
std::vector<Record::Region> regionsOf(const Input& input);

} // namespace summbv::report
