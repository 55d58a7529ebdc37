// SV-COMP's task definitions, in the formats 1.0 and 2.0.
#include <summbv/property.h>

#include "files/suggestion.h"
#include "files/yaml_file.h"

#include <llvm/ADT/STLExtras.h>

namespace summbv {
namespace {

/// The format allows other keys, but a slip in one of ours would change the question unseen.
void refuseSlips(YamlFile& file, const YAML::Node& map, std::initializer_list<std::string_view> keys) {
  for (const YamlFile::Entry& entry : file.entries(map)) {
    if (llvm::is_contained(keys, entry.name)) continue;
    if (llvm::is_contained({"data_model", "language", "property_file", "expected_verdict", "subproperty"},
                           entry.name))
      file.fail(entry.key, "'" + entry.name + "' does not belong here; is it indented as it should be?");
    if (entry.name == "<<") file.fail(entry.key, "merge keys are not supported; write the keys out");
    if (const std::string hint = suggestion(entry.name, keys); !hint.empty())
      file.fail(entry.key, "unknown key '" + entry.name + "'" + hint);
  }
}

std::string expectedVerdictOf(YamlFile& file, const YAML::Node& property) {
  const YAML::Node verdict = file.find(property, "expected_verdict");
  if (!verdict) return "";
  bool holds = false;
  if (!YAML::convert<bool>::decode(verdict, holds))
    file.fail(verdict, "expected_verdict is neither true nor false");
  if (holds) return "true";
  const YAML::Node violated = file.find(property, "subproperty");
  return violated ? file.text(violated) : "false";
}

void readOptions(YamlFile& file, const YAML::Node& options, Task& task) {
  refuseSlips(file, options, {"language", "data_model"});
  if (const YAML::Node language = file.find(options, "language"); language && file.text(language) != "C")
    file.fail(language, "the task's language is " + file.text(language) + ", and not C");
  if (options["data_model"]) task.dataModel = file.dataModel(file.get(options, "data_model"));
}

} // namespace

bool isTaskDefinition(const std::filesystem::path& file) {
  // A witness may be far larger than any task. What cannot be read may be one, and reading it says why.
  std::error_code unreadable;
  if (std::filesystem::file_size(file, unreadable) > largestConfig) return static_cast<bool>(unreadable);
  std::optional<std::string> text;
  try {
    text = readText(file, largestConfig);
    const YAML::Node root = YamlFile(file, *text).root();
    const bool namesProperty = text->find("property_file") != std::string::npos;
    return root.IsMap() &&
           (root["input_files"] || (root["properties"] && (root["format_version"] || namesProperty)));
  } catch (const Error&) {
    return !text || text->find("input_files") != std::string::npos;
  }
}

Task readTask(const std::filesystem::path& path) {
  YamlFile file(path);
  const YAML::Node& root = file.root();
  refuseSlips(file, root, {"input_files", "properties", "options", "required_files"});
  const auto resolved = [&](const YAML::Node& name) { return path.parent_path() / file.text(name); };

  Task task;
  for (const YAML::Node& input : file.items(file.get(root, "input_files")))
    task.files.push_back(resolved(input));
  if (const YAML::Node properties = file.find(root, "properties")) {
    for (const YAML::Node& property : file.items(properties)) {
      refuseSlips(file, property, {"property_file", "expected_verdict", "subproperty"});
      task.propertyFiles.push_back(resolved(file.get(property, "property_file")));
      task.expectedVerdicts.push_back(expectedVerdictOf(file, property));
    }
  }
  if (const YAML::Node options = file.find(root, "options")) readOptions(file, options, task);
  return task;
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
