#pragma once

#include "trust/workspace.h"

#include <summbv/check.h>

#include <algorithm>

namespace summbv::test {

/// A job on one file with this text.
struct Program {
  explicit Program(const std::string& text) { job.files = {folder.write("program.c", text)}; }

  trust::Workspace folder;
  Check job;
};

inline bool hasNote(const CheckReport& report, std::string_view part) {
  return std::ranges::any_of(report.notes,
                             [&](const std::string& note) { return note.find(part) != note.npos; });
}

} // namespace summbv::test
