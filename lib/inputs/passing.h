// C values into and out of a function's registers.
#pragma once

#include "exec/path.h"
#include "inputs/inputs.h"

namespace summbv::inputs {

/// Whether C converts the one to the other. Structures must have one size.
bool canConvert(const Type& from, const Type& to);
Typed convert(memory::Values& values, const Typed& value, const Type& to);

/// The arguments of one call, placed as the function's signature says.
class Invocation {
public:
  /// Adds the objects for what is passed by address to `memory`. Converts the arguments.
  Invocation(memory::Values& values, const program::Signature& signature, std::span<const Typed> arguments,
             memory::Memory& memory, unsigned pointerWidth);

  std::span<const Value> registers() const { return registers_; }
  /// Of a path that returned.
  Typed resultOf(const exec::Path& path) const;

private:
  memory::Values& values_;
  const program::Signature& signature_;
  std::vector<Value> registers_;
};

} // namespace summbv::inputs
