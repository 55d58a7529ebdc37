// Text that is safe on a terminal, with colour where it is wanted.
#pragma once

#include <summbv/report.h>

namespace summbv::report {

enum class Colour { Bold, Red, Green, Yellow, Cyan };

/// `text`, made printable, in that colour if the style has any.
std::string paint(std::string_view text, Colour colour, TextStyle style);

/// Each line of `text` after `prefix`, ending in a newline.
std::string indent(std::string_view text, std::string_view prefix);

/// `file:line:column`, as far as they are known.
std::string place(const SourceLocation& where);

} // namespace summbv::report
