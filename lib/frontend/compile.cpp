// Files -> units.
#include "files/extensions.h"
#include "frontend/bitcode.h"
#include "frontend/c_compiler.h"

#include <summbv/files.h>

namespace summbv::frontend {
namespace {

Source read(const std::filesystem::path& file) {
  // Much of it would compile as C, and some of that would mean something else.
  if (llvm::is_contained({".cc", ".cpp", ".cxx", ".c++", ".ii"}, file.extension()))
    throw Error("this is C++, and summbv reads only C and bitcode", {file.string()});
  // Clang skips a byte-order mark itself, and the offsets in a witness count it.
  return {file.string(), (file.extension() == ".ll" ? readText : readBytes)(file, largestSource),
          file.extension() == ".i"};
}

} // namespace

std::optional<DataModel> dataModelOf(const std::filesystem::path& file) {
  return isBitcode(file) ? targetOf(read(file)) : std::nullopt;
}

UnitRef compile(const std::filesystem::path& file, const Settings& settings, const UnitRef& typesFrom) {
  if (settings.options.onFile) settings.options.onFile(file);
  Origin origin{.path = file.string(), .settings = settings};
  if (isBitcode(file))
    return std::make_shared<Unit>(readModule(read(file), settings.dataModel), std::move(origin));
  origin.source = read(file);
  origin.typesFrom = typesFrom;
  return compileC(std::move(origin));
}

UnitRef compileText(const std::string& name, std::string_view text, const Settings& settings) {
  return compileC({.path = name, .settings = settings, .source = Source{name, std::string(text)}});
}

} // namespace summbv::frontend
