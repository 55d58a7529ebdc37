#include "harness.h"

#include "print.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Program.h>

namespace summbv::test {

std::filesystem::path Folder::bitcode(const std::filesystem::path& source, const std::string& output,
                                      DataModel model, const std::string& flags) const {
  std::filesystem::path result = path(output);
  llvm::SmallVector<llvm::StringRef> command{SUMMBV_CLANG,
                                             "-w",
                                             "-emit-llvm",
                                             source.native(),
                                             "-o",
                                             result.native(),
                                             output.ends_with(".ll") ? "-S" : "-c",
                                             model == DataModel::LP64 ? "-m64" : "-m32"};
  llvm::SplitString(flags, command);
  REQUIRE(llvm::sys::ExecuteAndWait(SUMMBV_CLANG, command) == 0);
  return result;
}

std::shared_ptr<program::Program> linkOne(const frontend::UnitRef& unit, DataModel model) {
  return frontend::link({.units = {{unit}}, .dataModel = model});
}

std::shared_ptr<program::Program> build(std::string_view text, const frontend::Settings& settings) {
  return linkOne(frontend::compileText("test.c", text, settings), settings.dataModel);
}

program::FunctionId functionIn(program::Program& program, std::string_view name) {
  INFO(name);
  std::optional<program::FunctionId> id = program.findFunction(name);
  REQUIRE(id);
  return *id;
}

const program::Code& codeOf(program::Program& program, std::string_view name) {
  const program::Code& code = program.code(functionIn(program, name));
  INFO(print(code, program));
  verify(code, program.pointerWidth());
  return code;
}

std::string listingOf(program::Program& program, std::string_view name) {
  return print(codeOf(program, name), program);
}

std::size_t count(const program::Code& code, program::Opcode opcode) {
  return std::ranges::count(code.instructions, opcode, &program::Instruction::opcode);
}

Error errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  FAIL("no Error was thrown");
  return Error("");
}

} // namespace summbv::test
