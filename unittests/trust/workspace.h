// A folder for generated files, and native programs built in it.
#pragma once

#include <filesystem>
#include <string>

namespace trust {

std::string readFile(const std::filesystem::path& file);

/// Removes its folder when it goes.
class Workspace {
public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  std::filesystem::path path(const std::string& name) const { return folder_ / name; }
  std::filesystem::path write(const std::string& name, const std::string& text) const;
  /// Runs Clang in the folder, with the tests' own C on the include path. Throws if it fails.
  void clang(const std::string& arguments) const;
  /// Returns what the shell command prints. Throws if it fails.
  std::string run(const std::string& command) const;

private:
  std::filesystem::path folder_;
};

} // namespace trust
