#include "report/json_parts.h"

#include "report/data.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace summbv::report {
namespace {

std::string_view nameOf(Buffer::Kind kind) {
  if (kind == Buffer::Kind::Input) return "input";
  return kind == Buffer::Kind::Heap ? "heap" : "static";
}

void writeProfile(JsonWriter& json, const Profile& profile) {
  const auto writeSeconds = [&](std::string_view key, const auto& parts) {
    json.key(key).object([&] {
      for (const auto& [name, seconds] : parts) json.key(name).real(seconds);
    });
  };
  json.object([&] {
    writeSeconds("phases", profile.phases);
    writeSeconds("stages", profile.stages);
    json.key("forks").objects(profile.forks, [&](const auto& line) {
      json.key("file").string(line.first.file);
      json.key("line").natural(line.first.line);
      json.key("forks").natural(line.second);
    });
  });
}

} // namespace

std::string keyOf(const Datum& datum, std::size_t index) {
  return datum.name.empty() ? "#" + std::to_string(index + 1) : datum.name;
}

void writeStatistics(JsonWriter& json, const Statistics& statistics) {
  json.object([&] {
    json.key("seconds").real(statistics.seconds);
    json.key("instructions").natural(statistics.instructions);
    json.key("paths").natural(statistics.paths);
    json.key("forks").natural(statistics.forks);
    json.key("merges").natural(statistics.merges);
    json.key("terms").natural(statistics.terms);
    json.key("queries").object([&] {
      for (const auto& [stage, count] : statistics.queries) json.key(stage).natural(count);
    });
    json.key("threads").natural(statistics.threads);
    if (statistics.profile) writeProfile(json.key("profile"), *statistics.profile);
  });
}

void PartWriter::writeReason(const std::string& reason, const SourceLocation& where) {
  json_.key("reason").string(reason);
  if (!where.file.empty()) json_.key("reason_location").object([&] { writePlace(where); });
}

void PartWriter::writePlace(const SourceLocation& where) {
  json_.key("file").string(where.file);
  json_.key("line").natural(where.line);
  if (where.column != 0) json_.key("column").natural(where.column);
}

void PartWriter::writeFault(const Finding& finding) {
  json_.key("kind").string(name(finding.kind));
  writePlace(finding.where);
  json_.key("message").string(finding.message);
  json_.key("stack").objects(finding.stack, [&](const StackFrame& frame) {
    json_.key("function").string(frame.function);
    writePlace(frame.where);
  });
}

void PartWriter::writeReplay(std::string_view key, const Replay& replayed) {
  json_.key(key).object([&] {
    json_.key("result").string(name(replayed.result));
    json_.key("detail").string(replayed.detail);
  });
}

void PartWriter::writeInput(std::string_view key, const Input& input) {
  json_.key(key).object([&] {
    json_.key("arguments").object([&] { writeMembers(input.arguments); });
    writeBuffers("buffers", input.buffers);
    json_.key("globals").object([&] { writeMembers(input.globals); });
  });
}

void PartWriter::writeBuffers(std::string_view key, const std::vector<Buffer>& buffers) {
  json_.key(key).objects(buffers, [&](const Buffer& buffer) {
    json_.key("name").string(buffer.name);
    json_.key("kind").string(nameOf(buffer.kind));
    json_.key("type").string(buffer.elementType);
    if (buffer.address) json_.key("address").natural(*buffer.address);
    if (buffer.freed) json_.key("freed").boolean(true);
    if (buffer.readOnly) json_.key("read_only").boolean(true);
    json_.key("elements").array(buffer.elements, [&](const Datum& element) { writeValue(element); });
  });
}

void PartWriter::writeMembers(const std::vector<Datum>& members) {
  for (std::size_t i = 0; i < members.size(); ++i) {
    json_.key(keyOf(members[i], i));
    writeValue(members[i]);
  }
}

void PartWriter::writeValue(const Datum& datum) {
  if (!datum.target.empty()) return json_.string(datum.text);
  switch (datum.kind) {
  case Datum::Kind::Integer:
  case Datum::Kind::Character: return writeInteger(datum);
  case Datum::Kind::Float: return writeFloat(datum);
  case Datum::Kind::PartOfPointer:
  case Datum::Kind::Pointer: return json_.string(datum.text);
  case Datum::Kind::Array: return json_.array(datum.parts, [&](const Datum& part) { writeValue(part); });
  case Datum::Kind::Structure: return json_.object([&] { writeMembers(datum.parts); });
  case Datum::Kind::Unset: return json_.null();
  }
}

void PartWriter::writeInteger(const Datum& datum) {
  if (datum.bytes.size() > sizeof(std::uint64_t)) return json_.string(datum.text);
  if (datum.kind == Datum::Kind::Character) {
    char byte = static_cast<char>(unsignedValue(datum));
    if (style_.ascii && llvm::isPrint(byte)) return json_.string({&byte, 1});
    llvm::StringRef type = datum.type;
    if (!type.contains("unsigned") && !type.contains("uint")) return json_.integer(signedValue(datum));
  }
  if (datum.text.starts_with('-')) return json_.integer(signedValue(datum));
  json_.natural(unsignedValue(datum));
}

/// JSON has no number for an infinity, a NaN or all of a `long double`.
void PartWriter::writeFloat(const Datum& datum) {
  double value = NAN;
  if (datum.bytes.size() == sizeof(double)) value = std::bit_cast<double>(unsignedValue(datum));
  if (datum.bytes.size() == sizeof(float))
    value = std::bit_cast<float>(static_cast<std::uint32_t>(unsignedValue(datum)));
  if (std::isfinite(value)) return json_.real(value);
  json_.string(datum.text);
}

} // namespace summbv::report
