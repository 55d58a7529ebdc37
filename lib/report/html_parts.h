// The parts of the page that have a file of their own.
#pragma once

#include "report/markup.h"

#include <summbv/record.h>

namespace summbv::report {

/// A table for each region, with a row for each side.
void writeMemory(Markup& html, const std::vector<Record::Region>& regions);

/// The listings, with coverage, invariants and the places of the examples. The first example's paths are
/// marked, and the script marks the others'.
void writeSources(Markup& html, const Record& record);
/// The names by which the script finds the lines of a path.
std::string stepsOf(const Record& record, const Record::Path& path);

} // namespace summbv::report
