// SV-COMP's task definitions, in the formats 1.0 and 2.0.
#include <summbv/property.h>

#include <summbv/files.h>

#include <yaml-cpp/yaml.h>

namespace summbv {
namespace {

std::string expectedVerdictOf(const YAML::Node& property) {
  const YAML::Node verdict = property["expected_verdict"];
  if (!verdict || verdict.IsNull()) return "";
  bool holds = false;
  if (!YAML::convert<bool>::decode(verdict, holds))
    throw YAML::Exception(verdict.Mark(), "expected_verdict is neither true nor false");
  return holds ? "true" : property["subproperty"].as<std::string>("false");
}

Task taskOf(const YAML::Node& root, const std::filesystem::path& file) {
  if (!root.IsMap() || !root["input_files"]) throw Error("the task has no input_files", {file.string()});
  const auto resolved = [&](const YAML::Node& path) { return file.parent_path() / path.as<std::string>(); };
  Task task;
  const YAML::Node inputs = root["input_files"];
  if (inputs.IsScalar()) task.files.push_back(resolved(inputs));
  for (const YAML::Node& input : inputs) task.files.push_back(resolved(input));
  for (const YAML::Node& property : root["properties"]) {
    task.propertyFiles.push_back(resolved(property["property_file"]));
    task.expectedVerdicts.push_back(expectedVerdictOf(property));
  }

  const YAML::Node options = root["options"];
  if (!options) return task;
  if (const auto language = options["language"].as<std::string>("C"); language != "C")
    throw Error("the task's language is " + language + ", and not C", {file.string()});
  if (!options["data_model"]) return task;
  const auto model = options["data_model"].as<std::string>();
  if (model != "ILP32" && model != "LP64")
    throw Error("the data model '" + model + "' is neither ILP32 nor LP64", {file.string()});
  task.dataModel = model == "LP64" ? DataModel::LP64 : DataModel::ILP32;
  return task;
}

} // namespace

bool isTaskDefinition(const std::filesystem::path& file) {
  // A witness may be far larger than any task. What cannot be read may be one, and reading it says why.
  std::error_code unreadable;
  if (std::filesystem::file_size(file, unreadable) > largestConfig) return static_cast<bool>(unreadable);
  std::string text;
  try {
    text = readText(file, largestConfig);
    const YAML::Node root = YAML::Load(text);
    return root.IsMap() && (root["input_files"] || (root["format_version"] && root["properties"]));
  } catch (const YAML::Exception&) {
    return text.find("input_files") != std::string::npos;
  } catch (const Error&) {
    return true;
  }
}

Task readTask(const std::filesystem::path& file) {
  try {
    return taskOf(YAML::Load(readText(file, largestConfig)), file);
  } catch (const YAML::Exception& error) {
    throw Error("cannot read the task: " + error.msg,
                {file.string(), static_cast<unsigned>(error.mark.line + 1)});
  }
}

Property firstProperty(const Task& task) {
  std::optional<Error> refusal;
  for (const std::filesystem::path& file : task.propertyFiles) {
    try {
      return readProperty(file);
    } catch (const Error& error) {
      if (!std::filesystem::exists(file)) throw;
      if (!refusal) refusal = error;
    }
  }
  throw refusal.value_or(Error("the task has no property; give one with --property"));
}

} // namespace summbv
