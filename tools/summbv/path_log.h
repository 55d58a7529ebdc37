#pragma once

#include <filesystem>
#include <mutex>
#include <vector>

namespace summbv::tool {

/// The paths that a job's compiler has read or looked for, from any thread.
class PathLog {
public:
  void add(const std::filesystem::path& path) {
    const std::lock_guard lock(mutex_);
    paths_.push_back(path);
  }
  std::vector<std::filesystem::path> paths() const {
    const std::lock_guard lock(mutex_);
    return paths_;
  }

private:
  mutable std::mutex mutex_;
  std::vector<std::filesystem::path> paths_;
};

} // namespace summbv::tool
