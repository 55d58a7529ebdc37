#pragma once

#include <filesystem>
#include <vector>

namespace summbv::tool {

/// Whether two paths lead to one file, which need not exist yet.
bool sameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// Throws Error if an output cannot be written, or would replace an input or another output. Leaves no trace.
void checkWritable(const std::vector<std::filesystem::path>& outputs,
                   const std::vector<std::filesystem::path>& inputs);

/// Makes the folders that the file needs. If it throws Error, the file is as it was.
void writeWhole(const std::filesystem::path& file, std::string_view contents);

} // namespace summbv::tool
