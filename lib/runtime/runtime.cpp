#include "runtime/runtime.h"

#include "program/reflection.h"

namespace summbv::runtime {
namespace {

/// SummBoundVerify's other calls. A stub for one must not run as if it were the real thing.
bool isUnsupportedCall(std::string_view name) {
  return name == "sym_var_float" || name == "__sym_var_float" || name.starts_with("__file_");
}

} // namespace

bool isBuiltIn(std::string_view name) {
  return program::isReflectionFunction(name) || isUnsupportedCall(name) || name == "__errno_location";
}

std::optional<exec::Hook> Runtime::hookFor(const program::Function& function) {
  if (function.hasBody) return std::nullopt;
  if (const auto* api = program::findReflectionFunction(function.name)) return reflection(api->name);
  if (function.name == "assert") return reflection("_assert");
  if (isUnsupportedCall(function.name))
    return exec::Hook{
        [](exec::Call& call) { throw Undecided{"'" + std::string(call.name) + "' is not supported"}; }};
  return primitive(function.name);
}

} // namespace summbv::runtime
