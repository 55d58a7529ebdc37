// The formats of other tools: LCOV's tracefiles and KLEE's tests.
#include "report/data.h"

#include <summbv/check_report.h>

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace summbv {
namespace {

using namespace report;

/// The lines of one kind in a file's record, and their totals.
struct Tally {
  void add(const std::string& line, bool isHit) {
    lines += line + "\n";
    ++found;
    hit += isHit;
  }
  std::string text(std::string_view key) const {
    return llvm::formatv("{0}{1}F:{2}\n{1}H:{3}\n", lines, key, found, hit);
  }

  std::string lines;
  unsigned found = 0;
  unsigned hit = 0;
};

struct LcovFile {
  std::string declarations;
  Tally functions;
  Tally branches;
  Tally lines;
};

void addNumber(std::string& out, std::uint32_t number) {
  for (int shift = 24; shift >= 0; shift -= 8) out += static_cast<char>(number >> shift);
}

void addBytes(std::string& out, llvm::StringRef bytes) {
  addNumber(out, bytes.size());
  out += bytes;
}

std::vector<std::string> argumentsOf(const Check& job) {
  std::vector<std::string> words{job.files.front().string()};
  for (const auto [least, most, length] : job.arguments) {
    if (least == 1 && most == 1)
      words.emplace_back("--sym-arg");
    else
      words.insert(words.end(), {"--sym-args", std::to_string(least), std::to_string(most)});
    words.push_back(std::to_string(length));
  }
  if (job.inputSize) words.insert(words.end(), {"--sym-stdin", std::to_string(*job.inputSize)});
  return words;
}

using Objects = std::vector<std::pair<std::string, std::vector<std::uint8_t>>>;

Objects objectsOf(const TestCase& test) {
  Objects objects;
  if (test.isCall) {
    for (const Datum& argument : test.input.arguments)
      if (argument.target.empty()) objects.emplace_back(argument.name, argument.bytes);
    for (const Buffer& buffer : test.input.buffers)
      objects.emplace_back(buffer.name, bytesOf(buffer.elements));
  }
  for (const NondetValue& drawn : test.values) {
    objects.emplace_back(drawn.value.name.empty() ? drawn.source : drawn.value.name, drawn.value.bytes);
    if (drawn.source == "--sym-arg") objects.back().second.push_back(0);
  }
  return objects;
}

} // namespace

std::string toLcov(const Coverage& coverage) {
  std::map<std::string, LcovFile> records;
  for (const auto& [function, where, isReached] : coverage.functions) {
    if (where.line == 0) continue;
    records[where.file].declarations += llvm::formatv("FN:{0},{1}\n", where.line, printable(function));
    records[where.file].functions.add(llvm::formatv("FNDA:{0},{1}", int{isReached}, printable(function)),
                                      isReached);
  }
  std::map<SourceLocation, unsigned> branchesOnLine;
  for (const auto& [where, isReached, isTaken] : coverage.branches) {
    unsigned number = branchesOnLine[{where.file, where.line}]++;
    for (std::size_t way = 0; way < isTaken.size() && where.line != 0; ++way) {
      const char* count = !isReached ? "-" : isTaken[way] ? "1" : "0";
      records[where.file].branches.add(llvm::formatv("BRDA:{0},{1},{2},{3}", where.line, number, way, count),
                                       isTaken[way]);
    }
  }
  for (const auto& [where, isReached] : coverage.lines)
    records[where.file].lines.add(llvm::formatv("DA:{0},{1}", where.line, int{isReached}), isReached);

  std::string text;
  for (const auto& [file, record] : records)
    text += llvm::formatv("TN:\nSF:{0}\n{1}{2}{3}{4}end_of_record\n",
                          printable(std::filesystem::absolute(file).lexically_normal().string()),
                          record.declarations, record.functions.text("FN"), record.branches.text("BR"),
                          record.lines.text("L"));
  return text;
}

std::string toKTest(const Check& job, const TestCase& test) {
  constexpr std::uint32_t version = 3;
  std::string out = "KTEST";
  addNumber(out, version);
  std::vector<std::string> arguments = argumentsOf(job);
  addNumber(out, arguments.size());
  for (const std::string& argument : arguments) addBytes(out, argument);
  // The number and length of symbolic arguments, which KLEE no longer uses.
  addNumber(out, 0);
  addNumber(out, 0);
  Objects objects = objectsOf(test);
  addNumber(out, objects.size());
  for (const auto& [name, bytes] : objects) {
    addBytes(out, name);
    addBytes(out, llvm::toStringRef(bytes));
  }
  return out;
}

} // namespace summbv
