// Floats are told apart by their width alone.
#pragma once

#include <llvm/ADT/APFloat.h>

namespace summbv {

/// The format that a width stands for: 16, 32, 64, 80 or 128.
inline const llvm::fltSemantics& floatFormat(unsigned width) {
  switch (width) {
  case 16: return llvm::APFloat::IEEEhalf();
  case 32: return llvm::APFloat::IEEEsingle();
  case 64: return llvm::APFloat::IEEEdouble();
  case 80: return llvm::APFloat::x87DoubleExtended();
  default: return llvm::APFloat::IEEEquad();
  }
}

} // namespace summbv
