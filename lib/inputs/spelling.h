// Scalars as a person would type them in C.
#pragma once

#include <llvm/ADT/APInt.h>

#include <string>

namespace summbv::inputs {

std::string spellInteger(const llvm::APInt& value, bool isSigned);
std::string spellCharacter(std::uint8_t byte);
/// The shortest text that reads back as the same number.
std::string spellFloat(const llvm::APInt& bits);

} // namespace summbv::inputs
