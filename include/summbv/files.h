// How summbv reads its input files, and how large they may be.
#pragma once

#include <summbv/job.h>

#include <span>

namespace summbv {

/// Config files, argument specifications, tasks and properties.
constexpr std::uint64_t largestConfig = std::uint64_t{1} << 20;
/// C, headers, bitcode and compilation databases.
constexpr std::uint64_t largestSource = std::uint64_t{256} << 20;
constexpr std::uint64_t largestWitness = std::uint64_t{1} << 30;

/// Throws Error if the file cannot be read, or has more than `largest` bytes.
SUMMBV_API std::string readBytes(const std::filesystem::path& file, std::uint64_t largest);
/// The same without a byte-order mark, and with an LF for a lone CR. UTF-16 with its mark becomes UTF-8.
SUMMBV_API std::string readText(const std::filesystem::path& file, std::uint64_t largest);

/// Gives each of `files` the flags of its first entry in a `compile_commands.json`, and sets the data model
/// if it is unset. A file with no entry, such as a driver, gets those of the first file that has one. Throws
/// Error if none has, or if a flag changes C's meaning in a way that summbv cannot follow.
SUMMBV_API void useCompileCommands(const std::filesystem::path& database,
                                   std::span<const std::filesystem::path> files, CompileOptions& options);

} // namespace summbv
