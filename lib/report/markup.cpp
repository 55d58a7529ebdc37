#include "report/markup.h"

#include <summbv/report.h>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace summbv::report {

void Markup::start(const char* tag, const Attributes& attributes) {
  out_.append("<").append(tag);
  for (const auto& [name, value] : attributes) {
    if (value.empty()) continue;
    out_.append(" ").append(name).append("=\"");
    escape(value);
    out_ += '"';
  }
  out_ += '>';
}

void Markup::element(const char* tag, const Attributes& attributes,
                     llvm::function_ref<void()> writeContents) {
  start(tag, attributes);
  writeContents();
  out_.append("</").append(tag).append(">");
}

void Markup::leaf(const char* tag, const Attributes& attributes, std::string_view contents) {
  element(tag, attributes, [&] { text(contents); });
}

void Markup::text(std::string_view text) {
  for (std::size_t end = 0; (end = text.find_first_of("\n\t")) != std::string_view::npos;) {
    escape(text.substr(0, end));
    out_ += text[end];
    text.remove_prefix(end + 1);
  }
  escape(text);
}

void Markup::escape(std::string_view text) {
  llvm::raw_string_ostream stream(out_);
  llvm::printHTMLEscaped(printable(text), stream);
}

} // namespace summbv::report
