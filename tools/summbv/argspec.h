// SummBoundVerify's `argspec.yaml`: the bounds of each argument, under its name.
#pragma once

#include <summbv/inputs.h>

namespace summbv::tool {

/// Throws Error, with a line, on a key that is unknown or not supported.
std::vector<ArgumentBounds> readArgspec(const std::filesystem::path& path);

} // namespace summbv::tool
