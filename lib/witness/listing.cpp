#include "witness/listing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/SHA1.h>
#include <llvm/Support/SHA256.h>

namespace summbv::witness {

std::string readFile(const std::filesystem::path& file) {
  const auto buffer = llvm::MemoryBuffer::getFile(file.string());
  if (!buffer) throw Error("cannot read the file: " + buffer.getError().message(), {file.string()});
  return (*buffer)->getBuffer().str();
}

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
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find_first_of("\r\n", begin), text.size());
    llvm::StringRef line = llvm::StringRef(text).slice(begin, end).ltrim();
    if (line.consume_front("#")) {
      line = line.ltrim();
      line.consume_front("line");
      line = line.ltrim();
      if (!line.empty() && llvm::isDigit(line.front())) text.replace(begin, end - begin, end - begin, ' ');
    }
    begin = end + 1;
  }
  return text;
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
