#include "workspace.h"

namespace trust {

void Workspace::clang(const std::string& arguments) const {
  run("'" SUMMBV_CLANG "' -w -I '" SUMMBV_TRUST_C "' " + arguments);
}

std::string Workspace::run(const std::string& command) const {
  const int status = std::system(("cd '" + path().string() + "' && " + command + " >output 2>&1").c_str());
  std::string output = readFile(path("output"));
  if (status != 0) throw std::runtime_error(command + " failed:\n" + output);
  return output;
}

} // namespace trust
