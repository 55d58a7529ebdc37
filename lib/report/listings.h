// The source lines that a record shows.
#pragma once

#include <summbv/record.h>

namespace summbv::report {

/// `record.listings` names the main files. Adds the others that the record speaks of, and reads the lines of
/// all. `coverage` says whether each line was reached.
void fillListings(Record& record, const std::map<SourceLocation, bool>& coverage);

/// Null if the record does not have it.
const Record::Line* findLine(const Record& record, const SourceLocation& where);

} // namespace summbv::report
