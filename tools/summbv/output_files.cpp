#include "output_files.h"

#include <summbv/job.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <random>

namespace summbv::tool {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& file, const std::error_code& error) {
  throw Error("cannot write " + file.string() + ": " + error.message());
}

/// With links followed, so that writing a file does not replace a link to it.
fs::path resolved(const fs::path& path) {
  std::error_code error;
  fs::path result = fs::weakly_canonical(fs::absolute(path), error);
  return error ? fs::absolute(path) : result;
}

/// A pipe or a device, such as /dev/stdout, is written in place.
bool isStream(const fs::path& file) {
  std::error_code missing;
  return fs::is_other(fs::status(file, missing));
}

fs::path temporaryIn(const fs::path& folder) {
  return folder / (".summbv-" + std::to_string(std::random_device()()) + ".tmp");
}

std::error_code store(const fs::path& file, const char* mode, std::string_view contents) {
  std::FILE* stream = std::fopen(file.c_str(), mode);
  if (!stream) return {errno, std::generic_category()};
  bool written = std::fwrite(contents.data(), 1, contents.size(), stream) == contents.size();
  if (std::fclose(stream) != 0 || !written) return {errno, std::generic_category()};
  return {};
}

/// Permissions do not tell what root or a read-only mount allows, so this tries it.
void probe(const fs::path& file) {
  std::error_code error;
  fs::file_status status = fs::status(file, error);
  if (!fs::status_known(status)) fail(file, error);
  if (fs::is_directory(status) || !file.has_filename())
    fail(file, std::make_error_code(std::errc::is_a_directory));

  fs::path folder = resolved(file).parent_path();
  while (!fs::exists(folder, error) && folder.has_relative_path()) folder = folder.parent_path();
  fs::path temporary = temporaryIn(folder);
  if (std::error_code refused = store(temporary, "wx", "")) fail(file, refused);
  fs::remove(temporary, error);
}

} // namespace

bool sameFile(const fs::path& a, const fs::path& b) {
  if (a.empty() || b.empty()) return false;
  std::error_code missing;
  return fs::equivalent(a, b, missing) || resolved(a) == resolved(b);
}

void checkWritable(const std::vector<fs::path>& outputs, const std::vector<fs::path>& inputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    if (isStream(*output)) continue;
    // There may be thousands of inputs, and only an output that exists can be one of them.
    std::error_code missing;
    const auto isInput = [&](const fs::path& input) { return fs::equivalent(*output, input, missing); };
    if (fs::exists(*output, missing) && std::ranges::any_of(inputs, isInput))
      throw Error("will not write " + output->string() + ": it is an input of this job");
    if (std::any_of(outputs.begin(), output, std::bind_front(sameFile, *output)))
      throw Error("two outputs would both go to " + output->string());
    probe(*output);
  }
}

void writeWhole(const fs::path& file, std::string_view contents) {
  if (isStream(file)) {
    if (std::error_code error = store(file, "w", contents)) fail(file, error);
    return;
  }
  fs::path target = resolved(file);
  fs::path temporary = temporaryIn(target.parent_path());
  std::error_code error;
  fs::create_directories(target.parent_path(), error);
  if (!error) error = store(temporary, "wx", contents);
  if (!error) fs::rename(temporary, target, error);
  if (!error) return;
  std::error_code ignored;
  fs::remove(temporary, ignored);
  fail(file, error);
}

} // namespace summbv::tool
