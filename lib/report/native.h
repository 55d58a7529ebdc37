// What all reproducers share: how one is written, built and run.
#pragma once

#include "report/process.h"

#include <llvm/ADT/StringRef.h>

namespace summbv::report {

using Command = std::vector<std::string>;

/// The compiler that a reproducer is written for. Any other is taken to understand GCC's options.
inline constexpr std::string_view preferredCompiler = "clang-19";
/// The names that the commands use, in the folder where they run.
inline constexpr std::string_view sourceName = "replay.c";
inline constexpr std::string_view programName = "./replay";

/// Throws Error if the path holds both delimiters, as an `#include` has no escapes.
std::string includeLine(const std::filesystem::path& file);
/// Nothing in `text` can end the comment or continue it on the next line.
std::string comment(std::string_view text);
/// With quotes around each word that needs them.
std::string shellCommand(const Command& command);
/// How to build and run a reproducer, for a shell.
std::string instructions(const std::vector<Command>& commands);

std::string_view installedCompiler();
/// Compiles C as leniently as summbv does, with no sanitizer yet.
Command nativeCompiler(std::string_view compiler, DataModel model, const CompileOptions& options);
/// In a temporary folder. Throws Error if a command fails.
ProcessResult buildAndRun(const std::string& source, const std::vector<Command>& commands,
                          std::chrono::duration<double> timeout, const std::stop_token& stop);

/// The rest of the first line that has `mark`.
std::optional<std::string> after(llvm::StringRef text, llvm::StringRef mark);
std::optional<std::string> sanitizerFinding(llvm::StringRef errors);

} // namespace summbv::report
