#include "inputs/spelling.h"

#include "term/fold.h"

#include <llvm/ADT/StringExtras.h>

#include <charconv>

namespace summbv::inputs {

std::string spellInteger(const llvm::APInt& value, bool isSigned) {
  return llvm::toString(value, 10, isSigned);
}

std::string spellCharacter(std::uint8_t byte) {
  constexpr std::string_view special{"\0\t\n\r\\'", 6};
  if (const std::size_t index = special.find(static_cast<char>(byte)); index != std::string_view::npos)
    return std::string("'\\") + "0tnr\\'"[index] + "'";
  if (llvm::isPrint(static_cast<char>(byte))) return {'\'', static_cast<char>(byte), '\''};
  return "'\\x" + llvm::utohexstr(byte, true, 2) + "'";
}

std::string spellFloat(const llvm::APInt& bits) {
  const unsigned width = bits.getBitWidth();
  const llvm::APFloat number(floatFormat(width), bits);
  const std::string sign = number.isNegative() ? "-" : "";
  if (!number.isFinite()) return sign + (number.isNaN() ? "NAN" : "INFINITY");
  std::array<char, 64> text{};
  if (width == 32)
    std::to_chars(text.begin(), text.end(), number.convertToFloat());
  else if (width <= 64)
    std::to_chars(text.begin(), text.end(), number.convertToDouble());
  else
    number.convertToHexString(text.data(), 0, false, llvm::APFloat::rmNearestTiesToEven);
  std::string spelled = text.data();
  if (spelled.find_first_of(".ep") == std::string::npos) spelled += ".0";
  return spelled + (width == 32 ? "f" : width == 80 ? "L" : "");
}

} // namespace summbv::inputs
