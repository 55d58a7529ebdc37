#include "report/data.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

namespace summbv::report {

void forEachPointer(const Datum& datum, const std::function<void(const Datum&)>& visit) {
  if (!datum.target.empty()) visit(datum);
  for (const Datum& part : datum.parts) forEachPointer(part, visit);
}

std::uint64_t unsignedValue(const Datum& scalar) {
  std::uint64_t value = 0;
  for (std::uint8_t byte : llvm::reverse(scalar.bytes)) value = value << 8 | byte;
  return value;
}

std::int64_t signedValue(const Datum& scalar) {
  return llvm::SignExtend64(unsignedValue(scalar), 8 * std::clamp<std::size_t>(scalar.bytes.size(), 1, 8));
}

std::size_t elementSize(const Buffer& buffer) {
  return buffer.elements.empty() ? 1 : std::max<std::size_t>(buffer.elements.front().bytes.size(), 1);
}

std::vector<std::uint8_t> bytesOf(std::span<const Datum> elements) {
  std::vector<std::uint8_t> bytes;
  for (const Datum& element : elements) llvm::append_range(bytes, element.bytes);
  return bytes;
}

bool isText(std::span<const Datum> elements) {
  auto isCharacter = [](const Datum& element) { return element.kind == Datum::Kind::Character; };
  auto fits = [&](const Datum& element) {
    return element.bytes.size() == 1 && (isCharacter(element) || element.kind == Datum::Kind::Unset);
  };
  return std::ranges::all_of(elements, fits) && std::ranges::any_of(elements, isCharacter);
}

std::string escapedByte(std::span<const std::uint8_t> bytes, std::size_t index) {
  std::uint8_t byte = bytes[index];
  switch (byte) {
  case '"': return "\\\"";
  case '\\': return "\\\\";
  case '\n': return "\\n";
  case '\r': return "\\r";
  case '\t': return "\\t";
  case '?': return index > 0 && bytes[index - 1] == '?' ? "\\?" : "?"; // Never a trigraph.
  default: break;
  }
  if (llvm::isPrint(byte)) return {static_cast<char>(byte)};

  // A digit that follows would join the escape, unless that is a full three octal digits.
  char next = index + 1 < bytes.size() ? bytes[index + 1] : 0;
  if (byte == 0 && !llvm::isDigit(next)) return "\\0";
  if (!llvm::isHexDigit(next)) return "\\x" + llvm::toHex(byte, /*LowerCase=*/true);
  return {'\\', llvm::hexdigit(byte >> 6), llvm::hexdigit(byte >> 3 & 7), llvm::hexdigit(byte & 7)};
}

std::string stringLiteral(std::span<const std::uint8_t> bytes) {
  std::string text = "\"";
  for (std::size_t i = 0; i < bytes.size(); ++i) text += escapedByte(bytes, i);
  return text + '"';
}

std::string textLiteral(std::vector<std::uint8_t> bytes) {
  std::size_t end = bytes.size();
  while (end > 0 && bytes[end - 1] == 0) --end;
  if (end < bytes.size()) bytes.resize(bytes.size() - end > mostTrailingNuls ? end : bytes.size() - 1);
  return stringLiteral(bytes);
}

std::string initialiser(const Datum& datum, const std::function<std::string(const Datum&)>& spellScalar) {
  if (datum.kind != Datum::Kind::Array && datum.kind != Datum::Kind::Structure) return spellScalar(datum);
  std::vector<std::string> parts;
  for (const Datum& part : datum.parts) {
    bool designated = datum.kind == Datum::Kind::Structure && !part.name.empty();
    parts.push_back((designated ? "." + part.name + " = " : "") + initialiser(part, spellScalar));
  }
  return "{" + llvm::join(parts, ", ") + "}";
}

std::string typePrefix(const std::string& type) {
  return type.find_first_of("([") == std::string::npos ? type : "__typeof__(" + type + ")";
}

std::string plus(std::int64_t offset) {
  if (offset == 0) return "";
  return offset > 0 ? " + " + std::to_string(offset) : " - " + std::to_string(offset).substr(1);
}

} // namespace summbv::report
