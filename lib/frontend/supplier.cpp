#include "frontend/supplier.h"

#include <clang/AST/ASTImporter.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Lookup.h>
#include <llvm/ADT/StringSwitch.h>

namespace summbv::frontend {
namespace {

/// A name and its type, in the notation of Clang's Builtins.def. A function's result comes first.
struct Encoded {
  std::string_view name;
  const char* type;
};

constexpr Encoded reflectionTypes[] = {
    {"symbolic", "v*"}, {"cnstr_t", "z"}, {"list_t", "z"}, {"size_t", "z"}, {"ssize_t", "Y"}};

/// Keywords of GCC, so a file that it has preprocessed does not define them.
constexpr Encoded gccFloatTypes[] = {
    {"_Float32", "f"}, {"_Float32x", "d"}, {"_Float64", "d"}, {"_Float64x", "Ld"}, {"_Float128", "LLd"}};

/// Functions that Clang does not know, and for which `int f()` would be wrong.
constexpr Encoded libcFunctions[] = {{"atof", "dcC*"},           {"atol", "LicC*"},
                                     {"atoll", "LLicC*"},        {"bsearch", "v*vC*vC*zzv*"},
                                     {"getenv", "c*cC*"},        {"memmem", "v*vC*zvC*z"},
                                     {"memrchr", "v*vC*iz"},     {"qsort", "vv*zzv*"},
                                     {"random", "Li"},           {"rawmemchr", "v*vC*i"},
                                     {"reallocarray", "v*v*zz"}, {"strcasestr", "c*cC*cC*"},
                                     {"strchrnul", "c*cC*i"},    {"strlcat", "zc*cC*z"},
                                     {"strlcpy", "zc*cC*z"},     {"strnlen", "zcC*z"},
                                     {"strsep", "c*c**cC*"},     {"strtok_r", "c*c*cC*c**"}};

const char* findEncoded(llvm::ArrayRef<Encoded> table, std::string_view name) {
  const auto* found = std::ranges::find(table, name, &Encoded::name);
  return found == table.end() ? nullptr : found->type;
}

/// Moves `text` past the type.
clang::QualType decodeType(const clang::ASTContext& context, const char*& text) {
  clang::ASTContext::GetBuiltinTypeError error{};
  bool needsConstant = false;
  return context.DecodeTypeStr(text, context, error, needsConstant, /*AllowTypeModifiers=*/true);
}

/// Null for an unknown name, and for a function that needs a type such as `FILE`.
clang::QualType libcPrototype(const clang::ASTContext& context, llvm::StringRef name) {
  if (const char* text = findEncoded(libcFunctions, name)) {
    clang::QualType result = decodeType(context, text);
    llvm::SmallVector<clang::QualType> parameters;
    while (*text) parameters.push_back(decodeType(context, text));
    return context.getFunctionType(result, parameters, {});
  }
  for (unsigned id = clang::Builtin::NotBuiltin + 1; id < clang::Builtin::FirstTSBuiltin; ++id) {
    if (context.BuiltinInfo.getName(id) != name || !context.BuiltinInfo.isPredefinedLibFunction(id)) continue;
    clang::ASTContext::GetBuiltinTypeError error{};
    return context.GetBuiltinType(id, error);
  }
  return {};
}

clang::QualType resultType(const clang::ASTContext& context, const program::ReflectionFunction& function) {
  using enum program::ReflectionFunction::Result;
  switch (function.result) {
  case Void: return context.VoidTy;
  case Char: return context.CharTy;
  case Int: return context.IntTy;
  case Pointer: return context.VoidPtrTy;
  case Word: break;
  }
  return context.getSizeType();
}

clang::NamedDecl* declareTypedef(clang::ASTContext& context, llvm::StringRef name, const char* encoded) {
  return context.buildImplicitTypedef(decodeType(context, encoded), name);
}

/// An enumerator can stand wherever a constant can, and unlike a macro it can be shadowed.
clang::NamedDecl* declareConstant(clang::ASTContext& context, llvm::StringRef name, clang::QualType type,
                                  unsigned value) {
  auto* enumeration = clang::EnumDecl::Create(context, context.getTranslationUnitDecl(), {}, {}, nullptr,
                                              nullptr, false, false, false);
  enumeration->startDefinition();
  auto* constant = clang::EnumConstantDecl::Create(context, enumeration, {}, &context.Idents.get(name), type,
                                                   nullptr, context.MakeIntValue(value, type));
  enumeration->addDecl(constant);
  enumeration->completeDefinition(type, type, context.getIntWidth(type) - 1, 0);
  return constant;
}

std::unique_ptr<clang::ASTImporter> makeImporter(clang::ASTContext& to, const Translation* from) {
  if (!from) return nullptr;
  return std::make_unique<clang::ASTImporter>(to, to.getSourceManager().getFileManager(), from->context(),
                                              from->context().getSourceManager().getFileManager(),
                                              /*MinimalImport=*/false);
}

template <typename T>
T* findOrdinary(const Translation& translation, llvm::StringRef name) {
  return llvm::dyn_cast_or_null<T>(translation.findAtFileScope(name, clang::Decl::IDNS_Ordinary));
}

clang::TagDecl* findTagDefinition(const Translation& translation, llvm::StringRef name) {
  auto* tag =
      llvm::dyn_cast_or_null<clang::TagDecl>(translation.findAtFileScope(name, clang::Decl::IDNS_Tag));
  return tag ? tag->getDefinition() : nullptr;
}

} // namespace

clang::FunctionDecl* declareFunction(clang::ASTContext& context, llvm::StringRef name, clang::QualType type) {
  auto* function = clang::FunctionDecl::Create(context, context.getTranslationUnitDecl(), {}, {},
                                               &context.Idents.get(name), type, nullptr, clang::SC_Extern,
                                               false, false, type->isFunctionProtoType());
  function->setImplicit();
  if (const auto* prototype = type->getAs<clang::FunctionProtoType>()) {
    llvm::SmallVector<clang::ParmVarDecl*> parameters;
    for (clang::QualType parameter : prototype->getParamTypes()) {
      parameters.push_back(clang::ParmVarDecl::Create(context, function, {}, {}, nullptr, parameter, nullptr,
                                                      clang::SC_None, nullptr));
      parameters.back()->setScopeInfo(0, parameters.size() - 1);
    }
    function->setParams(parameters);
  }
  return function;
}

const program::ReflectionFunction* findUndeclaredReflectionFunction(llvm::StringRef name) {
  return program::findReflectionFunction(name == "assert" ? "_assert" : name);
}

Supplier::Supplier(clang::ASTContext& context, const Settings& settings, const Hints& hints)
    : context_(context), settings_(settings), hints_(hints),
      fromDonor_(makeImporter(context, hints.donor.get())),
      fromEarlier_(makeImporter(context, hints.earlier.get())) {}

Supplier::~Supplier() = default;

bool Supplier::LookupUnqualified(clang::LookupResult& result, clang::Scope* /*scope*/) {
  const clang::IdentifierInfo* identifier = result.getLookupName().getAsIdentifierInfo();
  if (!identifier) return false;
  clang::NamedDecl* found = nullptr;
  if (result.getLookupKind() == clang::Sema::LookupTagName) {
    found = importTag(identifier->getName());
  } else if (result.getLookupKind() == clang::Sema::LookupOrdinaryName && !result.isForRedeclaration()) {
    auto [entry, isNew] = supplied_.try_emplace(identifier->getName());
    if (isNew) entry->second = supply(identifier->getName());
    found = entry->second;
  }
  if (found) result.addDecl(found);
  return found != nullptr;
}

clang::NamedDecl* Supplier::supply(llvm::StringRef name) {
  if (hints_.ownFunctions.contains(name.str())) return importOwnFunction(name);
  if (clang::NamedDecl* imported = importTypeOrEnumerator(name)) return imported;
  if (clang::NamedDecl* reflection = settings_.reflection ? supplyReflection(name) : nullptr)
    return reflection;
  if (const char* type = findEncoded(gccFloatTypes, name)) return declareTypedef(context_, name, type);
  clang::QualType prototype = libcPrototype(context_, name);
  return prototype.isNull() ? nullptr : declareFunction(context_, name, prototype);
}

clang::NamedDecl* Supplier::supplyReflection(llvm::StringRef name) {
  if (const char* type = findEncoded(reflectionTypes, name)) return declareTypedef(context_, name, type);
  if (std::optional<unsigned> value = constantValue(name)) {
    bool isTruthValue = name == "true" || name == "false";
    return declareConstant(context_, name, isTruthValue ? context_.IntTy : context_.getSizeType(), *value);
  }
  const program::ReflectionFunction* function = findUndeclaredReflectionFunction(name);
  if (!function) return nullptr;
  // Without a prototype any operand is accepted. Each is checked and converted once the file is parsed.
  return declareFunction(context_, name, context_.getFunctionNoProtoType(resultType(context_, *function)));
}

std::optional<unsigned> Supplier::constantValue(llvm::StringRef name) const {
  return llvm::StringSwitch<std::optional<unsigned>>(name)
      .Cases("NULL", "false", 0)
      .Case("true", 1)
      .Case("CHAR_SIZE", context_.getCharWidth())
      .Case("INT_SIZE", context_.getTypeSize(context_.IntTy))
      .Case("LONG_SIZE", context_.getTypeSize(context_.LongTy))
      .Case("PTR_SIZE", context_.getTypeSize(context_.VoidPtrTy))
      .Default(std::nullopt);
}

clang::NamedDecl* Supplier::importTag(llvm::StringRef name) {
  if (!hints_.donor || findTagDefinition(*hints_.earlier, name)) return nullptr;
  clang::TagDecl* tag = findTagDefinition(*hints_.donor, name);
  return tag ? importFromDonor(*tag) : nullptr;
}

clang::NamedDecl* Supplier::importTypeOrEnumerator(llvm::StringRef name) {
  auto* found = hints_.donor ? findOrdinary<clang::NamedDecl>(*hints_.donor, name) : nullptr;
  if (!llvm::isa_and_nonnull<clang::TypedefNameDecl, clang::EnumConstantDecl>(found)) return nullptr;
  return importFromDonor(*found);
}

clang::NamedDecl* Supplier::importFromDonor(clang::NamedDecl& declaration) {
  clang::Decl* imported = llvm::expectedToOptional(fromDonor_->Import(&declaration)).value_or(nullptr);
  return llvm::cast_or_null<clang::NamedDecl>(imported);
}

clang::NamedDecl* Supplier::importOwnFunction(llvm::StringRef name) {
  clang::QualType own = findOrdinary<clang::FunctionDecl>(*hints_.earlier, name)->getType();
  std::optional<clang::QualType> type = llvm::expectedToOptional(fromEarlier_->Import(own));
  return type ? declareFunction(context_, name, *type) : nullptr;
}

std::set<std::string> Supplier::contradictedFunctions(const Translation& finished) const {
  std::set<std::string> names;
  for (const auto& [name, declaration] : supplied_) {
    const auto* supplied = llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration);
    const auto* own = supplied ? findOrdinary<clang::FunctionDecl>(finished, name) : nullptr;
    if (!own || !own->isDefined()) continue;
    bool isStub = settings_.reflection && own->isExternallyVisible() && program::isReflectionFunction(name);
    if (!isStub && !context_.hasSameType(own->getType(), supplied->getType())) names.insert(name.str());
  }
  return names;
}

std::set<std::string> Supplier::macrosFor(const std::set<std::string>& names) const {
  std::set<std::string> macros;
  for (const std::string& name : names)
    if (std::optional<unsigned> value = constantValue(name); value && *value != 0 && settings_.reflection)
      macros.insert(name + "=" + std::to_string(*value));
  return macros;
}

} // namespace summbv::frontend
