// An input as the C that a person would type to make the call.
#include "report/data.h"

#include <summbv/report.h>

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace summbv {
namespace {

using namespace report;

/// A counterexample's address is also given modulo this, which covers every vector's alignment.
constexpr std::uint64_t shownAlignment = 64;

/// Whether the literal alone has the buffer's type and size.
bool isPlainString(const Buffer& buffer) {
  std::vector<std::uint8_t> bytes = bytesOf(buffer.elements);
  auto nuls = std::ranges::find_if(bytes.rbegin(), bytes.rend(), std::identity()) - bytes.rbegin();
  return (buffer.elementType == "char" || buffer.elementType == "const char") && nuls > 0 &&
         std::cmp_less_equal(nuls, mostTrailingNuls);
}

std::string declarator(const Buffer& buffer) {
  std::string type = typePrefix(buffer.elementType);
  return type + (type.ends_with('*') ? "" : " ") + buffer.name + "[" +
         std::to_string(buffer.elements.size()) + "]";
}

class CallWriter {
public:
  explicit CallWriter(const Input& input) : input_(input) {
    std::set<std::string> seen;
    auto note = [&](const Datum& pointer) {
      if (!seen.insert(pointer.target).second || pointer.offset != 0) named_.insert(pointer.target);
    };
    for (const Datum& argument : input.arguments) forEachPointer(argument, note);
    for (const Datum& global : input.globals) forEachPointer(global, note);
    for (const Buffer& buffer : input.buffers) {
      if (buffer.address) named_.insert(buffer.name);
      for (const Datum& element : buffer.elements) forEachPointer(element, note);
    }
  }

  std::string write(std::string_view function) {
    std::vector<std::string> arguments;
    arguments.reserve(input_.arguments.size());
    for (const Datum& argument : input_.arguments) arguments.push_back(expression(argument));
    for (const Datum& global : input_.globals) {
      std::string value = expression(global);
      lines_.push_back(global.name + " = " + value + ";");
    }
    lines_.push_back(std::string(function) + "(" + llvm::join(arguments, ", ") + ")");
    for (std::string& line : lines_) line = printable(line);
    return llvm::join(lines_, "\n");
  }

private:
  std::string expression(const Datum& datum) {
    return (datum.parts.empty() ? "" : "(" + datum.type + ")") + value(datum);
  }

  std::string value(const Datum& datum) {
    return initialiser(datum, [this](const Datum& part) { return scalar(part); });
  }

  std::string scalar(const Datum& datum) {
    if (datum.kind == Datum::Kind::Unset) return "0";
    const Buffer* buffer = findNamed(input_.buffers, datum.target);
    if (!buffer) return datum.text;
    std::string cast = datum.kind == Datum::Kind::Pointer ? "" : "(" + datum.type + ")";
    if (!named_.contains(buffer->name)) return cast + literal(*buffer);

    declare(*buffer);
    auto size = static_cast<std::int64_t>(elementSize(*buffer));
    if (datum.offset % size != 0)
      return "(" + datum.type + ")((char *)" + buffer->name + plus(datum.offset) + ")";
    std::string place = buffer->name + plus(datum.offset / size);
    return cast.empty() ? place : cast + "(" + place + ")";
  }

  std::string contents(const Buffer& buffer) {
    if (isText(buffer.elements)) return textLiteral(bytesOf(buffer.elements));
    return value({.kind = Datum::Kind::Array, .parts = buffer.elements});
  }

  std::string literal(const Buffer& buffer) {
    std::string type = typePrefix(buffer.elementType);
    if (isText(buffer.elements)) {
      if (isPlainString(buffer)) return contents(buffer);
      return "(" + type + "[" + std::to_string(buffer.elements.size()) + "]){" + contents(buffer) + "}";
    }
    if (buffer.elements.size() != 1) return "(" + type + "[])" + contents(buffer);
    const Datum& only = buffer.elements.front();
    return "&(" + type + ")" + (only.parts.empty() ? contents(buffer) : value(only));
  }

  void declare(const Buffer& buffer) {
    auto [entry, isNew] = declared_.emplace(buffer.name, false);
    if (!isNew) {
      // A cycle leads back to a buffer whose contents are still being written.
      if (!std::exchange(entry->second, true)) lines_.push_back("extern " + declarator(buffer) + ";");
      return;
    }
    std::string line = declarator(buffer) + " = " + contents(buffer) + ";";
    if (buffer.address) {
      line += " // at 0x" + llvm::utohexstr(*buffer.address, /*LowerCase=*/true) + ", which is " +
              std::to_string(*buffer.address % shownAlignment) + " past a multiple of " +
              std::to_string(shownAlignment);
    }
    lines_.push_back(line);
    entry->second = true;
  }

  const Input& input_;
  /// Buffers that a literal cannot stand for.
  std::set<std::string> named_;
  /// Whether a line names the buffer yet.
  std::map<std::string, bool> declared_;
  std::vector<std::string> lines_;
};

} // namespace

std::string toCall(std::string_view function, const Input& input) {
  return CallWriter(input).write(function);
}

} // namespace summbv
