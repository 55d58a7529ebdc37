#include "frontend/translation.h"

#include "frontend/clang_options.h"
#include "frontend/nesting.h"
#include "frontend/supplier.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/FrontendOptions.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Parse/ParseAST.h>
#include <clang/Sema/Sema.h>
#include <clang/Serialization/PCHContainerOperations.h>

namespace summbv::frontend {
namespace {

SourceLocation placeOf(const clang::Diagnostic& diagnostic, const std::string& mainFile) {
  if (!diagnostic.hasSourceManager() || diagnostic.getLocation().isInvalid()) return {mainFile};
  const clang::SourceManager& sources = diagnostic.getSourceManager();
  clang::PresumedLoc place = sources.getPresumedLoc(sources.getFileLoc(diagnostic.getLocation()));
  if (place.isInvalid()) return {mainFile};
  return {place.getFilename(), place.getLine(), place.getColumn()};
}

} // namespace

struct DiagnosticLog : clang::DiagnosticConsumer {
  explicit DiagnosticLog(std::string file) : mainFile(std::move(file)) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    if (diagnostic.getID() == clang::diag::warn_pp_undef_identifier)
      undefinedInConditions.insert(diagnostic.getArgIdentifier(0)->getName().str());
    if (level < clang::DiagnosticsEngine::Error) return;
    llvm::SmallString<128> message;
    diagnostic.FormatDiagnostic(message);
    errors.emplace_back(message.str().str(), placeOf(diagnostic, mainFile));
  }

  std::string mainFile;
  std::vector<Error> errors;
  /// Names that an `#if` took for 0.
  std::set<std::string> undefinedInConditions;
};

/// Code is generated only after the whole file has been seen.
struct Recorder : clang::ASTConsumer {
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) {
      declarations.topLevel.push_back(declaration);
      if (reflecting) hideLibcAssert(*declaration);
    }
    return true;
  }

  void CompleteTentativeDefinition(clang::VarDecl* variable) override {
    declarations.tentative.push_back(variable);
  }

  void HandleTagDeclDefinition(clang::TagDecl* tag) override {
    const auto* record = llvm::dyn_cast<clang::RecordDecl>(tag);
    if (record && (record->hasAttr<clang::PackedAttr>() || record->hasAttr<clang::MaxFieldAlignmentAttr>()))
      declarations.packed.push_back(record);
  }

  /// glibc's `__assert` takes three arguments, and the reflection API's takes one.
  void hideLibcAssert(clang::Decl& declaration) const {
    auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (!function || function->getName() != "__assert" || function->getNumParams() != 3) return;
    if (function->hasBody() || !reflecting->TUScope->isDeclScope(function)) return;
    reflecting->TUScope->RemoveDecl(function);
    reflecting->IdResolver.RemoveDecl(function);
  }

  Declarations declarations;
  /// Null without the reflection API.
  clang::Sema* reflecting = nullptr;
};

/// The parts of a `clang::CompilerInstance` that C needs, each after those that it refers to.
struct Translation::Compiler {
  Compiler(const Source& source, Settings given, Hints known)
      : settings(std::move(given)), hints(std::move(known)), options(source, settings), log(source.name),
        diagnostics(new clang::DiagnosticIDs, new clang::DiagnosticOptions, &log, /*ShouldOwnClient=*/false),
        files({}, options.files), sources(diagnostics, files),
        target(clang::TargetInfo::CreateTargetInfo(diagnostics, options.target)),
        headers(options.headerSearch, sources, diagnostics, options.language, target.get()) {
    makeLenient(diagnostics);
    diagnostics.setSeverity(clang::diag::warn_pp_undef_identifier, clang::diag::Severity::Remark, {});
    target->adjust(diagnostics, options.language);
    openMainFile(source);
    startPreprocessor();
    context.emplace(options.language, sources, preprocessor->getIdentifierTable(),
                    preprocessor->getSelectorTable(), preprocessor->getBuiltinInfo(), clang::TU_Complete);
    context->InitBuiltinTypes(*target);
    sema.emplace(*preprocessor, *context, recorder);
    if (settings.reflection) recorder.reflecting = &*sema;
    supplier = new Supplier(*context, settings, hints);
    sema->addExternalSource(supplier.get());
  }

