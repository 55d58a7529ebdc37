#include "report/terminal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <array>

namespace summbv {

std::string printable(std::string_view text) {
  std::string result;
  const llvm::UTF8* end = llvm::StringRef(text).bytes_end();
  for (const llvm::UTF8* at = llvm::StringRef(text).bytes_begin(); at != end;) {
    const llvm::UTF8* next = at;
    llvm::UTF32 character = 0;
    if (llvm::convertUTF8Sequence(&next, end, &character, llvm::strictConversion) == llvm::conversionOK &&
        llvm::sys::unicode::isPrintable(static_cast<int>(character))) {
      result.append(at, next);
      at = next;
    } else {
      result += "\\x" + llvm::toHex(*at++, /*LowerCase=*/true);
    }
  }
  return result;
}

namespace report {

std::string paint(std::string_view text, Colour colour, TextStyle style) {
  static constexpr std::array codes{"\033[1m", "\033[1;31m", "\033[1;32m", "\033[1;33m", "\033[1;36m"};
  if (!style.colour) return printable(text);
  return codes.at(static_cast<std::size_t>(colour)) + printable(text) + "\033[0m";
}

std::string indent(std::string_view text, std::string_view prefix) {
  std::string result;
  for (llvm::StringRef line : llvm::split(llvm::StringRef(text).rtrim('\n'), '\n'))
    result.append(prefix).append(line).push_back('\n');
  return result;
}

std::string place(const SourceLocation& where) {
  std::string text = printable(where.file);
  if (where.line == 0) return text;
  text += ":" + std::to_string(where.line);
  return where.column == 0 ? text : text + ":" + std::to_string(where.column);
}

} // namespace report
} // namespace summbv
