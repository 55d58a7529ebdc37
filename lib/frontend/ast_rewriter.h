// What is changed in the syntax tree, and noted from it, before Clang generates code.
#pragma once

#include "frontend/translation.h"

namespace summbv::frontend {

/// Gives the reflection API its operands as words, keeps faults visible that Clang would fold or truncate
/// away, and makes an `extern inline` function a weak definition. Notes the jump statements.
void rewriteFunction(clang::FunctionDecl& function, Translation& translation, SourceFacts& facts);

FunctionFacts describeFunction(const clang::FunctionDecl& function);

PackedAlignments alignmentsOf(const std::vector<const clang::RecordDecl*>& records);

} // namespace summbv::frontend
