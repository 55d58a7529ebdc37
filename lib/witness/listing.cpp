#include "witness/listing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SHA1.h>
#include <llvm/Support/SHA256.h>

namespace summbv::witness {
namespace {

llvm::StringRef lineAt(llvm::StringRef text, const Lines& lines, unsigned number) {
  return text.slice(lines.startOf(number), lines.startOf(number + 1)).rtrim("\r\n");
}

/// The operands of `#line 7 "a.c"` or `# 7 "a.c"`. Empty for any other line.
llvm::StringRef markerIn(llvm::StringRef line) {
  line = line.ltrim();
  if (!line.consume_front("#")) return {};
  line = line.ltrim();
  line.consume_front("line");
  line = line.ltrim();
  return !line.empty() && llvm::isDigit(line.front()) ? line : llvm::StringRef();
}

} // namespace

std::string_view baseName(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

std::string sha256Of(std::string_view text) {
  return llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(text)), /*LowerCase=*/true);
}

bool hasHash(std::string_view text, std::string_view hash) {
  constexpr std::size_t sha1Digits = 40;
  return llvm::StringRef(hash).equals_insensitive(
      hash.size() == sha1Digits ? llvm::toHex(llvm::SHA1::hash(llvm::arrayRefFromStringRef(text)))
                                : sha256Of(text));
}

std::string withoutLineMarkers(std::string text) {
  const Lines lines(text);
  for (unsigned number = 1; number <= lines.count(); ++number) {
    const llvm::StringRef line = lineAt(text, lines, number);
    if (!markerIn(line).empty()) text.replace(lines.startOf(number), line.size(), line.size(), ' ');
  }
  return text;
}

unsigned physicalLine(std::string_view text, std::string name, const SourceLocation& where) {
  const Lines lines(text);
  unsigned presumed = 1;
  for (unsigned number = 1; number <= lines.count(); ++number) {
    const llvm::StringRef line = lineAt(text, lines, number);
    if (llvm::StringRef marker = markerIn(line); !marker.consumeInteger(10, presumed)) {
      if (marker.contains('"')) name = marker.split('"').second.split('"').first;
      continue;
    }
    // A preprocessor may spread one line over several, each with its tokens in their old columns.
    if (presumed++ == where.line && name == where.file && where.column <= line.size()) return number;
  }
  return 0;
}

Lines::Lines(std::string_view text) : size_(text.size()) {
  for (std::size_t at = 0; at < text.size(); ++at)
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n')))
      starts_.push_back(at + 1);
}

unsigned Lines::lineOf(unsigned offset) const {
  return std::ranges::upper_bound(starts_, offset) - starts_.begin();
}

} // namespace summbv::witness
