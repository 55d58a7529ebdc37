#include "suite/digest.h"

#include <summbv/suite.h>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/xxhash.h>

#include <random>

namespace summbv {

std::string suite::digestOf(std::string_view bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return llvm::utohexstr(hash.high64, /*LowerCase=*/true, 16) +
         llvm::utohexstr(hash.low64, /*LowerCase=*/true, 16);
}

std::string suite::digestOf(const std::vector<std::string>& words) {
  return digestOf(llvm::join(words, llvm::StringRef("\0", 1)));
}

namespace {

/// By contents and not by time, so that a new checkout keeps its results, and a quick edit does not.
std::string stateOf(const std::filesystem::path& path) {
  std::error_code missing;
  const std::filesystem::file_status status = std::filesystem::status(path, missing);
  if (missing) return "missing";
  if (std::filesystem::is_directory(status)) return "folder";
  // A pipe cannot be read twice, and is never the same again.
  if (!std::filesystem::is_regular_file(status)) return "stream " + std::to_string(std::random_device()());
  const auto contents = llvm::MemoryBuffer::getFile(path.native(), false, /*RequiresNullTerminator=*/false);
  return contents ? suite::digestOf((*contents)->getBuffer()) : "unreadable";
}

} // namespace

std::string FileLog::note(const std::filesystem::path& path) {
  const std::lock_guard lock(mutex_);
  const auto [entry, isNew] = states_.try_emplace(path.native());
  if (isNew) entry->second = stateOf(path);
  return entry->second;
}

FileStates FileLog::states() const {
  const std::lock_guard lock(mutex_);
  return states_;
}

} // namespace summbv
