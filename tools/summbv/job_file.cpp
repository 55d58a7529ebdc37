#include "job_file.h"

#include "config_file.h"

namespace summbv::tool {

JobFileReader::JobFileReader()
    : tables_{{"validate", validateOptions(validate_)},
              {"check", checkOptions(check_)},
              {"prove", proveOptions(prove_)},
              {"witness", witnessOptions(witness_)}} {}

JobFileReader::Job JobFileReader::read(const std::filesystem::path& file) const {
  const OptionTable commandAlone{*findOption(tables_.at("validate"), "command")};
  const std::vector<Setting> named = readConfig(file, commandAlone, OtherKeys::Skip);
  applySettings(named);
  const std::string command = named.empty() ? "validate" : named.back().value();
  try {
    return {command, readConfig(file, tables_.at(command))};
  } catch (const Error& error) {
    if (!named.empty()) throw;
    throw Error(error.what() + adviceFor(file), error.where());
  }
}

std::string JobFileReader::adviceFor(const std::filesystem::path& file) const {
  for (const auto& [command, table] : tables_) {
    try {
      readConfig(file, table);
      return std::string("; if this is a job for ")
          .append(command)
          .append(", add the line 'command ")
          .append(command)
          .append("'");
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is not a job for this one either
    }
  }
  return "";
}

std::string commandOfConfig(std::span<const std::string> words) {
  std::string file;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word = words[i].substr(words[i].starts_with("--") ? 1 : 0);
    if (word == "-config" && i + 1 < words.size()) file = words[i + 1];
    if (word.starts_with("-config=")) file = word.substr(word.find('=') + 1);
  }
  // A pipe can be read only once.
  std::error_code missing;
  return std::filesystem::is_regular_file(file, missing) ? JobFileReader().read(file).command : "";
}

} // namespace summbv::tool
