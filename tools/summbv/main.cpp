#include "commands.h"
#include "console.h"
#include "files/suggestion.h"
#include "job_file.h"
#include "suite_request.h"

#include <cstdlib>

namespace summbv::tool {
namespace {

struct Command {
  std::string_view name;
  ExitStatus (*run)(std::span<const std::string> words);
  std::string (*help)();
  std::string_view question;
};

/// The first is the one that runs when neither the command line nor its config file names one.
constexpr std::array commands{
    Command{"validate", runValidate, validateHelp, "Is this summary or rewrite right? (the default)"},
    Command{"check", runCheck, checkHelp, "Can this program fail, for these bounded inputs?"},
    Command{"prove", runProve, proveHelp, "Can it fail for any input, however long it runs?"},
    Command{"witness", runWitness, witnessHelp, "Does this witness lead to the violation?"},
    Command{"suite", runSuite, suiteHelp, "All of the above, for a folder of jobs"},
};

/// The manual page and the shell completion learn the commands from this.
std::string describeCommands() {
  constexpr std::size_t questionColumn = 12;
  std::string text = "\nCommands, each with a --help of its own:\n";
  for (const Command& command : commands) {
    std::string name = "  " + std::string(command.name);
    name.resize(questionColumn, ' ');
    text.append(name).append(command.question).append("\n");
  }
  return text;
}

ExitStatus runCommand(const Command& command, std::span<const std::string> words) try {
  return command.run(words);
} catch (const Question question) {
  print(stdout, question == Question::Help ? command.help() : "summbv " SUMMBV_VERSION "\n");
  return ExitStatus::Holds;
}

ExitStatus dispatch(std::span<const std::string> words) {
  if (words.empty() || words.front().starts_with('-')) {
    const auto* named = std::ranges::find(commands, commandOfConfig(words), &Command::name);
    const ExitStatus status = runCommand(named != commands.end() ? *named : commands.front(), words);
    if (words.size() == 1 && (words.front() == "-h" || words.front().ends_with("-help")))
      print(stdout, describeCommands());
    return status;
  }
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    if (command.name == words.front()) return runCommand(command, words.subspan(1));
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
