// What one test compares: two functions, and the inputs that they are both given.
#pragma once

#include "validate/side.h"
#include "validate/sources.h"

namespace summbv::validation {

/// `errno`, or a variable that both sides export and one may write.
struct SharedGlobal {
  std::string name;
  const Type* type = nullptr;
  Word size = 0;
  /// An integer is an input; all else starts at its initialiser.
  bool isInput = false;
};

struct Subject {
  /// Throws Error if the signatures cannot match.
  Subject(exec::Engine& engine, const Validation& job, const Bounds& given, const Sources& sources);
  /// For another thread. The two share their programs, and nothing that a run changes.
  Subject(exec::Engine& engine, const Subject& like);

  /// With the preconditions applied to the domain. Other bounds must have the same constants.
  inputs::Inputs makeInputs(const inputs::Pins& pins = inputs::Pins(), const Bounds* otherBounds = nullptr);
  /// The inputs as one side gets them.
  std::vector<Typed> argumentsFor(const Side& side, const inputs::Inputs& inputs) const;
  memory::Memory memoryFor(Side& side, const inputs::Inputs& inputs) const;

  exec::Engine& engine;
  const Validation& job;
  const Sources& sources;
  const Bounds bounds;
  /// The names of the functions that the bounds' C expressions have become.
  std::vector<frontend::Expression> expressions;
  frontend::UnitRef expressionUnit;
  Side function;
  Side summary;
  std::vector<SharedGlobal> globals;

private:
  void prepare();
  void checkSignatures();
  void findSharedGlobals();
};

} // namespace summbv::validation
