// What `summbv prove` was asked to do.
#pragma once

#include "command_line.h"
#include "shared_options.h"

#include <summbv/prove.h>

namespace summbv::tool {

struct ProveRequest {
  CommonRequest common;
  /// It has no property and no compile options yet. With folders it has no files.
  Prove job;
  /// Each `.c` file below these is a program of its own.
  std::vector<std::filesystem::path> folders;
  std::vector<std::filesystem::path> propertyFiles;

  std::optional<std::filesystem::path> clausesFile;
  std::optional<std::filesystem::path> emitTest;
  std::optional<std::filesystem::path> witnessFile;

  /// From `--property`, or else the task's for reachability. Throws Error if there is neither.
  Property property() const;
  /// In the results folder: `result.log` for folders, and else `NAME.prove_result.json` if there is such a
  /// folder.
  std::optional<std::filesystem::path> resultFile() const;
};

OptionTable proveOptions(ProveRequest& request);

/// Reads the words after the command, and the config file that they name.
ProveRequest parseProveRequest(std::span<const std::string> words);

std::string proveHelp();

/// Throws Error unless every file of the request can be written without harm to an input.
void checkOutputs(const ProveRequest& request, std::vector<std::filesystem::path> sources);

} // namespace summbv::tool
