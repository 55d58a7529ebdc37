// The C that summbv carries inside itself.
#pragma once

#include <summbv/job.h>

#include <optional>
#include <string_view>

namespace summbv::runtime {

/// summbv's libc, as bitcode.
std::string_view libcBitcode(DataModel model);

/// The C source of the exact summary that ships for a libc function. It defines a function of that name.
std::optional<std::string_view> shippedSummary(std::string_view function);

} // namespace summbv::runtime
