#include "frontend/unit.h"

#include "frontend/bitcode.h"
#include "program/reflection.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace summbv::frontend {
namespace {

/// Follows constants too, so a function counts as mentioned by one that reads a table with it.
bool isMentionedByAnother(const llvm::Function& function) {
  llvm::SmallSetVector<const llvm::Value*, 8> carriers;
  carriers.insert(&function);
  for (std::size_t next = 0; next < carriers.size(); ++next) {
    for (const llvm::User* user : carriers[next]->users()) {
      const auto* instruction = llvm::dyn_cast<llvm::Instruction>(user);
      // The program's start and end call these.
      if (user->getName() == "llvm.global_ctors" || user->getName() == "llvm.global_dtors") return true;
      if (!instruction)
        carriers.insert(user);
      else if (instruction->getFunction() != &function)
        return true;
    }
  }
  return false;
}

bool isInMainFile(const llvm::Function& function, const Origin& origin) {
  if (origin.source) return origin.facts.functions.lookup(symbolName(function)).isInMainFile;
  const llvm::DISubprogram* debug = function.getSubprogram();
  if (!debug || !debug->getUnit()) return !function.hasAvailableExternallyLinkage();
  return std::filesystem::path(debug->getFilename().str()).filename() ==
         std::filesystem::path(debug->getUnit()->getFilename().str()).filename();
}

} // namespace

Unit::Unit(OwnedModule ir, Origin origin) : ir_(std::move(ir)), origin_(std::move(origin)) {}

Unit::Unit(std::string_view bitcode) : isModel_(true), bitcode_(bitcode), ir_{nullptr, nullptr} {}

void Unit::load() {
  std::call_once(loaded_, [this] {
    if (isModel_) ir_ = openLibrary(bitcode_);
    for (llvm::GlobalValue& value : ir_.module->global_values()) {
      if (value.isDeclaration() || value.hasPrivateLinkage() || !value.hasName()) continue;
      llvm::Value* target = value.stripPointerCastsAndAliases();
      if (!llvm::isa<llvm::Function, llvm::GlobalVariable>(target)) continue;
      definitions_[symbolName(value)] = {llvm::cast<llvm::GlobalObject>(target), !value.hasLocalLinkage(),
                                         value.isWeakForLinker() || value.hasAvailableExternallyLinkage()};
    }
  });
}

const Definition* Unit::find(llvm::StringRef name) {
  load();
  auto found = definitions_.find(name);
  return found == definitions_.end() ? nullptr : &found->second;
}

llvm::Module& Unit::module() {
  load();
  return *ir_.module;
}

DebugTypes& Unit::types() {
  if (!types_) types_.emplace(module().getDataLayout().getPointerSize(), origin_.facts.packedAlignments);
  return *types_;
}

llvm::StringRef symbolName(const llvm::GlobalValue& value) {
  return llvm::GlobalValue::dropLLVMManglingEscape(value.getName());
}

const llvm::DIGlobalVariable* debugVariableOf(const llvm::GlobalVariable& variable) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> descriptions;
  variable.getDebugInfo(descriptions);
  // With an expression, it describes what is left of a variable that was split or shrunk.
  if (descriptions.empty() || descriptions.front()->getExpression()->getNumElements() != 0) return nullptr;
  return descriptions.front()->getVariable();
}

UnitRef modelLibrary(std::string_view bitcode) { return std::make_shared<Unit>(bitcode); }

bool definesFunction(const UnitRef& unit, std::string_view name) {
  const Definition* definition = unit->find(name);
  return definition && llvm::isa<llvm::Function>(definition->object);
}

std::vector<std::string> rootFunctions(const UnitRef& unit) {
  auto lock = unit->lock();
  std::vector<std::string> roots;
  std::vector<std::string> stubs;
  for (const llvm::Function& function : unit->module()) {
    if (function.isDeclaration() || !isInMainFile(function, unit->origin())) continue;
    if (isMentionedByAnother(function)) continue;
    std::string name = symbolName(function).str();
    bool isStub = !function.hasLocalLinkage() && program::isReflectionFunction(name);
    (isStub ? stubs : roots).push_back(std::move(name));
  }
  return roots.empty() ? stubs : roots;
}

} // namespace summbv::frontend
