// Runs the interpreter from one cut point up to the next ones, on terms or on numbers.
#pragma once

#include "prove/cut_points.h"

namespace summbv::proving {

class Stepper {
public:
  /// A function has been found to call itself, so every cut point must be made again.
  struct NewRecursion {};

  /// Stands in for a call of a recursive function.
  using OnCall = llvm::function_ref<void(exec::Call&, exec::Routine& callee)>;

  struct Ends {
    /// At a loop's head, or at the return of a recursive function. They are not settled.
    std::vector<Arrival> arrivals;
    /// Those that faulted, or were not decided.
    std::vector<exec::Path> failures;
  };

  Stepper(const checking::Target& target, Watchdog& watchdog);

  /// From the program's start if there is no point. Paths that the work does not suffice for are left out.
  Ends run(std::optional<PredicateId> from, std::span<const Term> values, exec::Options options,
           OnCall onCall, std::uint64_t work = ~std::uint64_t{0} / 2);

  /// The state in which the callee starts, once for each shape that it may have.
  std::vector<Arrival> entriesOf(const exec::Call& call, exec::Routine& callee);
  /// Gives the caller the result and the memory that the callee's exit has for these values.
  void returnTo(exec::Call& call, PredicateId exit, std::span<const Term> values);

  Instance instance;
  CutPoints points{instance};

private:
  void start(exec::Machine& machine, PredicateId from, std::span<const Term> values);
  bool isRecursive(const State& state, const exec::Routine& callee);

  inputs::Inputs inputs_;
  /// Enough to break each cycle of calls.
  std::set<const exec::Routine*> recursive_;
};

} // namespace summbv::proving
