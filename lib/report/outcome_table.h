#pragma once

#include <summbv/report.h>

namespace summbv::report {

/// What the function left unset, the summary may fill as it likes.
bool differs(const Datum& function, const Datum& summary);
/// The result, or how else the call ended.
std::string endingOf(const Outcome& outcome);
std::string summaryEndingOf(const Counterexample& example);

/// The function's outcome beside the summary's, with `^` under what differs. Memory that neither side changed
/// is left out.
std::string outcomeTable(const Counterexample& example, TextStyle style);

} // namespace summbv::report
