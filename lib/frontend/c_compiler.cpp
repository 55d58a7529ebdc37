#include "frontend/c_compiler.h"

#include "frontend/ast_rewriter.h"
#include "frontend/declarations.h"
#include "frontend/lifetime_marks.h"
#include "frontend/nesting.h"
#include "frontend/translation.h"

#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/SourceManager.h>
#include <clang/CodeGen/BackendUtil.h>
#include <clang/CodeGen/ModuleBuilder.h>

// This embeds GPU code, of which there is none. Clang's own definition is the code generator's only tie to
// its back-end file, which would link every pass of LLVM and run their static initialisers at each start.
[[gnu::weak]] void clang::EmbedObject(llvm::Module*, const CodeGenOptions&, DiagnosticsEngine&) {}

namespace summbv::frontend {
namespace {

std::unique_ptr<Translation> parse(const Origin& origin);

std::unique_ptr<Translation> parseTypesOf(Unit& unit, const Settings& settings) {
  if (unit.origin().source) return parse(unit.origin());
  return parse({.settings = settings, .source = Source{"<types>", declareTypesOf(unit)}});
}

OwnedModule generate(Translation& translation, SourceFacts& facts) {
  OwnedModule result;
  std::unique_ptr<clang::CodeGenerator> generator = translation.makeGenerator(*result.context);
  clang::ASTContext& context = translation.context();
  const clang::SourceManager& sources = context.getSourceManager();
  generator->Initialize(context);

  const bool pointersInMemory = translation.settings().pointersInMemory;
  LifetimeMarks marks;
  for (clang::Decl* declaration : translation.declarations().topLevel) {
    auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    bool hasBody = function && function->doesThisDeclarationHaveABody();
    if (hasBody) {
      addLifetimeMarks(*function, marks, pointersInMemory);
      rewriteFunction(*function, translation, facts);
    }
    generator->HandleTopLevelDecl(clang::DeclGroupRef(declaration));
    if (!hasBody || sources.isInSystemHeader(function->getLocation())) continue;
    // A static function that nothing calls may still be the one under test.
    generator->GetAddrOfGlobal(function, /*isForDefinition=*/false);
    facts.functions[generator->GetMangledName(function)] = describeFunction(*function);
  }
  for (clang::VarDecl* variable : translation.declarations().tentative)
    generator->CompleteTentativeDefinition(variable);
  generator->HandleTranslationUnit(context);
  translation.throwIfFailed();

  facts.packedAlignments = alignmentsOf(translation.declarations().packed);
  result.module.reset(generator->ReleaseModule());
  for (llvm::Function& function : *result.module) {
    if (pointersInMemory && !function.isDeclaration()) endTemporaries(function);
    if (!marks.empty()) applyLifetimeMarks(function, marks);
  }
  return result;
}

/// Most files are parsed once. A second attempt uses what only the end of the first could tell.
std::unique_ptr<Translation> parse(const Origin& origin) {
  auto first = std::make_unique<Translation>(*origin.source, origin.settings, Hints{});
  Hints hints = first->lessons();
  if (first->failed() && origin.typesFrom) hints.donor = parseTypesOf(*origin.typesFrom, origin.settings);
  if (!hints.donor && hints.ownFunctions.empty() && hints.macros.empty()) return first;
  hints.earlier = std::move(first);
  return std::make_unique<Translation>(*origin.source, origin.settings, std::move(hints));
}

} // namespace

void parseC(const Origin& origin, llvm::function_ref<void(Translation&)> use) {
  withEnoughStack([&] { use(*parse(origin)); });
}

UnitRef generateUnit(Translation& translation, Origin origin) {
  translation.throwIfFailed();
  OwnedModule ir = generate(translation, origin.facts);
  return std::make_shared<Unit>(std::move(ir), std::move(origin));
}

UnitRef compileC(Origin origin) {
  UnitRef unit;
  parseC(origin, [&](Translation& translation) { unit = generateUnit(translation, std::move(origin)); });
  return unit;
}

} // namespace summbv::frontend
