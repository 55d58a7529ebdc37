#pragma once

#include "trust/workspace.h"

#include <summbv/prove.h>

namespace summbv::test {

/// A job on one file with this text.
struct Claim {
  explicit Claim(const std::string& text, ProveEngine engine = ProveEngine::Portfolio)
      : job{.files = {folder.write("program.c", text)},
            .engine = engine,
            .limits = {.timeout = std::chrono::seconds(100), .jobs = 1}} {}

  trust::Workspace folder;
  Prove job;
};

} // namespace summbv::test
