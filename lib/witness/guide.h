// Gives a concrete run the values that the witness names. Where it names them all, that one run decides, with
// no terms and in constant memory. A wrong value costs only time, since the monitor still judges the run.
#pragma once

#include "check/instance.h"
#include "witness/subject.h"

namespace summbv::witness {

/// Ends a run that needs a value which the witness does not name.
struct Unguided {};

class Guide {
public:
  /// Supplies the draws of a run of the instance with these options, and must outlive that run.
  Guide(const Subject& subject, checking::Instance& instance, exec::Options& options);
  Guide(const Guide&) = delete;

  /// Whether each value went to the statement that the witness gives it for.
  bool isOnCourse() const { return pending_ == noEdge; }

private:
  exec::Word supply(unsigned width);
  void verify(const SourceLocation& where);

  const Subject& subject_;
  /// The edge whose value was just supplied.
  EdgeId pending_ = noEdge;
};

} // namespace summbv::witness
