#include "exec/fault.h"

#include "support/count_of.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv::exec {

Finding Fault::describe(term::Evaluator& evaluator, const term::Model& model) const {
  std::string text = message;
  for (const auto& [term, isSigned] : numbers) {
    const llvm::APInt number = evaluator.bits(model, term);
    const std::size_t at = text.find("{}");
    if (constexpr std::string_view size = "{} bytes"; text.compare(at, size.size(), size) == 0)
      text.replace(at, size.size(), countOf(number.getZExtValue(), "byte"));
    else
      text.replace(at, 2, llvm::toString(number, 10, isSigned));
  }
  return {.kind = kind, .where = where, .message = std::move(text), .stack = stack};
}

} // namespace summbv::exec
