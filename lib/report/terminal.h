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

/// Why there is no verdict, with the place in brackets if there is one.
std::string reasonText(const std::string& reason, const SourceLocation& where);

/// Lines in a column, with a label beside the first. Empty ones are left out.
std::string field(std::string_view label, const std::vector<std::string>& lines);

/// The line with which a compiler would report it.
std::string headline(const Finding& finding, const std::string& severity, TextStyle style);
std::string stackText(const std::vector<StackFrame>& stack);
std::string replayText(const Replay& replayed, TextStyle style);

} // namespace summbv::report
