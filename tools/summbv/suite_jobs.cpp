#include "suite_jobs.h"

#include "config_file.h"
#include "files/extensions.h"
#include "job_file.h"

#include <fnmatch.h>

namespace summbv::tool {
namespace {

namespace fs = std::filesystem;

/// A native replay comes after the job's own time limit.
constexpr std::chrono::minutes timeForReplays{5};

bool isTaskFile(const fs::path& file) { return isYaml(file) && isTaskDefinition(file); }

/// As a word that is not taken for an option.
std::string operandOf(const fs::path& file) {
  return (file.native().starts_with('-') ? "." / file : file).string();
}

class JobMaker {
public:
  explicit JobMaker(const SuiteRequest& request) : request_(request) {}

  void add(const fs::path& file) {
    const bool isNamedByFolder = file.filename() == "config.txt" && file.has_parent_path();
    const SuiteJob job{
        .name = (isNamedByFolder ? file.parent_path() : file).string(), .file = file, .inputs = {file}};
    try {
      if (isTaskFile(file))
        addTask(job);
      else
        addConfig(job);
    } catch (const Error& error) {
      jobs.emplace_back(job).refusal = error;
    }
  }

  std::vector<SuiteJob> jobs;

private:
  void addConfig(SuiteJob job) {
    const JobFileReader::Job config = reader_.read(job.file);
    job.arguments = {config.command, "-config", operandOf(job.file)};
    for (const Setting& setting : config.settings) {
      addInputs(job, setting);
      if (setting.option->name() == "binary" && !setting.values.empty())
        for (const Setting& saved : reader_.read(setting.value()).settings) addInputs(job, saved);
    }
    complete(std::move(job), config.settings);
  }

  /// One job for each property.
  void addTask(const SuiteJob& whole) {
    const Task task = readTask(whole.file);
    if (task.propertyFiles.empty()) throw Error("the task has no property", {whole.file.string()});
    for (std::size_t i = 0; i < task.propertyFiles.size(); ++i) {
      const fs::path& file = task.propertyFiles[i];
      SuiteJob job = whole;
      job.name += ":" + file.stem().string();
      job.inputs.push_back(file);
      append(job.inputs, task.files);
      try {
        job.arguments = {commandFor(readProperty(file)), operandOf(job.file),
                         "--property=" + (file.has_extension() ? file : "." / file).string()};
      } catch (const Error& error) {
        job.refusal = error;
        job.isSkipped = dynamic_cast<const UnsupportedProperty*>(&error) != nullptr;
        jobs.push_back(std::move(job));
        continue;
      }
      if (!task.expectedVerdicts[i].empty()) job.arguments.push_back("--expect=" + task.expectedVerdicts[i]);
      complete(std::move(job), {});
    }
  }

  std::string commandFor(const Property& property) const {
    const bool startsAtMain = property.entry.empty() || property.entry == "main";
    return property.isReachability() && startsAtMain ? request_.reachability : "check";
  }

  /// The files that the tool reads for itself. The job reports those that the compiler reads.
  static void addInputs(SuiteJob& job, const Setting& setting) {
    const Option& option = *setting.option;
    if (option.group >= Group::Output && option.name() != "binary") return;
    for (const std::string& value : setting.values) {
      if (option.name() == "property") job.inputs.push_back(job.file.parent_path() / value);
      if (option.kind != ValueKind::Path) continue;
      job.inputs.emplace_back(value);
      if (isTaskFile(value)) append(job.inputs, readTask(value).propertyFiles);
    }
  }

  /// Adds the options of the suite, which win over the job's `own`.
  void complete(SuiteJob job, const std::vector<Setting>& own) {
    const auto isPassed = [&](std::string_view name) {
      return std::ranges::count(request_.passed, name, &SuiteRequest::Passed::name) > 0;
    };
    const auto hasOwn = [&](std::string_view name) {
      return std::ranges::any_of(own, [&](const Setting& setting) { return setting.option->name() == name; });
    };
    // A command line replaces all of a config's uses of an option, and these two should add up.
    const auto repeatOwn = [&](std::string_view name) {
      for (const Setting& setting : own)
        if (setting.option->name() == name && isPassed(name)) job.arguments.push_back(wordOf(setting));
    };
    repeatOwn("D");
    for (const SuiteRequest::Passed& passed : request_.passed) {
      job.arguments.push_back(passed.word);
      if (!passed.path.empty()) job.inputs.push_back(passed.path);
    }
    repeatOwn("I");
    // The suite keeps the cores busy, and one thread gives the same counterexample each time.
    if (!hasOwn("jobs")) job.arguments.emplace_back("--jobs=1");

    const Limits limits = limitsOf(own);
    job.timeout = (isPassed("timeout") ? request_.common.limits : limits).timeout;
    job.maxMemory = (isPassed("max-memory") ? request_.common.limits : limits).maxMemory;
    if (hasOwn("replay")) job.timeout += timeForReplays;
    jobs.push_back(std::move(job));
  }

  static Limits limitsOf(const std::vector<Setting>& settings) {
    CommonRequest common;
    const OptionTable table = commonOptions(common);
    for (const Setting& setting : settings)
      if (const Option* option = findOption(table, setting.option->name());
          option && option->group == Group::Limits)
        applySettings({{option, setting.values, setting.where}});
    return common.limits;
  }

  const SuiteRequest& request_;
  JobFileReader reader_;
};

bool matchesAny(const std::vector<std::string>& patterns, const std::string& name) {
  return std::ranges::any_of(
      patterns, [&](const std::string& pattern) { return fnmatch(pattern.c_str(), name.c_str(), 0) == 0; });
}

} // namespace

std::vector<SuiteJob> findJobs(const SuiteRequest& request) {
  JobMaker maker(request);
  for (const fs::path& file : findJobFiles(request.paths)) maker.add(file);
  if (maker.jobs.empty()) throw Error("no jobs were found: a job is a config.txt, or an SV-COMP task (.yml)");
  std::erase_if(maker.jobs, [&](const SuiteJob& job) {
    return (!request.matches.empty() && !matchesAny(request.matches, job.name)) ||
           matchesAny(request.exclusions, job.name);
  });
  if (maker.jobs.empty()) throw Error("--match and --exclude leave no job; --list shows the names");
  if (std::ranges::all_of(maker.jobs, &SuiteJob::isSkipped))
    throw Error(std::string("every job would be skipped: ") + maker.jobs.front().refusal->what());
  return std::move(maker.jobs);
}

} // namespace summbv::tool
