// Clang's own headers, such as stddef.h, which summbv carries so that it needs no Clang installation.
#pragma once

#include <string_view>
#include <vector>

namespace summbv::frontend {

struct ResourceHeader {
  std::string_view name;
  /// A NUL follows it.
  std::string_view text;
};

std::vector<ResourceHeader> resourceHeaders();

} // namespace summbv::frontend
