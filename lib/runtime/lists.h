// The reflection API's immutable byte lists. A list's value is a handle whose origin names its node, so a
// conditional list is a conditional pointer.
#pragma once

#include "exec/execution.h"

namespace summbv::runtime {

using memory::Value;
using term::Term;
using term::Word;

class Lists {
public:
  using Cases = memory::Origins::Cases;

  explicit Lists(memory::Values& values) : values_(values) {}

  /// The nodes that a handle may name. It is a fault if it may name none.
  Cases casesOf(exec::Execution& execution, const Value& list) const;

  Value empty(unsigned width);
  Value prepend(const Value& byte, const Value& list, const Cases& cases);
  Value repeat(const Value& byte, const Value& count);

  Value length(const Cases& list);
  Value isEmpty(const Cases& list);
  /// Of an empty list these give 0 and the empty list.
  Value head(const Cases& list);
  Value tail(const Cases& list);

private:
  /// `head` before `tail`; or, with no tail, `head` repeated.
  struct Node {
    Value length;
    Value head;
    std::optional<Value> tail;
  };

  Value add(const Node& node);
  Value choose(const Cases& list, llvm::function_ref<Value(Node)> valueOf);

  memory::Values& values_;
  std::vector<Node> nodes_;
  std::optional<Value> empty_;
};

} // namespace summbv::runtime
