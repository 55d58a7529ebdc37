// Compiles a job's files, finds the two functions in them, and links a program for each side.
#pragma once

#include "frontend/frontend.h"

#include <summbv/validate.h>

namespace summbv::validation {

class Sources {
public:
  struct File {
    std::filesystem::path path;
    frontend::UnitRef unit;
  };
  /// A function under test.
  struct Entry {
    File file;
    std::string name;
  };

  explicit Sources(const Validation& job);

  const Entry& function() const { return function_; }
  const Entry& summary() const { return summary_; }
  DataModel dataModel() const { return settings_.dataModel; }

  /// Null if there are none.
  frontend::UnitRef compileExpressions(const std::vector<frontend::Expression>& expressions) const;
  std::shared_ptr<program::Program> linkFunction(const frontend::UnitRef& expressions) const;
  std::shared_ptr<program::Program> linkSummary(const frontend::UnitRef& expressions) const;
  /// Only the files of one side: its own, and the libraries that do not hold the other function.
  std::shared_ptr<program::Program> linkOwnFiles(const Entry& side) const;

private:
  File compile(const std::filesystem::path& path);
  Entry findFunction(const Validation& job);
  Entry findSummary(const Validation& job);
  std::shared_ptr<program::Program> link(const Entry& entry, std::vector<frontend::LinkedUnit> others) const;

  frontend::Settings settings_;
  std::vector<File> compiled_;
  std::vector<File> libraries_;
  frontend::UnitRef libc_;
  Entry function_;
  Entry summary_;
};

} // namespace summbv::validation
