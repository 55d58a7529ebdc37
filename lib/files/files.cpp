#include <summbv/files.h>

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>

namespace summbv {
namespace {

std::string inUtf8(std::string text, const std::filesystem::path& file) {
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(byteOrderMark)) text.erase(0, byteOrderMark.size());
  const llvm::ArrayRef bytes(text.data(), text.size());
  if (!llvm::hasUTF16ByteOrderMark(bytes)) return text;
  std::string converted;
  if (!llvm::convertUTF16ToUTF8String(bytes, converted)) throw Error("malformed UTF-16", {file.string(), 1});
  return converted;
}

} // namespace

std::string readBytes(const std::filesystem::path& file, std::uint64_t largest) {
  const auto require = [&](auto result) {
    if (!result) throw Error("cannot read the file: " + llvm::toString(result.takeError()), {file.string()});
    return *result;
  };
  const auto checkSize = [&](std::uint64_t size) {
    if (size > largest)
      throw Error("the file is larger than the limit of " + std::to_string(largest >> 20) + " MiB",
                  {file.string()});
  };
  llvm::sys::fs::file_t handle = require(llvm::sys::fs::openNativeFileForRead(file.native()));
  const auto close = llvm::make_scope_exit([&] { std::ignore = llvm::sys::fs::closeFile(handle); });

  // A pipe has no size, and may have no end.
  std::string bytes;
  if (llvm::sys::fs::file_status status; !llvm::sys::fs::status(handle, status)) {
    checkSize(status.getSize());
    bytes.reserve(status.getSize());
  }
  std::array<char, 1 << 14> chunk;
  while (const std::size_t size = require(llvm::sys::fs::readNativeFile(handle, chunk))) {
    checkSize(bytes.size() + size);
    bytes.append(chunk.data(), size);
  }
  return bytes;
}

std::string readText(const std::filesystem::path& file, std::uint64_t largest) {
  std::string text = inUtf8(readBytes(file, largest), file);
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1))
    if (text[at + 1] != '\n') text[at] = '\n';
  return text;
}

} // namespace summbv
