// What can be told about a local variable from how its address is used.
#pragma once

#include <llvm/IR/Instructions.h>

namespace llvm {
class DILocalVariable;
}

namespace summbv::frontend {

/// Whether it is a scalar that is only ever loaded and stored whole, so that a register can hold it.
bool fitsRegister(const llvm::AllocaInst& local);

/// False only if no pointer to it can outlive the call.
bool mayEscape(const llvm::Value& address);

/// False only if no copy of its address is left in a variable or in memory. A callee may borrow it, or put
/// its result there.
bool mayBeKept(const llvm::Value& address);

/// True only if it is the address of a whole local, which nothing else uses before its lifetime ends.
bool isLastUse(const llvm::Use& use);

/// Null for a temporary, and without debug information.
const llvm::DILocalVariable* variableAt(const llvm::Value& address);

} // namespace summbv::frontend
