// C and bitcode -> programs. Everything here throws Error on bad input.
#pragma once

#include "program/program.h"

#include <functional>
#include <memory>

namespace summbv::frontend {

/// One compiled file. Any number of programs may link it.
class Unit;
using UnitRef = std::shared_ptr<Unit>;

struct Settings {
  DataModel dataModel = DataModel::LP64;
  /// What the job was given. Its data model, which may be unset, is not read.
  CompileOptions options;
  /// Supplies the reflection API's names wherever a file uses one that it has not declared.
  bool reflection = false;
  /// Keeps signed overflow visible, as checked operations. Otherwise it wraps.
  bool overflowChecks = false;
  /// No variable that could hold a pointer becomes a register, so memory shows all that a program can reach.
  bool pointersInMemory = false;
};

/// The data model of a `.ll` or `.bc` file; nothing for C.
std::optional<DataModel> dataModelOf(const std::filesystem::path& file);

/// That of the first bitcode among the files.
inline std::optional<DataModel> dataModelOf(const std::vector<std::filesystem::path>& files) {
  for (const std::filesystem::path& file : files)
    if (const std::optional<DataModel> model = dataModelOf(file)) return model;
  return std::nullopt;
}

/// Reads a `.c`, `.i`, `.ll` or `.bc` file. C may use types that only `typesFrom` defines.
UnitRef compile(const std::filesystem::path& file, const Settings& settings, const UnitRef& typesFrom = {});

/// Compiles C that is in no file; `name` stands for it in locations.
UnitRef compileText(const std::string& name, std::string_view text, const Settings& settings);

/// Bitcode that outlives every program, and is not parsed until a symbol is looked up in it. Its functions
/// are models, and its references to its own symbols bind to them whatever else is linked.
UnitRef modelLibrary(std::string_view bitcode);

/// A C expression that may use the types, macros and variables of a function's file.
struct Expression {
  /// The function that it becomes.
  std::string name;
  std::string text;
  /// What to call it in a message, such as `--assume`.
  std::string origin;
  /// Unset: it is a condition over the function's parameters, and becomes `_Bool name(parameters)`.
  /// Otherwise it is a value for the parameter with this index, and becomes `type name(void)`.
  std::optional<unsigned> valueOf;
};

/// A unit that defines these expressions' functions, to be linked after `unit`.
UnitRef compileExpressions(const UnitRef& unit, const std::string& function,
                           const std::vector<Expression>& expressions, const Settings& settings);

bool definesFunction(const UnitRef& unit, std::string_view name);
/// The functions that the file itself defines and no other function in it calls or mentions. Stubs of the
/// reflection API do not count, unless there is nothing else.
std::vector<std::string> rootFunctions(const UnitRef& unit);

struct LinkedUnit {
  UnitRef unit;
  /// Functions that other units do not see.
  std::vector<std::string> hidden;
};

struct Linkage {
  /// A unit's own definition of a name comes first, unless it is weak or tentative. Otherwise, and for
  /// `findFunction`, the first unit that defines the name wins.
  std::vector<LinkedUnit> units;
  DataModel dataModel = DataModel::LP64;
  /// Names for which an exported definition is only a stub: the function gets no body.
  std::function<bool(std::string_view)> isBuiltIn;
  /// A function of the first unit that keeps its body even so.
  std::string entry;
  /// Those of the built-in names for which a `static` definition is a stub too.
  std::vector<std::string> errorFunctions;
};

std::shared_ptr<program::Program> link(Linkage linkage);

} // namespace summbv::frontend
