#include "frontend/bitcode.h"

#include <llvm/AsmParser/LLParser.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/TargetParser/Triple.h>

namespace summbv::frontend {
namespace {

/// Without a handler, a context prints its diagnostics and exits on an error.
struct SilentHandler : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo&) override { return true; }
};

void require(llvm::Error error, const std::string& file) {
  if (error) throw Error("invalid bitcode: " + llvm::toString(std::move(error)), {file});
}

template <typename T>
T require(llvm::Expected<T> value, const std::string& file) {
  require(value.takeError(), file);
  return std::move(*value);
}

llvm::MemoryBufferRef bufferOf(const Source& ir) { return {ir.text, ir.name}; }

bool isText(const Source& ir) { return ir.name.ends_with(".ll"); }

std::string tripleOf(const Source& ir) {
  if (!isText(ir)) return require(llvm::getBitcodeTargetTriple(bufferOf(ir)), ir.name);
  for (llvm::StringRef line : llvm::split(ir.text, '\n')) {
    line = line.ltrim();
    if (line.consume_front("target") && line.ltrim().starts_with("triple"))
      return line.split('"').second.split('"').first.str();
  }
  return {};
}

std::string describe(DataModel model) { return model == DataModel::LP64 ? "x86-64 (LP64)" : "x86 (ILP32)"; }

/// For IR that states no layout.
std::string defaultLayout(DataModel model) {
  return model == DataModel::LP64 ? "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
                                  : "e-m:e-p:32:32-i128:128-f64:32:64-f80:32-n8:16:32-S128";
}

/// LLVM's parser recurses into brackets with no limit of its own.
void checkBrackets(const Source& ir, llvm::SourceMgr& sources, llvm::LLVMContext& context) {
  using namespace llvm::lltok;
  constexpr unsigned deepestBrackets = 256;
  llvm::SMDiagnostic error;
  llvm::LLLexer lexer(ir.text, sources, error, context);
  unsigned depth = 0;
  for (Kind kind = lexer.Lex(); kind != Eof && kind != llvm::lltok::Error; kind = lexer.Lex()) {
    if (depth > 0 && llvm::is_contained({rparen, rsquare, rbrace, greater}, kind)) --depth;
    if (llvm::is_contained({lparen, lsquare, lbrace, less}, kind) && ++depth > deepestBrackets)
      throw summbv::Error("brackets nest past the limit of " + std::to_string(deepestBrackets),
                          {ir.name, sources.FindLineNumber(lexer.getLoc())});
  }
}

// LLVM's usual entry points upgrade debug information, which aborts on an invalid module. These two do not.

void parseText(const Source& ir, llvm::DataLayoutCallbackTy chooseLayout, OwnedModule& into) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(bufferOf(ir)), {});
  sources.setDiagHandler([](const llvm::SMDiagnostic&, void*) {});
  checkBrackets(ir, sources, *into.context);
  into.module = std::make_unique<llvm::Module>(ir.name, *into.context);
  llvm::SMDiagnostic error;
  llvm::LLParser parser(ir.text, sources, error, into.module.get(), nullptr, *into.context);
  if (parser.Run(/*UpgradeDebugInfo=*/false, chooseLayout))
    throw Error(error.getMessage().str(), {ir.name, static_cast<unsigned>(std::max(error.getLineNo(), 0)),
                                           static_cast<unsigned>(error.getColumnNo() + 1)});
}

void parseBitcode(const Source& ir, llvm::DataLayoutCallbackTy chooseLayout, OwnedModule& into) {
  auto buffer = llvm::MemoryBuffer::getMemBufferCopy(ir.text, ir.name);
  into.module = require(
      llvm::getLazyBitcodeModule(*buffer, *into.context, false, false, llvm::ParserCallbacks(chooseLayout)),
      ir.name);
  into.module->setOwnedMemoryBuffer(std::move(buffer));
  require(into.module->materializeMetadata(), ir.name);
  for (llvm::Function& function : *into.module) require(function.materialize(), ir.name);
}

void verify(llvm::Module& module, const std::string& file) {
  if (llvm::getDebugMetadataVersionFromModule(module) != llvm::DEBUG_METADATA_VERSION)
    llvm::StripDebugInfo(module);
  std::string complaints;
  llvm::raw_string_ostream stream(complaints);
  if (llvm::verifyModule(module, &stream))
    throw Error("invalid IR: " + complaints.substr(0, complaints.find('\n')), {file});
}

} // namespace

std::optional<DataModel> targetOf(const Source& ir) {
  llvm::Triple triple(tripleOf(ir));
  if (triple.str().empty()) return std::nullopt;
  if (!triple.isX86() || triple.isX32() || !triple.isOSBinFormatELF())
    throw Error("the bitcode is for " + triple.str() + ", not for x86 or x86-64 Linux", {ir.name});
  return triple.isArch64Bit() ? DataModel::LP64 : DataModel::ILP32;
}

OwnedModule readModule(const Source& ir, DataModel model) {
  if (DataModel target = targetOf(ir).value_or(model); target != model)
    throw Error("the bitcode is for " + describe(target) + ", but the data model is " + describe(model),
                {ir.name});

  OwnedModule result;
  result.context->setDiagnosticHandler(std::make_unique<SilentHandler>());
  auto chooseLayout = [&](llvm::StringRef, llvm::StringRef stated) {
    return stated.empty() ? std::optional(defaultLayout(model)) : std::nullopt;
  };
  (isText(ir) ? parseText : parseBitcode)(ir, chooseLayout, result);

  const llvm::DataLayout& layout = result.module->getDataLayout();
  if (layout.isBigEndian() || layout.getPointerSize() != (model == DataModel::LP64 ? 8 : 4))
    throw Error("the bitcode's data layout is not that of " + describe(model), {ir.name});
  verify(*result.module, ir.name);
  result.module->setIsNewDbgInfoFormat(true);
  return result;
}

OwnedModule openLibrary(std::string_view bitcode) {
  OwnedModule result;
  result.context->setDiscardValueNames(true);
  result.module = require(llvm::getLazyBitcodeModule({bitcode, "models"}, *result.context, true), {});
  return result;
}

} // namespace summbv::frontend
