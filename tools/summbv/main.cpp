#include "commands.h"
#include "console.h"
#include "options.h"

#include <cstdlib>

namespace summbv::tool {
namespace {

struct Command {
  std::string_view name;
  ExitStatus (*run)(std::span<const std::string> words);
};

/// The first is the one that runs when none is named.
constexpr std::array commands{Command{"validate", runValidate}, Command{"check", runCheck},
                              Command{"witness", runWitness}};

ExitStatus dispatch(std::span<const std::string> words) {
  if (words.empty() || words.front().starts_with('-')) return commands.front().run(words);
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == words.front()) return command.run(words.subspan(1));
    names.push_back(command.name);
  }
  std::string hint = suggestion(words.front(), names);
  throw Error("unknown command '" + words.front() + "'" + (hint.empty() ? " (see summbv --help)" : hint));
}

ExitStatus run(std::span<char*> arguments) {
  try {
    ExitStatus status = dispatch(std::vector<std::string>(arguments.begin(), arguments.end()));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("cannot write to standard output");
    return status;
  } catch (const Error& error) {
    print(stderr, toText(error, styleOf(stderr)));
    return ExitStatus::BadInput;
  } catch (const std::exception& error) {
    reportInternalError(error);
    return ExitStatus::Unknown;
  }
}

} // namespace
} // namespace summbv::tool

int main(int argc, char** argv) {
  // No static destructors: they only cost time, and a solver call that overran may still be using them.
  std::_Exit(static_cast<int>(summbv::tool::run({argv + std::min(argc, 1), argv + argc})));
}
