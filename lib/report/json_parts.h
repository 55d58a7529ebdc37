// The parts of JSON that the reports of all commands share.
#pragma once

#include "report/json_writer.h"

#include <summbv/report.h>

namespace summbv::report {

/// A key for an argument or field that no other has.
std::string keyOf(const Datum& datum, std::size_t index);

void writeStatistics(JsonWriter& json, const Statistics& statistics);

class PartWriter {
public:
  PartWriter(JsonWriter& json, JsonStyle style) : json_(json), style_(style) {}

  // These write members of the object that is open.
  void writeReason(const std::string& reason, const SourceLocation& where);
  void writePlace(const SourceLocation& where);
  /// All of a finding but its input.
  void writeFault(const Finding& finding);
  void writeReplay(std::string_view key, const Replay& replayed);
  void writeInput(std::string_view key, const Input& input);
  void writeBuffers(std::string_view key, const std::vector<Buffer>& buffers);
  void writeMembers(const std::vector<Datum>& members);

  void writeValue(const Datum& datum);

protected:
  JsonWriter& json_;

private:
  void writeInteger(const Datum& datum);
  void writeFloat(const Datum& datum);

  JsonStyle style_;
};

} // namespace summbv::report
