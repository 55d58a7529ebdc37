#pragma once

#include <summbv/report.h>

namespace summbv::report {

/// The function's outcome beside the summary's, with `^` under what differs. Memory that neither side changed
/// is left out.
std::string outcomeTable(const Counterexample& example, TextStyle style);

} // namespace summbv::report
