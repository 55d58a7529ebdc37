#include "runtime/lists.h"

namespace summbv::runtime {

using term::Op;

Lists::Cases Lists::casesOf(exec::Execution& execution, const Value& list) const {
  execution.requireSet(list, "a list");
  Cases cases;
  for (const auto each : values_.origins().casesOf(list.origin)) {
    if (each.object >= memory::firstListObject && each.object < memory::firstFixedObject)
      cases.push_back(each);
    else
      execution.require(execution.terms.bitNot(each.guard), FindingKind::Assertion,
                        "a value that is no list is used as one");
  }
  return cases;
}

Value Lists::add(const Node& node) {
  const auto id = static_cast<memory::ObjectId>(memory::firstListObject + nodes_.size());
  if (id == memory::firstFixedObject) throw Undecided{"the summary has made too many lists"};
  nodes_.push_back(node);
  return Value::of(node.length.width, id * memory::addressUnit, id);
}

Value Lists::choose(const Cases& list, llvm::function_ref<Value(Node)> valueOf) {
  std::optional<Value> result;
  for (const auto [guard, id] : list) {
    const Value value = valueOf(nodes_[id - memory::firstListObject]);
    result = result ? values_.choose(guard, value, *result) : value;
  }
  return *result;
}

Value Lists::empty(unsigned width) {
  if (!empty_) empty_ = add({Value::of(width, 0), Value::of(8, 0)});
  return *empty_;
}

Value Lists::prepend(const Value& byte, const Value& list, const Cases& cases) {
  return add({values_.binary(Op::Add, length(cases), Value::of(list.width, 1)), byte, list});
}

Value Lists::repeat(const Value& byte, const Value& count) {
  return count == Value::of(count.width, 0) ? empty(count.width) : add({count, byte});
}

Value Lists::length(const Cases& list) {
  return choose(list, [](const Node& node) { return node.length; });
}

Value Lists::isEmpty(const Cases& list) {
  return choose(list, [&](const Node& node) {
    return node.tail ? Value::of(1, 0) : values_.bitNot(values_.isNonZero(node.length));
  });
}

Value Lists::head(const Cases& list) {
  return choose(list, [&](const Node& node) {
    return node.tail ? node.head : values_.select(values_.isNonZero(node.length), node.head, Value::of(8, 0));
  });
}

Value Lists::tail(const Cases& list) {
  return choose(list, [&](const Node& node) {
    if (node.tail) return *node.tail;
    const unsigned width = node.length.width;
    const Value rest = repeat(node.head, values_.binary(Op::Sub, node.length, Value::of(width, 1)));
    return values_.select(values_.isNonZero(node.length), rest, empty(width));
  });
}

} // namespace summbv::runtime
