// Numbers in messages.
#pragma once

#include <cstdint>
#include <string>

namespace summbv {

/// `1 byte`, `2 bytes`.
inline std::string countOf(std::uint64_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

} // namespace summbv
