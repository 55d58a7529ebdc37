#pragma once

#include <span>
#include <string>

namespace summbv {

/// For a mistyped word: `; did you mean 'x'?`, or nothing if no candidate is near.
std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);

} // namespace summbv
