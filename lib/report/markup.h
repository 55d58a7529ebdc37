// XML and HTML. Tags and the names of attributes are literals; all else is escaped.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <string>
#include <vector>

namespace summbv::report {

class Markup {
public:
  struct Attribute {
    const char* name;
    /// An attribute with no value is left out.
    std::string value;
  };
  using Attributes = std::vector<Attribute>;

  void element(const char* tag, const Attributes& attributes, llvm::function_ref<void()> writeContents);
  void leaf(const char* tag, const Attributes& attributes, std::string_view contents = "");
  /// For HTML's elements that have no end tag.
  void start(const char* tag, const Attributes& attributes);
  /// Line breaks and tabs stay. Other control characters and invalid UTF-8 become `\xNN`.
  void text(std::string_view text);
  /// Markup of our own.
  void literal(const char* markup) { out_ += markup; }

  std::string finish() { return std::move(out_); }

private:
  void escape(std::string_view text);

  std::string out_;
};

} // namespace summbv::report
