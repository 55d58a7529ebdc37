// Each command takes the words that follow its name, and throws Error on bad input, or a Question.
#pragma once

#include "exit_status.h"

#include <span>
#include <string>

namespace summbv::tool {

ExitStatus runValidate(std::span<const std::string> words);
ExitStatus runCheck(std::span<const std::string> words);
ExitStatus runProve(std::span<const std::string> words);
/// It reports bad input itself, and its statuses are those of `WitnessStatus`.
ExitStatus runWitness(std::span<const std::string> words);
ExitStatus runSuite(std::span<const std::string> words);

} // namespace summbv::tool
