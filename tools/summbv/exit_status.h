#pragma once

#include <algorithm>
#include <array>

namespace summbv::tool {

enum class ExitStatus { Holds = 0, Refuted = 1, BadInput = 2, Unknown = 3 };

/// The status of two tests together.
inline ExitStatus combine(ExitStatus a, ExitStatus b) {
  constexpr std::array order{ExitStatus::BadInput, ExitStatus::Refuted, ExitStatus::Unknown,
                             ExitStatus::Holds};
  return std::ranges::find(order, a) < std::ranges::find(order, b) ? a : b;
}

} // namespace summbv::tool
