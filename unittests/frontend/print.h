// A readable listing of decoded code, which the tests compare.
#pragma once

#include "program/program.h"

namespace summbv::program {

std::string_view name(Opcode opcode);

/// One line for each instruction, such as `r2 = add.32 checked r0, 1`. `program` names the symbols.
std::string print(const Code& code, Program& program);

} // namespace summbv::program
