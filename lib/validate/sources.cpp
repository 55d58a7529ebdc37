#include "validate/sources.h"

#include "runtime/embedded.h"
#include "runtime/runtime.h"

#include <llvm/ADT/StringExtras.h>

namespace summbv::validation {
namespace {

DataModel dataModelFor(const Validation& job) {
  if (job.compile.dataModel) return *job.compile.dataModel;
  std::vector files = job.libraries;
  files.insert(files.begin(), {job.function.file, job.summary.file});
  std::erase(files, std::filesystem::path());
  return frontend::dataModelOf(files).value_or(DataModel::ILP32);
}

/// `other` is the other function under test, which may be in the same file.
std::string onlyRoot(const Sources::File& file, std::string_view option, const std::string& other) {
  std::vector<std::string> roots = frontend::rootFunctions(file.unit);
  if (roots.size() > 1) std::erase(roots, other);
  if (roots.size() == 1) return roots[0];
  const std::string problem = roots.empty() ? "it defines no function that no other calls"
                                            : "it could be any of " + llvm::join(roots, ", ");
  throw Error("cannot tell which function is meant: " + problem + "; name one with " + std::string(option),
              {file.path.string()});
}

Error notDefined(const std::string& name, const std::filesystem::path& file, std::string_view more = {}) {
  return Error("no function '" + name + "' is defined " +
                   (file.empty() ? "in any file" : "here or in a library") + std::string(more),
               {file.string()});
}

} // namespace

Sources::Sources(const Validation& job)
    : settings_{.dataModel = dataModelFor(job), .options = job.compile, .reflection = true},
      libc_(frontend::modelLibrary(runtime::libcBitcode(settings_.dataModel))) {
  if (job.function.file.empty() && job.function.name.empty())
    throw Error("no concrete function is given: use -func or --funcname");
  if (job.summary.file.empty() && job.summary.name.empty())
    throw Error("no summary is given: use -summ or --summname");
  if (!job.function.file.empty()) function_.file = compile(job.function.file);
  for (const std::filesystem::path& path : job.libraries) libraries_.push_back(compile(path));
  function_ = findFunction(job);
  summary_ = findSummary(job);
}

/// A file that is named twice is one file.
Sources::File Sources::compile(const std::filesystem::path& path) {
  std::error_code ignored;
  for (const File& file : compiled_)
    if (std::filesystem::equivalent(file.path, path, ignored)) return file;
  return compiled_.emplace_back(File{path, frontend::compile(path, settings_, function_.file.unit)});
}

Sources::Entry Sources::findFunction(const Validation& job) {
  const std::string& name = job.function.name;
  if (name.empty()) return {function_.file, onlyRoot(function_.file, "--funcname", job.summary.name)};
  for (const File& file : compiled_)
    if (frontend::definesFunction(file.unit, name)) return {file, name};
  throw notDefined(name, job.function.file);
}

Sources::Entry Sources::findSummary(const Validation& job) {
  const std::string& name = job.summary.name;
  if (!job.summary.file.empty()) {
    const File own = compile(job.summary.file);
    if (name.empty()) return {own, onlyRoot(own, "--summname", function_.name)};
    if (frontend::definesFunction(own.unit, name)) return {own, name};
  }
  for (const File& file : llvm::concat<const File>(libraries_, compiled_))
    if (frontend::definesFunction(file.unit, name) &&
        (file.unit != function_.file.unit || name != function_.name))
      return {file, name};
  // A summary's file that lacks the function is a mistake, and must not be passed over for one of ours.
  const std::optional<std::string_view> shipped =
      job.summary.file.empty() ? runtime::shippedSummary(name) : std::nullopt;
  if (!shipped)
    throw notDefined(name, job.summary.file,
                     job.summary.file.empty() ? ", and summbv ships no summary of that name" : "");
  const std::string label = "<summbv>/" + name + ".c";
  return {{label, frontend::compileText(label, *shipped, {.dataModel = dataModel(), .reflection = true})},
          name};
}

frontend::UnitRef Sources::compileExpressions(const std::vector<frontend::Expression>& expressions) const {
  if (expressions.empty()) return nullptr;
  return frontend::compileExpressions(function_.file.unit, function_.name, expressions, settings_);
}

std::shared_ptr<program::Program> Sources::link(const Entry& entry,
                                                std::vector<frontend::LinkedUnit> others) const {
  frontend::Linkage linkage{{{entry.file.unit}}, dataModel(), runtime::isBuiltIn, entry.name};
  for (frontend::LinkedUnit& other : others)
    if (other.unit &&
        std::ranges::find(linkage.units, other.unit, &frontend::LinkedUnit::unit) == linkage.units.end())
      linkage.units.push_back(std::move(other));
  return frontend::link(std::move(linkage));
}

std::shared_ptr<program::Program> Sources::linkFunction(const frontend::UnitRef& expressions) const {
  std::vector<frontend::LinkedUnit> others;
  for (const File& file : compiled_) {
    const bool isLibrary = std::ranges::find(libraries_, file.unit, &File::unit) != libraries_.end();
    if (file.unit != summary_.file.unit)
      others.push_back({isLibrary || &file == compiled_.data() ? file.unit : nullptr});
    else if (isLibrary)
      others.push_back({file.unit, {summary_.name}});
  }
  others.insert(others.end(), {{expressions}, {libc_}});
  return link(function_, std::move(others));
}

std::shared_ptr<program::Program> Sources::linkSummary(const frontend::UnitRef& expressions) const {
  std::vector<frontend::LinkedUnit> others;
  for (const File& file : llvm::concat<const File>(libraries_, compiled_)) others.push_back({file.unit});
  others.insert(others.end(), {{expressions}, {libc_}});
  return link(summary_, std::move(others));
}

std::shared_ptr<program::Program> Sources::linkOwnFiles(const Entry& side) const {
  const Entry& other = &side == &function_ ? summary_ : function_;
  std::vector<frontend::LinkedUnit> others;
  for (const File& file : libraries_)
    if (file.unit != other.file.unit) others.push_back({file.unit});
  return link(side, std::move(others));
}

} // namespace summbv::validation
