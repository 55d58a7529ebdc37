// The names in a C file, as far as its tokens tell. A reproducer is written before any compiler has run, so
// this is how it learns what to supply. A wrong guess can only make the native build fail.
#pragma once

#include <summbv/job.h>

#include <set>

namespace summbv::report {

struct SourceNames {
  std::set<std::string> mentioned;
  /// Typedefs, enumerators and functions with a body.
  std::set<std::string> defined;

  bool lacks(const std::string& name) const { return mentioned.contains(name) && !defined.contains(name); }
};

/// Takes in the headers that lie beside the file or in the folders that `options` give it.
SourceNames namesIn(const std::filesystem::path& file, const CompileOptions& options);

} // namespace summbv::report
