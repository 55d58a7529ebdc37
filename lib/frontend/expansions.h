// Intrinsics on scalars, in terms of the primitive operations and without branches.
#pragma once

#include "frontend/builder.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/IR/Intrinsics.h>

namespace summbv::frontend {

/// One lane of an intrinsic whose lanes are independent. Nothing for any other intrinsic.
std::optional<Operand> expandIntegerIntrinsic(Builder& builder, llvm::Intrinsic::ID id,
                                              llvm::ArrayRef<Operand> arguments, unsigned resultWidth);
std::optional<Operand> expandFloatIntrinsic(Builder& builder, llvm::Intrinsic::ID id,
                                            llvm::ArrayRef<Operand> arguments, unsigned resultWidth);

struct Overflowing {
  Operand value = 0;
  Operand overflows = 0;
};

/// `opcode` is `Add`, `Sub` or `Mul`.
Overflowing expandOverflowing(Builder& builder, Opcode opcode, bool isSigned, Operand a, Operand b);

Operand negateFloat(Builder& builder, Operand value);

} // namespace summbv::frontend
