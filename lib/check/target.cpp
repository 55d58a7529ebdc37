#include "check/target.h"

#include "inputs/expressions.h"
#include "runtime/drivers.h"
#include "runtime/embedded.h"
#include "runtime/runtime.h"

namespace summbv::checking {
namespace {

constexpr const char* fuzzerEntry = "LLVMFuzzerTestOneInput";

std::string summaryName(std::size_t index) { return std::string(summaryPrefix) + std::to_string(index); }

} // namespace

DataModel dataModelOf(const Check& job) {
  if (job.compile.dataModel) return *job.compile.dataModel;
  return frontend::dataModelOf(job.files).value_or(DataModel::LP64);
}

frontend::Settings settingsOf(const Check& job, bool pointersInMemory) {
  return {.dataModel = dataModelOf(job),
          .options = job.compile,
          .overflowChecks = job.property.asks(FindingKind::SignedOverflow),
          .pointersInMemory = pointersInMemory};
}

Target::Target(const Check& job, std::span<const Validated> validated, bool pointersInMemory, Extension added)
    : job(job), extension(std::move(added)), settings(settingsOf(job, pointersInMemory)) {
  settings.overflowChecks |= extension.endsAtOverflow;
  if (job.files.empty()) throw Error("no file is given");
  for (const std::filesystem::path& file : job.files)
    units.push_back(units.empty() && extension.firstUnit ? extension.firstUnit
                                                         : frontend::compile(file, settings));
  chooseEntry();
  if (start == Start::Function) expressions = addExpressions(entryName, job.bounds);
  for (const Validated& summary : validated) addSummary(summary, summaryName(summaries.size()));
  program = link();
  const std::optional<FunctionId> found = program->findFunction(entryName);
  if (!found) throw Error("'" + entryName + "' is built in, and cannot be the entry");
  entry = *found;
  for (const auto& [index, summary] : llvm::enumerate(summaries)) {
    summary.function = program->findFunction(summary.validated->summary.function).value();
    summary.replacement = program->findFunction(summaryName(index)).value();
  }
}

frontend::UnitRef Target::unitDefining(const std::string& function) const {
  const auto found =
      llvm::find_if(units, [&](const auto& unit) { return frontend::definesFunction(unit, function); });
  return found == units.end() ? nullptr : *found;
}

void Target::chooseEntry() {
  entryName = job.entry.empty() ? job.property.entry : job.entry;
  if (entryName.empty())
    entryName = job.maxLength || (!unitDefining("main") && unitDefining(fuzzerEntry)) ? fuzzerEntry : "main";
  if (!unitDefining(entryName))
    throw Error("no function '" + entryName + "' is defined" +
                (job.entry.empty() ? "; name the one to start at with --entry" : ""));
  start = entryName == "main" ? Start::Main : entryName == fuzzerEntry ? Start::Fuzzer : Start::Function;
  if (start != Start::Main && !job.arguments.empty())
    throw Error("symbolic arguments are for main, and the entry is '" + entryName + "'");
  if (start != Start::Fuzzer && job.maxLength)
    throw Error(std::string("--max-len is for ") + fuzzerEntry + ", and the entry is '" + entryName + "'");
}

std::vector<frontend::Expression> Target::addExpressions(const std::string& function, const Bounds& bounds) {
  const auto parameterCount = [&] {
    const auto linked = link();
    return linked->signature(linked->findFunction(function).value()).parameters.size();
  };
  const std::string prefix = "__summbv_expression_" + std::to_string(additions_.size()) + "_";
  std::vector<frontend::Expression> added = inputs::expressionsOf(bounds, parameterCount, prefix);
  if (!added.empty())
    additions_.push_back(frontend::compileExpressions(unitDefining(function), function, added, settings));
  return added;
}

/// The summary is compiled as it was validated, but under a name that cannot be the function's.
void Target::addSummary(const Validated& validated, const std::string& name) {
  const SummaryUsed& summary = validated.summary;
  frontend::Settings own{.dataModel = settings.dataModel, .options = settings.options, .reflection = true};
  own.options.defines.push_back(validated.name + "=" + name);
  const frontend::UnitRef unit =
      summary.file.empty() ? frontend::compileText("<summbv>/" + summary.function + ".c",
                                                   runtime::shippedSummary(summary.function).value(), own)
                           : frontend::compile(summary.file, own, unitDefining(summary.function));
  if (!frontend::definesFunction(unit, name))
    throw Error("--summarize needs the summary's C source, with no macro of its name",
                {summary.file.string()});
  additions_.push_back(unit);
  summaries.push_back({&validated, addExpressions(summary.function, validated.bounds)});
}

std::shared_ptr<program::Program> Target::link() const {
  frontend::Linkage linkage{.dataModel = settings.dataModel};
  for (const frontend::UnitRef& unit : units) linkage.units.push_back({unit});
  linkage.units.push_back({frontend::modelLibrary(runtime::libcBitcode(settings.dataModel))});
  // What else a summary's file defines must not replace a function that the program calls.
  for (const frontend::UnitRef& unit : additions_) linkage.units.push_back({unit});
  // A program may well have a `maximize` of its own, so only a summary's definitions are stubs.
  linkage.isBuiltIn = [this](std::string_view name) {
    return runtime::isDriverFunction(name) || name == job.property.errorFunction ||
           (!summaries.empty() && runtime::isBuiltIn(name) && !unitDefining(std::string(name)));
  };
  linkage.errorFunctions = {"reach_error", "__VERIFIER_error", job.property.errorFunction};
  return frontend::link(std::move(linkage));
}

} // namespace summbv::checking
