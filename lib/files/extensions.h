// What a file's name says of its format.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <filesystem>

namespace summbv {

/// In either case.
inline bool isYaml(const std::filesystem::path& file) {
  const std::string extension = llvm::StringRef(file.extension().native()).lower();
  return extension == ".yaml" || extension == ".yml";
}

/// As text too.
inline bool isBitcode(const std::filesystem::path& file) {
  return file.extension() == ".ll" || file.extension() == ".bc";
}

} // namespace summbv
