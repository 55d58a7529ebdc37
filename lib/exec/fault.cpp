#include "exec/fault.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv::exec {

Finding Fault::describe(term::Evaluator& evaluator, const term::Model& model) const {
  std::string text = message;
  for (const auto& [term, isSigned] : numbers)
    text.replace(text.find("{}"), 2, llvm::toString(evaluator.bits(model, term), 10, isSigned));
  return {.kind = kind, .where = where, .message = std::move(text), .stack = stack};
}

} // namespace summbv::exec
