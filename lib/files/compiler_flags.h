// A compiler's command line -> the flags that decide what its source means.
#pragma once

#include <summbv/job.h>

namespace summbv {

struct Compilation {
  std::vector<CompilerFlag> flags;
  DataModel dataModel = DataModel::LP64;
};

/// The command ran in `directory`. `given` has the options that win over it, and hears of each file that is
/// looked for. Throws Error if C has a meaning there that summbv cannot follow.
Compilation readCompilation(const std::vector<std::string>& words, const std::filesystem::path& directory,
                            const CompileOptions& given, const SourceLocation& where);

} // namespace summbv
