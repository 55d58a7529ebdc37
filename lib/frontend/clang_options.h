// How Clang is set up. The options are set directly: its driver and option parser cost more than a small
// file.
#pragma once

#include "frontend/frontend.h"
#include "frontend/source.h"

#include <clang/Basic/CodeGenOptions.h>
#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/LangOptions.h>
#include <clang/Basic/TargetOptions.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace summbv::frontend {

struct ClangOptions {
  ClangOptions(const Source& source, const Settings& settings);

  std::shared_ptr<clang::TargetOptions> target;
  clang::LangOptions language;
  clang::CodeGenOptions codeGeneration;
  std::shared_ptr<clang::HeaderSearchOptions> headerSearch;
  std::shared_ptr<clang::PreprocessorOptions> preprocessor;
  /// The host's files and the resource headers.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files;
};

/// Turns off every warning, and the errors that older compilers only warned of.
void makeLenient(clang::DiagnosticsEngine& diagnostics);

} // namespace summbv::frontend
