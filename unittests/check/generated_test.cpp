// Random programs, each with one planted fault and some that come about by chance. The sanitizers see the
// latter in native runs on every input, and summbv must report exactly those and the planted one.
#include "program.h"
#include "trust/grammar.h"

#include <catch2/catch.hpp>

#include <sstream>

using namespace summbv;

namespace {

constexpr unsigned programCount = 24;
constexpr unsigned statementCount = 7;

constexpr std::pair<FindingKind, const char*> planted[] = {
    {FindingKind::OutOfBounds, "local[4 + (x & 1)] = 0;"},
    {FindingKind::NullDereference, "p = 0, v = *p;"},
    {FindingKind::UseAfterFree, "{ int inner = 0; p = &inner; } v = *p;"},
    {FindingKind::InvalidFree, "free(heap + 1);"},
    {FindingKind::ReadOnlyWrite, "*(char*)\"text\" = 0;"},
    {FindingKind::Leak, "{ malloc(3); free(heap); return; }"},
    {FindingKind::Uninitialised, "{ int unset; if (unset) v = 1; }"},
    {FindingKind::DivisionByZero, "v = 1 / (x - x);"},
    {FindingKind::SignedOverflow, "v = x + 2147483647;"},
    {FindingKind::InvalidShift, "v = 1u << (x + 32);"},
    {FindingKind::Assertion, "assert(x > 99);"},
    {FindingKind::ReachError, "reach_error();"}};

/// An index stays near its object, where AddressSanitizer is sure to see it.
const std::map<char, trust::Rule> rules{
    {'N', {{"1", "2", "3", "5", "7", "11"}, {}}},
    {'E',
     {{"x", "(v & 15)", "$N", "(x ^ $N)"},
      {"($E + $E)", "($E & $E)", "($E * $N)", "($E % $N)", "($C ? $E : $E)"}}},
    {'C', {{"x == $N", "x > $N + 4", "x % 5 == 1"}, {"$E == $E", "($C && $C)"}}},
    {'A', {{"local", "global", "heap", "p"}, {}}},
    {'S',
     {{"v = $E;", "$A[$E & 3] = $E;"},
      {"if ($C) $A[$E % 5] = $E;", "if ($C) v = $A[$E % 5];", "if ($C) v = 100 / ($E - $N);",
       "if ($C) v = 1u << ($E + 26);", "if ($C) v = ($E + 2147483640) & 7;", "if ($C) free(heap);",
       "if ($C) p = $A;", "if ($C) p = 0;", "if ($C) memset($A, 0, $E % 20);",
       "for (int i = 0; i < x % 3; i++) $A[i + $N % 4] += i;"}}}};

/// Each child notes the line that it is on where its parent can see it.
constexpr const char* nativeMain = R"(
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
int main(void) {
  line = mmap(0, sizeof *line, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  for (int index = 0; index < sizeof programs / sizeof *programs; index++)
    for (int x = 0; x < 16; x++) {
      if (fork() == 0) programs[index](x, 0), _exit(0);
      int status;
      wait(&status);
      if (status != 0) dprintf(1, "%d %d\n", index, *line);
    }
}
)";

struct Generated {
  void add(const std::string& line) {
    text += line + "\n";
    ++lines;
  }

  void addProgram(trust::Grammar& grammar, unsigned index) {
    add("void program" + std::to_string(index) + "(unsigned char input, unsigned key) {");
    add("int x = input & 15, v = 0, local[4] = {0}, *heap = calloc(4, sizeof *heap), *p = local;");
    add(grammar.expand("if (key * 2654435761u == $N && x == $N) { ", 1) +
        planted[index % std::size(planted)].second + " }");
    plantedLines.push_back(lines);
    for (unsigned count = 0; count < statementCount; ++count) add("AT " + grammar.expand("$S", 3));
    add("AT free(heap); }");
  }

  std::string text;
  unsigned lines = 0;
  std::vector<unsigned> plantedLines;
};

} // namespace

TEST_CASE("generated programs show each planted fault, and just those others that the sanitizers report") {
  trust::Grammar grammar(rules, 4);
  Generated all;
  for (const char* line : {"#include <assert.h>", "#include <stdlib.h>", "#include <string.h>",
                           "void reach_error(void) {}", "int global[4];", "volatile int* line;"})
    all.add(line);
  std::string table = "void (*programs[])(unsigned char, unsigned) = {";
  for (unsigned index = 0; index < programCount; ++index) {
    all.addProgram(grammar, index);
    table += "program" + std::to_string(index) + ", ";
  }
  test::Program program(all.text);
  program.folder.write("native.c", all.text + table + "};" + nativeMain);
  program.folder.clang(
      "-w '-DAT=*line = __LINE__;' -fsanitize=address,signed-integer-overflow,shift,integer-divide-by-zero "
      "-fno-sanitize-recover=all native.c -o native");
  std::istringstream faults(
      program.folder.run("(ASAN_OPTIONS=symbolize=0:detect_leaks=0 ./native 2>/dev/null)"));
  std::vector<std::set<unsigned>> expected(programCount);
  std::size_t nativeCount = 0;
  for (unsigned index = 0, line = 0; faults >> index >> line;)
    nativeCount += expected.at(index).insert(line).second;
  CHECK(nativeCount >= programCount / 2);

  program.job.compile.defines = {"AT="};
  program.job.keepGoing = true;
  for (unsigned index = 0; index < programCount; ++index) {
    program.job.entry = "program" + std::to_string(index);
    program.job.fuzz = index >= programCount / 2;
    const CheckReport report = check(program.job);
    INFO(program.job.entry << " of\n" << all.text);
    std::set<unsigned> lines;
    std::set<FindingKind> plantedKinds;
    for (const Violation& finding : report.findings) {
      if (finding.where.line == all.plantedLines[index])
        plantedKinds.insert(finding.kind);
      else
        lines.insert(finding.where.line);
    }
    CHECK(report.reason.empty());
    CHECK(plantedKinds == std::set{planted[index % std::size(planted)].first});
    CHECK(lines == expected[index]);
  }
}
