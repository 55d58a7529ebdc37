// What `summbv witness` was asked to do.
#pragma once

#include "check_request.h"

#include <summbv/witness.h>

namespace summbv::tool {

struct WitnessRequest {
  /// The program, how it is started, and the options that `check` has too.
  CheckRequest check;
  std::filesystem::path witness;
  /// Empty if none is named.
  std::string errorFunction;
  bool trace = false;

  /// `NAME.witness_result.json` in the results folder, if one is given.
  std::optional<std::filesystem::path> resultFile() const;
};

OptionTable witnessOptions(WitnessRequest& request);

/// Reads the words after the command, and the config file that they name. Also checks the outputs.
WitnessRequest parseWitnessRequest(std::span<const std::string> words);

std::string witnessHelp();

/// Throws Error unless every file of the request can be written without harm to an input.
void checkOutputs(const WitnessRequest& request);

/// NITWIT's.
enum class WitnessStatus {
  Confirmed = 0,
  BadWitness = 2,
  BadArguments = 3,
  Unknown = 4,
  Sink = 241,
  EarlyEnd = 242,
  UndeclaredName = 244,
  ViolationOutside = 245,
  UnsupportedAssumption = 247,
  NoViolation = 250,
  OutOfMemory = 251,
};

WitnessStatus statusOf(WitnessReport::Cause cause);

} // namespace summbv::tool