  void openMainFile(const Source& source) {
    clang::FileEntryRef file =
        files.getVirtualFileRef(source.name, static_cast<off_t>(source.text.size()), 0);
    sources.overrideFileContents(file, llvm::MemoryBuffer::getMemBufferCopy(source.text, source.name));
    sources.setMainFileID(sources.createFileID(file, {}, clang::SrcMgr::C_User));
  }

  void startPreprocessor() {
    for (const std::string& macro : hints.macros) options.preprocessor->addMacroDef(macro);
    preprocessor.emplace(options.preprocessor, diagnostics, options.language, sources, headers, modules);
    preprocessor->Initialize(*target);
    clang::InitializePreprocessor(*preprocessor, *options.preprocessor, clang::RawPCHContainerReader(),
                                  clang::FrontendOptions(), options.codeGeneration);
    clang::ApplyHeaderSearchOptions(headers, *options.headerSearch, options.language, target->getTriple());
    preprocessor->getBuiltinInfo().initializeBuiltins(preprocessor->getIdentifierTable(), options.language);
  }

  Settings settings;
  Hints hints;
  ClangOptions options;
  DiagnosticLog log;
  clang::DiagnosticsEngine diagnostics;
  clang::FileManager files;
  clang::SourceManager sources;
  llvm::IntrusiveRefCntPtr<clang::TargetInfo> target;
  clang::HeaderSearch headers;
  clang::TrivialModuleLoader modules;
  std::optional<clang::Preprocessor> preprocessor;
  std::optional<clang::ASTContext> context;
  Recorder recorder;
  llvm::IntrusiveRefCntPtr<Supplier> supplier;
  std::optional<clang::Sema> sema;
};

Translation::Translation(const Source& source, const Settings& settings, Hints hints)
    : compiler_(std::make_unique<Compiler>(source, settings, std::move(hints))) {
  NestingGuard guard(*compiler_->sema);
  clang::ParseAST(*compiler_->sema);
  guard.throwIfStopped();
}

Translation::~Translation() = default;

bool Translation::failed() const { return !errors().empty(); }

const std::vector<Error>& Translation::errors() const { return compiler_->log.errors; }

void Translation::throwIfFailed() const {
  if (failed()) throw Error(errors().front());
}

void Translation::reportError(clang::SourceLocation where, const std::string& message) {
  clang::DiagnosticsEngine& diagnostics = compiler_->diagnostics;
  diagnostics.Report(where, diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0")) << message;
}

const Settings& Translation::settings() const { return compiler_->settings; }

clang::ASTContext& Translation::context() const { return *compiler_->context; }

const Declarations& Translation::declarations() const { return compiler_->recorder.declarations; }

clang::NamedDecl* Translation::findAtFileScope(llvm::StringRef name, unsigned identifierNamespace) const {
  for (clang::NamedDecl* declaration : compiler_->sema->IdResolver.decls(&context().Idents.get(name)))
    if (declaration->isInIdentifierNamespace(identifierNamespace)) return declaration;
  return nullptr;
}

Hints Translation::lessons() const {
  return {.ownFunctions = compiler_->supplier->contradictedFunctions(*this),
          .macros = compiler_->supplier->macrosFor(compiler_->log.undefinedInConditions)};
}

std::unique_ptr<clang::CodeGenerator> Translation::makeGenerator(llvm::LLVMContext& llvmContext) {
  const ClangOptions& options = compiler_->options;
  return std::unique_ptr<clang::CodeGenerator>(clang::CreateLLVMCodeGen(
      compiler_->diagnostics, compiler_->log.mainFile, options.files, *options.headerSearch,
      *options.preprocessor, options.codeGeneration, llvmContext));
}

} // namespace summbv::frontend
