#include "workspace.h"

#include <cstdlib>
#include <fstream>
#include <iterator>

namespace trust {

std::string readFile(const std::filesystem::path& file) {
  std::ifstream stream(file);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  return {std::istreambuf_iterator<char>(stream), {}};
}

Workspace::Workspace() {
  std::string pattern = std::filesystem::temp_directory_path() / "summbv-trust-XXXXXX";
  if (!mkdtemp(pattern.data())) throw std::runtime_error("cannot make " + pattern);
  folder_ = pattern;
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path Workspace::write(const std::string& name, const std::string& text) const {
  std::ofstream(path(name)) << text;
  return path(name);
}

void Workspace::clang(const std::string& arguments) const {
  run("'" SUMMBV_CLANG "' -w -I '" SUMMBV_TRUST_C "' " + arguments);
}

std::string Workspace::run(const std::string& command) const {
  const int status = std::system(("cd '" + folder_.string() + "' && " + command + " >output 2>&1").c_str());
  std::string output = readFile(path("output"));
  if (status != 0) throw std::runtime_error(command + " failed:\n" + output);
  return output;
}

} // namespace trust
