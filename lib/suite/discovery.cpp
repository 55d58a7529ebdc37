#include <summbv/suite.h>

#include "files/extensions.h"

#include <llvm/ADT/StringRef.h>

namespace summbv {
namespace {

namespace fs = std::filesystem;

bool isJobFile(const fs::path& file) {
  const std::string name = "." + llvm::StringRef(file.filename().native()).lower();
  if (name.ends_with(".config.txt") || name == ".config.yaml") return true;
  return isYaml(file) && isTaskDefinition(file);
}

void findJobFilesIn(const fs::path& folder, std::vector<fs::path>& files) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator next(folder, error), end; !error && next != end; next.increment(error))
    entries.push_back(*next);
  if (error) throw Error("cannot read the folder: " + error.message(), {folder.string()});
  std::ranges::sort(entries);
  for (const fs::directory_entry& entry : entries) {
    if (entry.path().filename().native().starts_with('.')) continue;
    if (entry.is_directory(error)) {
      if (!entry.is_symlink(error)) findJobFilesIn(entry, files);
      // A broken link is a job too, so that it is reported. A pipe would never end.
    } else if (!entry.is_other(error) && isJobFile(entry)) {
      files.push_back(entry);
    }
  }
}

} // namespace

std::vector<fs::path> findJobFiles(std::span<const fs::path> paths) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw Error("cannot read " + path.string() + ": " + error.message());
    if (fs::is_directory(status))
      findJobFilesIn(path, files);
    else
      files.push_back(path);
  }
  // A link to a config file is another job, as its paths start at the link.
  std::set<fs::path> seen;
  std::vector<fs::path> distinct;
  for (const fs::path& file : files) {
    if (!seen.insert(fs::canonical(fs::absolute(file).parent_path()) / file.filename()).second) continue;
    // After a link, `..` is not the folder that the path spells.
    const bool climbs = std::ranges::count(file, "..") > 0;
    distinct.push_back(climbs ? file : file.lexically_normal());
  }
  return distinct;
}

} // namespace summbv
