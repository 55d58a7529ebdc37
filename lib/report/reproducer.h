// One C file that reproduces a call, and the commands that build it.
#pragma once

#include "report/native.h"
#include "report/source_names.h"

#include <summbv/validate.h>

namespace summbv::report {

class Reproducer {
public:
  Reproducer(const Validation& job, const Report& report);

  /// With no outcome, the call is expected to fault.
  std::string source(const Input& input, const Outcome* expected) const;
  std::vector<Command> buildCommands(std::string_view compiler) const;

private:
  Command compilerCommand(std::string_view compiler) const;
  std::string heading(const Input& input, const Outcome* expected) const;
  std::string librarySections() const;
  bool needs(const std::filesystem::path& library) const;

  const Validation& job_;
  const Report& report_;
  bool hasSource_;
  /// In the function's file, if that is source.
  SourceNames names_;
  /// Each is compiled on its own, through a section of the reproducer that supplies the names it lacks.
  std::vector<std::filesystem::path> sourceLibraries_;
  std::vector<std::filesystem::path> bitcode_;
};

} // namespace summbv::report
