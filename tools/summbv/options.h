// A command is a table of options. The table drives the command line, config files, help and the saved job.
#pragma once

#include <summbv/job.h>

#include <algorithm>
#include <span>

namespace summbv::tool {

struct Setting;

/// How many values an option takes.
enum class Arity {
  /// None; in a config file also `true` or `false`.
  Flag,
  Optional,
  One,
  /// One for each use, and the uses add up.
  Each,
  /// One or more.
  Many,
};

enum class ValueKind {
  Word,
  /// In a config file, relative to that file.
  Path,
  /// In a config file, the rest of the line, quotes and all.
  Text,
};

/// The section of the help that lists an option. Those before Output define the job, and
/// are saved with it. General options are for the command line alone.
enum class Group { Sources, Inputs, Comparison, Search, Limits, Output, General };

struct Option {
  /// With the dashes that the help shows; one or two are accepted.
  std::string_view spelling;
  std::string_view valueName;
  std::string_view help;
  Group group = Group::General;
  Arity arity = Arity::One;
  ValueKind kind = ValueKind::Word;
  /// Throws Error, with no place, on a bad value.
  std::function<void(const Setting&)> apply;

  std::string_view name() const { return spelling.substr(spelling.find_first_not_of('-')); }
};

using OptionTable = std::vector<Option>;

/// One use of an option.
struct Setting {
  const Option* option = nullptr;
  std::vector<std::string> values;
  /// Its line in a config file, or nowhere for the command line.
  SourceLocation where;

  const std::string& value() const { return values.front(); }
  /// The values with a space between them, as the shell may have split `[5, 7]`.
  std::string joined() const;
  /// The value of a flag.
  bool enabled() const;
};

/// Null if there is none. Leading dashes do not count.
const Option* findOption(const OptionTable& table, std::string_view word);
/// Throws an Error that suggests the nearest name.
const Option& requireOption(const OptionTable& table, std::string_view word, const SourceLocation& where);

/// Checks the number of values and applies each setting in turn. An Error names the option and its place.
void applySettings(const std::vector<Setting>& settings);

/// A line for each option, with two spaces or more before its help. The manual page and the shell completion
/// are made from these lines.
std::string describeOptions(const OptionTable& table);

} // namespace summbv::tool
