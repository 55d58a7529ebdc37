#include <summbv/validate.h>

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/CommandLine.h>

int main(int argc, char** argv) {
  // Two copies of LLVM that see each other register their options twice, which aborts.
  llvm::cl::opt<std::string> file(llvm::cl::Positional, llvm::cl::Required);
  llvm::cl::ParseCommandLineOptions(argc, argv);
  llvm::LLVMContext context;
  llvm::Module module("own", context);
  const summbv::Report report =
      summbv::validate({.function = {file.getValue(), "divided"}, .summary = {file.getValue(), "shifted"}});
  module.getOrInsertFunction("after", llvm::Type::getVoidTy(context));
  return report.verdict == summbv::Verdict::Neither && module.getFunction("after") ? 0 : 1;
}
