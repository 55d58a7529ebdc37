// One compiled file: its IR, the names that it defines, and what its source said beyond the IR.
#pragma once

#include "frontend/debug_types.h"
#include "frontend/frontend.h"
#include "frontend/source.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include <mutex>

namespace summbv::frontend {

struct OwnedModule {
  std::unique_ptr<llvm::LLVMContext> context = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> module;
};

/// What a name stands for in one unit. An alias stands for its target.
struct Definition {
  llvm::GlobalObject* object = nullptr;
  bool isExported = false;
  /// Weak, tentative or inline: it gives way to an ordinary definition.
  bool isWeak = false;
};

/// Where a unit came from.
struct Origin {
  /// As the user gave it.
  std::string path;
  Settings settings;
  /// Nothing for bitcode.
  std::optional<Source> source;
  SourceFacts facts;
  UnitRef typesFrom;
  /// This unit is `base` with more functions: a name that both define means the one in `base`.
  UnitRef base;
};

class Unit {
public:
  Unit(OwnedModule ir, Origin origin);
  /// A library of models.
  explicit Unit(std::string_view bitcode);

  bool isModel() const { return isModel_; }
  const Origin& origin() const { return origin_; }
  /// Needs no lock, so one unit can be asked while another is locked.
  const Definition* find(llvm::StringRef name);

  /// Even reading IR fills caches in its context. Hold this for `module`, `types` and all that they give.
  [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }
  llvm::Module& module();
  DebugTypes& types();

private:
  void load();

  bool isModel_ = false;
  std::string_view bitcode_;
  OwnedModule ir_;
  Origin origin_;
  std::once_flag loaded_;
  llvm::StringMap<Definition> definitions_;
  std::mutex mutex_;
  std::optional<DebugTypes> types_;
};

/// The name that a linker would see.
llvm::StringRef symbolName(const llvm::GlobalValue& value);

/// Null without debug information.
const llvm::DIGlobalVariable* debugVariableOf(const llvm::GlobalVariable& variable);

} // namespace summbv::frontend
