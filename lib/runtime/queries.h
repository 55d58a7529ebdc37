// A summary's questions about its path.
//
// Where the inputs stand for constants, a question is asked of each input alone, so its answer is a term
// over the inputs. If no such term can be found, a few sample inputs go on and the others are skipped.
#pragma once

#include "exec/execution.h"

namespace summbv::runtime {

class Queries {
public:
  static term::Term isSymbolic(exec::Execution& execution, term::Term term);
  term::Term isSatisfiable(exec::Execution& execution, term::Term condition);
  /// The greatest or least unsigned value. A pointer keeps its object.
  memory::Value extreme(exec::Execution& execution, const memory::Value& value, bool greatest);

private:
  term::Term extremeOf(exec::Execution& execution, term::Term term, bool greatest);
  [[noreturn]] void sample(exec::Execution& execution, std::span<const term::Term> inputs);

  unsigned samples_ = 0;
};

} // namespace summbv::runtime
