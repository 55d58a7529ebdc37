// Units -> a program. Nothing is copied or merged: a name is resolved when code that mentions it is decoded.
#include "frontend/constants.h"
#include "frontend/decoder.h"
#include "frontend/signature.h"
#include "frontend/symbol_search.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace summbv::frontend {
namespace {

using program::FunctionId;
using program::GlobalId;
using program::LocationId;
using program::Symbol;

/// A function or variable that has an id. Its descriptions are made on demand.
struct FunctionEntry {
  Binding binding;
  std::optional<program::Function> description;
  std::optional<program::Code> code;
  std::optional<program::Signature> signature;
};

struct GlobalEntry {
  Binding binding;
  std::optional<program::Global> description;
};

class LinkedProgram final : public program::Program {
public:
  explicit LinkedProgram(Linkage linkage) : search_(std::move(linkage)), locations_(1) {}

  DataModel dataModel() const override { return search_.linkage().dataModel; }

  std::optional<FunctionId> findFunction(std::string_view name) override {
    std::lock_guard lock(mutex_);
    std::optional<Binding> binding = search_.findFunction(name);
    return binding ? std::optional(symbolOf(*binding).id) : std::nullopt;
  }

  const program::Function& function(FunctionId id) override {
    std::lock_guard lock(mutex_);
    FunctionEntry& entry = functions_.at(id);
    if (!entry.description) entry.description = describeFunction(entry.binding);
    return *entry.description;
  }

  const program::Code& code(FunctionId id) override {
    std::lock_guard lock(mutex_);
    FunctionEntry& entry = functions_.at(id);
    if (!entry.code) {
      UnitScope scope(*this, *entry.binding.unit);
      entry.code = decode(bodyOf(entry.binding), *entry.binding.unit, scope);
    }
    return *entry.code;
  }

  const program::Signature& signature(FunctionId id) override {
    std::lock_guard lock(mutex_);
    FunctionEntry& entry = functions_.at(id);
    if (!entry.signature) {
      auto unitLock = entry.binding.unit->lock();
      entry.signature = signatureOf(bodyOf(entry.binding), *entry.binding.unit);
    }
    return *entry.signature;
  }

  std::vector<FunctionId> constructors() override { return listedFunctions("llvm.global_ctors"); }

  std::vector<FunctionId> destructors() override {
    std::vector<FunctionId> functions = listedFunctions("llvm.global_dtors");
    return {functions.rbegin(), functions.rend()};
  }

  std::optional<GlobalId> findGlobal(std::string_view name) override {
    std::lock_guard lock(mutex_);
    std::optional<Binding> binding = search_.findVariable(name);
    return binding ? std::optional(symbolOf(*binding).id) : std::nullopt;
  }

  const program::Global& global(GlobalId id) override {
    std::lock_guard lock(mutex_);
    GlobalEntry& entry = globals_.at(id);
    if (!entry.description) entry.description = describeGlobal(entry.binding);
    return *entry.description;
  }

  SourceLocation location(LocationId id) override {
    std::lock_guard lock(mutex_);
    const auto& [file, line, column] = locations_.at(id);
    return {file.str(), line, column};
  }

private:
  /// Locks a unit, and resolves what it mentions. No second unit is locked meanwhile.
  class UnitScope final : public Resolver {
  public:
    UnitScope(LinkedProgram& program, Unit& unit) : program_(program), unit_(unit), lock_(unit.lock()) {}

    Symbol resolve(const llvm::GlobalValue& value) override {
      std::optional<Binding> binding = program_.search_.bind(unit_, value);
      return binding ? program_.symbolOf(*binding) : Symbol{};
    }

    Symbol resolveFunction(llvm::StringRef name) override {
      return program_.symbolOf(program_.search_.bindName(unit_, name, /*isFunction=*/true));
    }

    bool hasBody(Symbol symbol) override {
      return symbol.kind == Symbol::Kind::Function && program_.functions_[symbol.id].binding.isDefined;
    }

    LocationId locate(llvm::StringRef file, unsigned line, unsigned column) override {
      return unit_.isModel() ? 0 : program_.intern({file.empty() ? unit_.origin().path : file, line, column});
    }

    template <typename Node>
    LocationId locate(const Node* node) {
      return node ? locate(node->getFilename(), node->getLine(), 0) : locate({}, 0, 0);
    }

  private:
    LinkedProgram& program_;
    Unit& unit_;
    std::unique_lock<std::mutex> lock_;
  };

  /// The units own the file names.
  using Place = std::tuple<llvm::StringRef, unsigned, unsigned>;

  LocationId intern(const Place& place) {
    auto [entry, isNew] = locationIds_.try_emplace(place, locations_.size());
    if (isNew) locations_.push_back(place);
    return entry->second;
  }

