#pragma once

#include <string>
#include <vector>

namespace summbv::suite {

/// 32 hexadecimal digits.
std::string digestOf(std::string_view bytes);
std::string digestOf(const std::vector<std::string>& words);

} // namespace summbv::suite
