// The hooks behind the added code: they move a path's mark through the monitor, and narrow or fork the path.
#pragma once

#include "exec/execution.h"
#include "witness/monitor.h"

namespace summbv::witness {

class Observer {
public:
  Observer(Monitor& monitor, const Automaton& automaton);
  Observer(const Observer&) = delete;

  std::optional<exec::Hook> hookFor(const program::Function& function);

  /// Whether some path has been in the node since `forget`.
  bool hasReached(NodeId node) const { return reached_[node]; }
  void forget();
  /// The mark that a path last moved to.
  Mark lastMark() const { return lastMark_; }

  /// Told of a step that ends a way through the witness: it leads into a sink, or its assumption is false.
  std::function<void(const exec::Execution&, const Step&, bool isSink)> onRejection;

private:
  void visit(exec::Call& call);
  void next(exec::Call& call) const;
  void holds(exec::Call& call);
  void constant(exec::Call& call) const;
  void choose(exec::Execution& execution, exec::Term condition, llvm::function_ref<Mark(bool)> markFor);
  void move(exec::State& state, Mark mark);
  [[noreturn]] void reject(exec::Execution& execution, Mark mark) const;

  Monitor& monitor_;
  const Automaton& automaton_;
  std::vector<bool> reached_;
  Mark lastMark_ = 0;
};

} // namespace summbv::witness
