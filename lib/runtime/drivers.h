// What drivers call: the functions of SV-COMP, KLEE and SeaHorn, as hooks. It knows nothing of any one
// command, so all that run whole programs share it.
#pragma once

#include "exec/execution.h"

#include <map>

namespace summbv::runtime {

/// A nondeterministic value, as it is made. `execution.where()` is its place.
struct Nondet {
  /// Such as `__VERIFIER_nondet_int` or `klee_make_symbolic`.
  std::string_view function;
  /// What the driver calls it, if anything.
  std::string name;
  /// A scalar type, which lives as long as the program and the `Drivers`.
  const program::Type* type = nullptr;
  /// One, or the elements of an array. All are constants in a concrete run.
  std::span<const exec::Value> values;
  bool isArray = false;
};

struct DriverSettings {
  /// SV-COMP's conventions: a failed assertion is a `reach-error`, `abort` only ends the path, and a function
  /// with no body and only scalar arguments gives any value. `exec::Options::unsetIsArbitrary` is the rest.
  bool svComp = false;
  /// It may narrow the path or change `state.mark`. None of its queries is postponed.
  std::function<void(exec::Execution&, const Nondet&)> onNondet;
  /// Called after an assumption, or as one leaves no input and so ends the path.
  std::function<void(exec::Execution&, bool leavesInputs)> onAssumption;
};

/// Whether an exported definition of this name is only a stub: for `frontend::Linkage::isBuiltIn`.
bool isDriverFunction(std::string_view name);

/// It must outlive the hooks that it hands out.
class Drivers {
public:
  Drivers(unsigned pointerWidth, DriverSettings settings);
  Drivers(const Drivers&) = delete;

  /// Ask this before `Runtime::hookFor`. A hook that `isQuery` must not be given random values: it draws the
  /// answer that it gave in a symbolic run.
  std::optional<exec::Hook> hookFor(const program::Function& function) const;
  /// Ask this after it: the hook for a function that has no body and is not built in.
  std::optional<exec::Hook> fallbackFor(const program::Function& function) const;

  /// By its suffix in `__VERIFIER_nondet_uint` and the like.
  const program::Type& type(std::string_view suffix) const { return types_.at(suffix); }
  /// Draws the elements of an array, or one value if there is no count, and tells the observer.
  std::vector<exec::Value> draw(exec::Execution& execution, Nondet nondet,
                                std::optional<exec::Word> count = std::nullopt) const;
  /// The same for one of the `count` integers from `first` on, of which there must be some.
  exec::Value drawFrom(exec::Execution& execution, Nondet nondet, exec::Term first, exec::Term count) const;

private:
  std::optional<exec::Hook> verifier(std::string_view name) const;
  std::optional<exec::Hook> klee(std::string_view name) const;
  void returnAny(exec::Call& call, const program::Type* type) const;
  void makeSymbolic(exec::Call& call, std::string name) const;
  void announce(exec::Execution& execution, const Nondet& nondet) const;
  void assume(exec::Call& call) const;
  void assertThat(exec::Call& call, exec::Term condition, const std::string& message) const;

  DriverSettings settings_;
  std::map<std::string_view, program::Type> types_;
};

} // namespace summbv::runtime