  Symbol symbolOf(const Binding& binding) {
    Symbol& symbol = binding.isDefined
                         ? defined_[binding.object]
                         : (binding.isFunction ? undefinedFunctions_ : undefinedGlobals_)[binding.name];
    if (symbol.kind != Symbol::Kind::None) return symbol;
    if (binding.isFunction) {
      symbol = {Symbol::Kind::Function, static_cast<FunctionId>(functions_.size())};
      functions_.push_back({binding});
    } else {
      symbol = {Symbol::Kind::Global, static_cast<GlobalId>(globals_.size())};
      globals_.push_back({binding});
    }
    return symbol;
  }

  /// Needs the unit's lock.
  static llvm::Function& bodyOf(const Binding& binding) {
    if (!binding.isDefined) throw std::logic_error("'" + binding.name + "' has no body");
    auto& function = llvm::cast<llvm::Function>(*binding.object);
    if (llvm::Error error = function.materialize())
      throw Error("invalid bitcode: " + llvm::toString(std::move(error)));
    return function;
  }

  program::Function describeFunction(const Binding& binding) {
    if (!binding.isDefined) return {.name = binding.name};
    UnitScope scope(*this, *binding.unit);
    const auto& function = llvm::cast<llvm::Function>(*binding.object);
    return {symbolName(function).str(), true, binding.unit->isModel(),
            scope.locate(function.getSubprogram())};
  }

  program::Global describeGlobal(const Binding& binding) {
    Unit& unit = *binding.unit;
    UnitScope scope(*this, unit);
    const auto& variable = llvm::cast<llvm::GlobalVariable>(*binding.object);
    const llvm::DataLayout& layout = unit.module().getDataLayout();
    const llvm::DIGlobalVariable* debug = debugVariableOf(variable);
    program::Global global{.isConstant = variable.isConstant(),
                           .isExported = !variable.hasLocalLinkage(),
                           .isModel = unit.isModel(),
                           .type = debug ? &unit.types().get(debug->getType()) : nullptr,
                           .location = scope.locate(debug)};
    if (!isAnonymous(variable))
      global.name = debug && !global.isExported ? debug->getName() : symbolName(variable);
    if (llvm::Type* type = variable.getValueType(); type->isSized()) {
      global.size = layout.getTypeAllocSize(type);
      global.alignment = variable.getAlign().value_or(layout.getABITypeAlign(type)).value();
    }
    if (binding.isDefined)
      readInitialiser(*variable.getInitializer(), layout, scope, global);
    else
      global.unsupported = "no file defines it";
    return global;
  }

  /// The functions of one of LLVM's lists of `{priority, function, data}`, by priority.
  std::vector<FunctionId> listedFunctions(llvm::StringRef listName) {
    std::lock_guard lock(mutex_);
    std::multimap<std::uint64_t, FunctionId> byPriority;
    for (const LinkedUnit& linked : search_.linkage().units) {
      if (linked.unit->isModel() || linked.unit->origin().base) continue;
      UnitScope scope(*this, *linked.unit);
      const llvm::Module& module = linked.unit->module();
      const llvm::GlobalVariable* list = module.getNamedGlobal(listName);
      if (!list || !list->hasInitializer()) continue;
      for (unsigned i = 0; const llvm::Constant* item = list->getInitializer()->getAggregateElement(i); ++i) {
        const auto* priority = llvm::dyn_cast<llvm::ConstantInt>(item->getAggregateElement(0U));
        const auto* function = llvm::dyn_cast<llvm::GlobalValue>(item->getAggregateElement(1));
        Symbol symbol = function ? scope.resolve(*function) : Symbol{};
        if (symbol.kind == Symbol::Kind::Function)
          byPriority.emplace(priority ? priority->getZExtValue() : 0, symbol.id);
      }
    }
    auto functions = llvm::make_second_range(byPriority);
    return {functions.begin(), functions.end()};
  }

  SymbolSearch search_;
  /// Taken before any unit's.
  std::mutex mutex_;
  std::deque<FunctionEntry> functions_;
  std::deque<GlobalEntry> globals_;
  llvm::DenseMap<const llvm::GlobalObject*, Symbol> defined_;
  llvm::StringMap<Symbol> undefinedFunctions_;
  llvm::StringMap<Symbol> undefinedGlobals_;
  std::vector<Place> locations_;
  llvm::DenseMap<Place, LocationId> locationIds_;
};

} // namespace

std::shared_ptr<program::Program> link(Linkage linkage) {
  for (const LinkedUnit& linked : linkage.units)
    if (!linked.unit->isModel() && linked.unit->origin().settings.dataModel != linkage.dataModel)
      throw Error("the file was compiled for another data model", {linked.unit->origin().path});
  return std::make_shared<LinkedProgram>(std::move(linkage));
}

} // namespace summbv::frontend
