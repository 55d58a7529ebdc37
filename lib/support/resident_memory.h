#pragma once

#include <cstdint>
#include <fstream>
#include <string>
#include <unistd.h>

namespace summbv {

/// 0 if there is no such process.
inline std::uint64_t residentBytes(const std::string& process = "self") {
  std::uint64_t total = 0;
  std::uint64_t resident = 0;
  std::ifstream("/proc/" + process + "/statm") >> total >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

} // namespace summbv
