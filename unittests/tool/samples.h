// Values and reports as a validation would give them.
#pragma once

#include <summbv/validate.h>

#include <cstring>

namespace summbv::test {

template <typename Value>
std::vector<std::uint8_t> representation(const Value& value) {
  std::vector<std::uint8_t> bytes(sizeof value);
  std::memcpy(bytes.data(), &value, sizeof value);
  return bytes;
}

inline Datum integer(int value, const std::string& name = "") {
  return {Datum::Kind::Integer, name, "int", std::to_string(value), representation(value)};
}

inline Datum real(double value, const std::string& text, const std::string& name = "") {
  return {Datum::Kind::Float, name, "double", text, representation(value)};
}

inline Datum unsetByte() { return {.kind = Datum::Kind::Unset, .type = "char", .bytes = {0}}; }

/// Of ILP32. With no target it is null.
inline Datum pointer(const std::string& name, const std::string& target, std::int64_t offset = 0) {
  std::string text = target.empty() ? "NULL" : target + (offset == 0 ? "" : "+" + std::to_string(offset));
  return {Datum::Kind::Pointer, name, "char *", text, representation(0U), target, offset};
}

/// A `struct node { int value; struct node *next; }`.
inline Datum node(int value, const std::string& next) {
  return {.kind = Datum::Kind::Structure,
          .type = "struct node",
          .bytes = representation(std::uint64_t{static_cast<unsigned>(value)}),
          .parts = {integer(value, "value"), pointer("next", next)}};
}

inline Buffer array(const std::string& name, const std::vector<Datum>& elements) {
  return {Buffer::Kind::Input, name, elements.front().type, elements};
}

/// Exactly these bytes, with no NUL added.
inline Buffer bytes(const std::string& name, std::string_view contents,
                    Buffer::Kind kind = Buffer::Kind::Input) {
  Buffer buffer{kind, name, "char"};
  for (char c : contents)
    buffer.elements.push_back({Datum::Kind::Character, "", "char", {'\'', c, '\''}, representation(c)});
  return buffer;
}

inline Buffer string(const std::string& name, const std::string& contents) {
  return bytes(name, contents + '\0');
}

/// `copy(dest, src, 2)`, where the summary copies one byte too many.
inline Counterexample copyExample() {
  Buffer source = string("src", "abcd");
  return {.input = {{pointer("dest", "dest"), pointer("src", "src"), integer(2, "n")},
                    {string("dest", "...."), source}},
          .function = {.result = pointer("", "dest"), .memory = {string("dest", "ab.."), source}},
          .summary = Outcome{.result = pointer("", "dest"), .memory = {string("dest", "abc."), source}}};
}

inline Report exactReport() {
  return {.verdict = Verdict::Exact,
          .function = {"copy.c", "copy"},
          .summary = {"summary.c", "summ_copy"},
          .returnType = "char *",
          .bounds = {"dest: 5 bytes", "n <= 5"},
          .contexts = {Context::Symbolic}};
}

inline Report neitherReport() {
  Report report = exactReport();
  report.verdict = Verdict::Neither;
  report.missing = report.extra = copyExample();
  return report;
}

inline Finding overflow() {
  return {FindingKind::OutOfBounds,
          {"summary.c", 7, 3},
          "write past dest",
          {{"put", {"summary.c", 7, 3}}, {"summ_copy", {"summary.c", 12}}},
          copyExample().input};
}

} // namespace summbv::test
