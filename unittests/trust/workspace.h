// A folder for generated files, and native programs built in it.
#pragma once

#include "tool/scratch.h"

namespace trust {

using summbv::test::readFile;

class Workspace : public summbv::test::TemporaryFolder {
public:
  /// Runs Clang in the folder, with the tests' own C on the include path. Throws if it fails.
  void clang(const std::string& arguments) const;
  /// Returns what the shell command prints. Throws if it fails.
  std::string run(const std::string& command) const;
};

} // namespace trust
