#include "frontend/clang_options.h"

#include "frontend/resource_headers.h"

#include <summbv/files.h>

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Path.h>
#include <llvm/TargetParser/Triple.h>

namespace summbv::frontend {
namespace {

constexpr llvm::StringLiteral resourceDirectory = "/<summbv>/include";

std::span<const CompilerFlag> flagsOf(const Source& source, const Settings& settings) {
  const auto found = settings.options.flags.find(source.name);
  return found == settings.options.flags.end() ? std::span<const CompilerFlag>() : found->second;
}

std::shared_ptr<clang::TargetOptions> targetOptions(DataModel model) {
  auto options = std::make_shared<clang::TargetOptions>();
  options->Triple = model == DataModel::LP64 ? "x86_64-pc-linux-gnu" : "i386-pc-linux-gnu";
  options->CPU = model == DataModel::LP64 ? "x86-64" : "i686";
  // With SSE2, floats have no excess precision, which is what the IR says in any case.
  options->FeaturesAsWritten = {"+sse2"};
  options->CodeModel = "default";
  return options;
}

/// Clang folds or truncates the operands of these faults away, unless it is asked to check for them.
clang::SanitizerSet sanitizers(bool overflowChecks) {
  clang::SanitizerSet checks;
  checks.set(clang::SanitizerKind::ShiftExponent, true);
  checks.set(clang::SanitizerKind::IntegerDivideByZero, true);
  checks.set(clang::SanitizerKind::ShiftBase, overflowChecks);
  checks.set(clang::SanitizerKind::SignedIntegerOverflow, overflowChecks);
  return checks;
}

void setLanguage(clang::LangOptions& options, const llvm::Triple& triple, bool overflowChecks) {
  std::vector<std::string> implicitIncludes;
  clang::LangOptions::setLangDefaults(options, clang::Language::C, triple, implicitIncludes,
                                      clang::LangStandard::lang_gnu17);
  options.GNUCVersion = 40201;
  options.GNUKeywords = true;
  options.GNUInline = true;
  options.NoBuiltin = true;
  options.NoInlineDefine = true;
  options.MathErrno = true;
  options.SpellChecking = false;
  // The constructor's defaults for these are not those of Clang's command line.
  options.ConvergentFunctions = false;
  options.MaxBitIntWidth = 0;
  options.setDefaultFPContractMode(clang::LangOptions::FPM_Off);
  options.setComplexRange(clang::LangOptions::CX_Full);
  options.Sanitize = sanitizers(overflowChecks);
  if (!overflowChecks) options.setSignedOverflowBehavior(clang::LangOptions::SOB_Defined);
}

void setCodeGeneration(clang::CodeGenOptions& options, const Source& source, bool overflowChecks) {
  options.MainFileName = source.name;
  options.CodeModel = "default";
  options.RelocationModel = llvm::Reloc::Static;
  options.NoCommon = false;
  // The constructor's defaults for these are not those of Clang's command line.
  options.MergeAllConstants = false;
  options.RegisterGlobalDtorsWithAtExit = false;
  options.SanitizeTrap = sanitizers(overflowChecks);
  // Lifetime markers, although nothing is optimised.
  options.SanitizeAddressUseAfterScope = true;
  options.setDebugInfo(llvm::codegenoptions::FullDebugInfo);
  options.DebugColumnInfo = true;
  // Version 5 would checksum every file.
  options.DwarfVersion = 4;
  // No absolute path starts with it, so every path stays as it was given.
  options.DebugCompilationDir = ".";
}

std::shared_ptr<clang::HeaderSearchOptions> headerSearchOptions(const Source& source,
                                                                const Settings& settings) {
  auto options = std::make_shared<clang::HeaderSearchOptions>();
  for (const std::filesystem::path& directory : settings.options.includeDirectories)
    options->AddPath(directory.string(), clang::frontend::Angled, false, true);
  for (const auto& [name, value] : flagsOf(source, settings)) {
    const auto group = llvm::StringSwitch<std::optional<clang::frontend::IncludeDirGroup>>(name)
                           .Case("-iquote", clang::frontend::Quoted)
                           .Case("-I", clang::frontend::Angled)
                           .Case("-isystem", clang::frontend::System)
                           .Case("-idirafter", clang::frontend::After)
                           .Default(std::nullopt);
    if (group) options->AddPath(value, *group, false, true);
  }
  // glibc's x86-64 headers serve both data models.
  for (const char* directory :
       {resourceDirectory.data(), "/usr/local/include", "/usr/include/x86_64-linux-gnu", "/usr/include"})
    options->AddPath(directory, clang::frontend::System, false, true);
  return options;
}

std::shared_ptr<clang::PreprocessorOptions> preprocessorOptions(const Source& source,
                                                                const Settings& settings) {
  auto options = std::make_shared<clang::PreprocessorOptions>();
  if (source.isPreprocessed) {
    options->UsePredefines = false;
    // For GCC, glibc names a deallocator in this attribute, which Clang rejects.
    options->addMacroDef("__malloc__(...)=__malloc__");
  }
  for (const auto& [name, value] : flagsOf(source, settings)) {
    if (name == "-D") options->addMacroDef(value);
    if (name == "-U") options->addMacroUndef(value);
    if (name == "-include" && !source.isPreprocessed) options->Includes.push_back(value);
  }
  for (const std::string& define : settings.options.defines) options->addMacroDef(define);
  return options;
}

/// Adding a file hashes its contents, so each header is added only when it is asked for.
class ResourceFiles final : public llvm::vfs::InMemoryFileSystem {
public:
  ResourceFiles() {
    addFile(resourceDirectory, 0, llvm::MemoryBuffer::getMemBuffer(""), {}, {},
            llvm::sys::fs::file_type::directory_file);
  }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    provide(path.str());
    return InMemoryFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    provide(path.str());
    return InMemoryFileSystem::openFileForRead(path);
  }

private:
  void provide(const std::string& path) {
    llvm::StringRef name = path;
    if (!name.consume_front(resourceDirectory) || !name.consume_front("/")) return;
    // Clang looks for a header's folder first.
    for (const ResourceHeader& header : resourceHeaders())
      if (name == llvm::StringRef(header.name) || name == llvm::sys::path::parent_path(header.name))
        addFileNoOwn(resourceDirectory + "/" + header.name, 0, {header.text, header.name});
  }
};

/// The host's files. A header that is looked for in vain is reported too: were it there, it would be used.
class WatchedFiles final : public llvm::vfs::ProxyFileSystem {
public:
  explicit WatchedFiles(const Settings& settings)
      : ProxyFileSystem(llvm::vfs::getRealFileSystem()), onFile_(settings.options.onFile) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    if (onFile_) onFile_(path.str());
    return ProxyFileSystem::status(path);
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    if (onFile_) onFile_(path.str());
    auto file = ProxyFileSystem::openFileForRead(path);
    if (!file) return file;
    if (const auto status = (*file)->status(); status && status->getSize() > largestSource)
      return std::make_error_code(std::errc::file_too_large);
    return file;
  }

private:
  decltype(CompileOptions::onFile) onFile_;
};

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> fileSystem(const Settings& settings) {
  auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<WatchedFiles>(settings));
  files->pushOverlay(llvm::makeIntrusiveRefCnt<ResourceFiles>());
  return files;
}

} // namespace

ClangOptions::ClangOptions(const Source& source, const Settings& settings)
    : target(targetOptions(settings.dataModel)), headerSearch(headerSearchOptions(source, settings)),
      preprocessor(preprocessorOptions(source, settings)), files(fileSystem(settings)) {
  const bool overflowChecks =
      settings.overflowChecks && !llvm::is_contained(flagsOf(source, settings), CompilerFlag{"-fwrapv"});
  setLanguage(language, llvm::Triple(target->Triple), overflowChecks);
  setCodeGeneration(codeGeneration, source, overflowChecks);
}

void makeLenient(clang::DiagnosticsEngine& diagnostics) {
  diagnostics.setIgnoreAllWarnings(true);
  diagnostics.setSuppressSystemWarnings(true);
  for (const char* group : {"implicit-function-declaration", "implicit-int", "int-conversion",
                            "incompatible-pointer-types", "return-type"})
    diagnostics.setSeverityForGroup(clang::diag::Flavor::WarningOrError, group,
                                    clang::diag::Severity::Ignored);
}

} // namespace summbv::frontend
