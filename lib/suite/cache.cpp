#include "suite/cache.h"

#include "suite/digest.h"

#include <llvm/Support/JSON.h>

#include <fstream>
#include <random>

namespace summbv::suite {

namespace fs = std::filesystem;

Cache::Cache(fs::path folder, fs::path program) : folder_(std::move(folder)), program_(std::move(program)) {
  if (folder_.empty()) return;
  std::error_code error;
  if (fs::create_directories(folder_, error)) std::ofstream(folder_ / ".gitignore") << "*\n";
  if (error) throw Error("cannot make the cache: " + error.message(), {folder_.string()});
  programTime_ = fs::last_write_time(program_, error);
  programDigest_ = files_.note(program_);
}

fs::path Cache::fileOf(const SuiteJob& job) const {
  return folder_ / (digestOf({job.name, digestOf(job.arguments)}) + ".json");
}

Cache::Entry Cache::find(const SuiteJob& job) {
  if (folder_.empty()) return {};
  for (const fs::path& input : job.inputs) files_.note(input);
  std::error_code missing;
  if (!fs::is_regular_file(fileOf(job), missing)) return {};
  try {
    SuiteReport kept = readSuiteReport(fileOf(job));
    const bool isCurrent =
        kept.plan == programDigest_ && !kept.records.empty() &&
        llvm::all_of(job.inputs, [&](const fs::path& input) { return kept.files.contains(input); }) &&
        llvm::all_of(kept.files, [&](const auto& file) { return files_.note(file.first) == file.second; });
    return {std::move(kept), isCurrent};
  } catch (const Error&) {
    // A damaged entry costs one more run.
    return {};
  }
}

void Cache::keep(const SuiteJob& job, SuiteReport result) {
  std::error_code error;
  if (folder_.empty() || result.files.empty() || fs::last_write_time(program_, error) != programTime_) return;
  FileLog now;
  for (const fs::path& input : job.inputs) {
    // There is no telling which version the job has seen.
    if (now.note(input) != files_.note(input)) return;
    result.files.emplace(input, now.note(input));
  }
  // JSON would change such a path into another.
  if (!llvm::all_of(result.files, [](const auto& file) { return llvm::json::isUTF8(file.first); })) return;
  result.plan = programDigest_;

  // Shards may share the folder, so an entry appears whole or not at all. Losing one costs only time.
  const fs::path temporary = fileOf(job).concat("." + std::to_string(std::random_device()()));
  if (std::ofstream(temporary) << toJson(result) << std::flush) fs::rename(temporary, fileOf(job), error);
  fs::remove(temporary, error);
}

} // namespace summbv::suite
