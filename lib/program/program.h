// A linked program, decoded on demand.
#pragma once

#include "program/code.h"
#include "program/type.h"

#include <optional>
#include <string_view>

namespace summbv::program {

struct Function {
  std::string name;
  /// Without one, a call needs a hook.
  bool hasBody = false;
  /// Part of summbv's libc, and not the user's code.
  bool isModel = false;
  LocationId location = 0;
};

/// The address of `target`, plus `addend`, stored at `offset`.
struct Relocation {
  std::uint64_t offset = 0;
  Symbol target;
  std::int64_t addend = 0;
};

struct Global {
  /// As in the source. A string literal has none.
  std::string name;
  std::uint64_t size = 0;
  std::uint32_t alignment = 1;
  bool isConstant = false;
  /// Other files can name it.
  bool isExported = false;
  bool isModel = false;
  /// Why its contents are not known, such as that no file defines it. Empty if they are.
  std::string unsupported;
  /// Null without debug information.
  const Type* type = nullptr;
  LocationId location = 0;
  /// The first bytes of its initial value; the rest are 0.
  std::vector<std::uint8_t> bytes;
  std::vector<Relocation> relocations;
};

/// Ids are dense, and handed out as symbols are first mentioned. References stay valid for the program's
/// life. Threads may share a program.
class Program {
public:
  virtual ~Program() = default;

  virtual DataModel dataModel() const = 0;
  unsigned pointerWidth() const { return dataModel() == DataModel::LP64 ? 64 : 32; }

  /// A function with a body, a `static` one too.
  virtual std::optional<FunctionId> findFunction(std::string_view name) = 0;
  virtual const Function& function(FunctionId id) = 0;
  /// The function must have a body.
  virtual const Code& code(FunctionId id) = 0;
  /// The function must have a body. Throws Error if its C types cannot be told.
  virtual const Signature& signature(FunctionId id) = 0;

  /// The user's functions that run before `main`, and those that run after it, each in their order.
  virtual std::vector<FunctionId> constructors() = 0;
  virtual std::vector<FunctionId> destructors() = 0;

  /// An exported variable that the user's code defines.
  virtual std::optional<GlobalId> findGlobal(std::string_view name) = 0;
  virtual const Global& global(GlobalId id) = 0;

  virtual SourceLocation location(LocationId id) = 0;
};

} // namespace summbv::program
