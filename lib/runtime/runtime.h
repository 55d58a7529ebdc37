// The functions that are built in: the reflection API, and what summbv's libc stands on.
#pragma once

#include "runtime/lists.h"
#include "runtime/queries.h"

namespace summbv::runtime {

struct Settings {
  /// The concrete side of a validation: it may not ask about its path, or make up values.
  bool isReference = false;
  bool mallocMayFail = false;
};

/// Whether an exported definition of this name is only a stub for a built-in.
bool isBuiltIn(std::string_view name);

Value allocateBlock(exec::Execution& execution, const Value& size, Word alignment, bool isZeroed);

/// It must outlive the hooks that it hands out.
class Runtime {
public:
  Runtime(exec::Engine& engine, Settings settings) : settings_(settings), lists_(engine.values) {}
  Runtime(const Runtime&) = delete;

  std::optional<exec::Hook> hookFor(const program::Function& function);

private:
  std::optional<exec::Hook> primitive(std::string_view name) const;
  std::optional<exec::Hook> reflection(std::string_view name);
  std::optional<exec::Hook> query(std::string_view name);
  std::optional<exec::Hook> list(std::string_view name);

  Settings settings_;
  Lists lists_;
  Queries queries_;
};

} // namespace summbv::runtime
