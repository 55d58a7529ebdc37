// What decoding needs from the program that a unit is linked into.
#pragma once

#include "program/code.h"

namespace llvm {
class GlobalValue;
}

namespace summbv::frontend {

class Resolver {
public:
  virtual ~Resolver() = default;

  /// No symbol for a weak reference that nothing defines: its address is null.
  virtual program::Symbol resolve(const llvm::GlobalValue& value) = 0;
  /// As if the unit had declared a function of this name.
  virtual program::Symbol resolveFunction(llvm::StringRef name) = 0;
  virtual bool hasBody(program::Symbol symbol) = 0;
  virtual program::LocationId locate(llvm::StringRef file, unsigned line, unsigned column) = 0;
};

} // namespace summbv::frontend
