// What a program must not do, and SV-COMP's files that say so. All commands on whole programs share these.
#pragma once

#include <summbv/finding.h>

#include <set>
#include <span>

namespace summbv {

struct Property {
  /// Empty means all.
  std::set<FindingKind> kinds;
  /// A block that is live when the program ends is a leak, even if something reaches it.
  bool needsCleanup = false;
  /// From a `.prp` file: where the program starts, and the function that it must not call.
  std::string entry;
  std::string errorFunction;

  bool asks(FindingKind kind) const { return kinds.empty() || kinds.contains(kind); }
  /// SV-COMP's conventions hold for it.
  bool isReachability() const { return kinds == std::set{FindingKind::ReachError}; }

  friend bool operator==(const Property&, const Property&) = default;
};

/// SV-COMP's name for what such a finding violates, such as `valid-deref`; the kind's own if it has none.
SUMMBV_API std::string_view subproperty(FindingKind kind, const Property& property);

/// A property that is well formed, and that summbv does not check.
class SUMMBV_API UnsupportedProperty : public Error {
public:
  using Error::Error;
};

/// From names of kinds, or of SV-COMP's properties such as `valid-memsafety`. Throws Error on any other.
SUMMBV_API Property propertyNamed(const std::vector<std::string>& names);
/// From the text of a `.prp` file, which `where` names. Throws Error, which names a property that is not
/// supported.
SUMMBV_API Property parseProperty(std::string_view text, const SourceLocation& where = {});
SUMMBV_API Property readProperty(const std::filesystem::path& file);
/// All that the files ask. Throws Error if they name different entries or error functions.
SUMMBV_API Property readProperties(std::span<const std::filesystem::path> files);

/// A `.yml` task file, with its paths resolved.
struct Task {
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> propertyFiles;
  std::optional<DataModel> dataModel;
  /// For each property: `true`, `false`, the subproperty that is violated, or nothing.
  std::vector<std::string> expectedVerdicts;
};

/// Whether a YAML file is meant as a task, be it a valid one or not.
SUMMBV_API bool isTaskDefinition(const std::filesystem::path& file);

/// Throws Error.
SUMMBV_API Task readTask(const std::filesystem::path& file);
/// The first of its properties that is supported. Throws the first one's Error if none is.
SUMMBV_API Property firstProperty(const Task& task);

} // namespace summbv
