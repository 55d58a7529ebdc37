// What the front end's tests share.
#pragma once

#include "frontend/frontend.h"
#include "tool/scratch.h"

#include <catch2/catch.hpp>

namespace summbv::test {

class Folder : public TemporaryFolder {
public:
  /// Runs Clang on a source, and gives the path of `output`, which is a `.bc` or `.ll` file.
  std::filesystem::path bitcode(const std::filesystem::path& source, const std::string& output,
                                DataModel model, const std::string& flags) const;
};

std::shared_ptr<program::Program> linkOne(const frontend::UnitRef& unit, DataModel model);
/// The text is `test.c`.
std::shared_ptr<program::Program> build(std::string_view text, const frontend::Settings& settings = {});

program::FunctionId functionIn(program::Program& program, std::string_view name);
/// Of a function whose code passes `verify`.
const program::Code& codeOf(program::Program& program, std::string_view name);
std::string listingOf(program::Program& program, std::string_view name);
std::size_t count(const program::Code& code, program::Opcode opcode);

/// The Error that `action` must throw.
Error errorOf(const std::function<void()>& action);

/// Checks what code.h promises: indices in range, matching widths, and the order of the blocks.
void verify(const program::Code& code, unsigned pointerWidth);

} // namespace summbv::test
