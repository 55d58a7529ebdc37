// JSON that is indented by two spaces, and is valid whatever bytes its strings are given.
#pragma once

#include <llvm/Support/JSON.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include <string>

namespace summbv::report {

class JsonWriter {
public:
  JsonWriter() { writer_.SetIndent(' ', 2); }

  JsonWriter& key(std::string_view name) {
    string(name);
    return *this;
  }

  void string(std::string_view text) {
    std::string valid = llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
    writer_.String(valid.data(), valid.size());
  }

  void boolean(bool value) { writer_.Bool(value); }
  void null() { writer_.Null(); }
  void natural(std::uint64_t value) { writer_.Uint64(value); }
  void integer(std::int64_t value) { writer_.Int64(value); }
  /// `value` is finite.
  void real(double value) { writer_.Double(value); }

  template <typename Body>
  void object(const Body& writeMembers) {
    writer_.StartObject();
    writeMembers();
    writer_.EndObject();
  }

  template <typename Range, typename Body>
  void array(const Range& items, const Body& writeItem) {
    writer_.StartArray();
    for (const auto& item : items) writeItem(item);
    writer_.EndArray();
  }

  template <typename Range, typename Body>
  void objects(const Range& items, const Body& writeMembers) {
    array(items, [&](const auto& item) { object([&] { writeMembers(item); }); });
  }

  void strings(const std::vector<std::string>& texts) {
    array(texts, [&](const std::string& text) { string(text); });
  }

  std::string finish() const { return std::string(buffer_.GetString(), buffer_.GetSize()) + "\n"; }

private:
  rapidjson::StringBuffer buffer_;
  rapidjson::PrettyWriter<rapidjson::StringBuffer> writer_{buffer_};
};

} // namespace summbv::report
