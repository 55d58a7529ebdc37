#include "program.h"

#include <summbv/check_report.h>

#include <catch2/catch.hpp>

using namespace summbv;
using namespace std::literals;
using Catch::Contains;
using test::Program;

TEST_CASE("a finding has its object, its input and the run that led to it") {
  Program program(R"(#include <stdlib.h>
short __VERIFIER_nondet_short(void);
static int pick(void) { return __VERIFIER_nondet_short(); }
int main(void) {
  int* block = calloc(4, sizeof *block);
  if (pick() == -300)
    free(block);
  int value = block[2];
  free(block);
})");
  program.job.fuzz = GENERATE(false, true);
  const CheckReport report = check(program.job);
  REQUIRE(report.findings.size() == 1);
  const Violation& finding = report.findings[0];
  CHECK(finding.kind == FindingKind::UseAfterFree);
  CHECK(finding.where.line == 8);
  const ObjectFacts& object = finding.object.value();
  CHECK(std::tuple(object.storage, object.size, object.offset.value()) == std::tuple("heap"s, 16U, 8));
  CHECK(std::pair(object.allocatedAt.line, object.freedAt.line) == std::pair(5U, 7U));

  const Trace& trace = finding.trace;
  REQUIRE(trace.values.size() == 1);
  const NondetValue& drawn = trace.values[0];
  CHECK(std::tuple(drawn.function, drawn.scope, drawn.where.line, drawn.where.column) ==
        std::tuple("pick"s, 1U, 3U, 32U));
  CHECK(std::pair(drawn.value.type, drawn.value.text) == std::pair("short"s, "-300"s));
  REQUIRE(trace.allocations.size() == 1);
  CHECK(trace.allocations[0].step < drawn.step);
  REQUIRE(trace.branches.size() == 1);
  CHECK(std::pair(trace.branches[0].where.line, trace.branches[0].target.line) == std::pair(6U, 7U));

  CHECK_THAT(toText(report),
             Contains("    8 |   int value = block[2];") && Contains("__VERIFIER_nondet_short() = -300"));
  CHECK_THAT(toJson(report), Catch::StartsWith("{\n  \"result\": \"FALSE\"") && Contains("\"value\": -300"));
  CHECK_THAT(toMap2Check(report), Contains("\"Property\": \"valid-deref\"") &&
                                      Contains("\"size_to_destiny\": 16") &&
                                      Contains("\"function_name\": \"pick\""));
}

TEST_CASE("a dead local is described") {
  Program program(
      "int* leak(void) {\n int local = 1;\n return &local;\n}\nint main(void) { return *leak(); }");
  const ObjectFacts object = check(program.job).findings.at(0).object.value();
  CHECK(std::tuple(object.name, object.size, object.allocatedAt.line) == std::tuple("local"s, 4U, 2U));
  CHECK(object.freedAt.line >= 3);
}

TEST_CASE("a job that keeps going reports each fault once, as it is found") {
  Program program(R"(int main(void) {
  int table[4] = {0}, sum = 0;
  for (int i = 0; i < 4; i++) sum += table[__VERIFIER_nondet_int() & 7];
  return 1 / (__VERIFIER_nondet_int() ^ 0x12345);
})");
  program.job.keepGoing = true;
  std::multiset<unsigned> lines;
  program.job.onFinding = [&](const Violation& finding) { lines.insert(finding.where.line); };
  const CheckReport report = check(program.job);
  CHECK(lines == std::multiset<unsigned>{3, 4});
  CHECK(report.findings.size() == 2);
  CHECK(report.reason.empty());
}

TEST_CASE("a finding survives a search that is cut short") {
  Program program("int main(void) { if (__VERIFIER_nondet_int()) reach_error(); for (long n = 0;; n++) {} }");
  std::stop_source stop;
  program.job.keepGoing = true;
  program.job.limits.stop = stop.get_token();
  program.job.onFinding = [&](const Violation&) { stop.request_stop(); };
  const CheckReport report = check(program.job);
  CHECK(report.result == CheckResult::False);
  CHECK(report.reason == "interrupted");
}

TEST_CASE("random runs find what lies behind a hard query") {
  Program program(R"(int main(void) {
  unsigned long long hash = __VERIFIER_nondet_int();
  for (int i = 0; i < 40; i++) hash = (hash ^ hash >> 31) * 0x9e3779b97f4a7c15 + 1;
  if (hash >> 62 == 2) reach_error();
})");
  const CheckReport report = check(program.job);
  CHECK(report.result == CheckResult::False);
  CHECK(report.statistics.instructions == 0);
  CHECK(check(program.job).findings.at(0).input.arguments == report.findings.at(0).input.arguments);
}

TEST_CASE("tests take every branch that can be taken, and meet the later assumptions") {
  Program program(R"(void unused(void) {}
int main(void) {
  int x = klee_int("x");
  if (x == 1000) klee_warning("");
  else if (x == 2000) klee_warning("");
  if (x > 5 && x < 3)
    klee_warning("");
  klee_assume(klee_int("y") == 9);
})");
  program.job.wantsTests = program.job.wantsCoverage = true;
  const CheckReport report = check(program.job);
  std::set<std::string> values;
  for (const TestCase& test : report.tests) {
    values.insert(test.values.at(0).value.text);
    CHECK(test.values.at(1).value.text == "9");
  }
  CHECK((values.contains("1000") && values.contains("2000")));
  CHECK(values.size() >= 3);
  CHECK_THAT(toLcov(report.coverage), Contains("FNDA:0,unused\n") && Contains("FNDA:1,main\n") &&
                                          Contains("DA:5,1\n") && Contains("DA:7,0\n") &&
                                          Contains("BRF:8\nBRH:7\n"));
}

TEST_CASE("a test has KLEE's format") {
  TestCase test;
  test.values.push_back({{}, "klee_int", {.name = "x", .bytes = {7, 0}}});
  CHECK(toKTest({.files = {"a.c"}}, test) ==
        "KTEST\0\0\0\3\0\0\0\1\0\0\0\3a.c\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\1x\0\0\0\2\7\0"sv);
}

TEST_CASE("properties are read, or refused by name") {
  const auto parse = [](const std::string& formula) {
    return parseProperty("CHECK( init(start()), LTL(" + formula + ") )\n");
  };
  const Property reach = parse("G ! call(fail())");
  CHECK((reach.isReachability() && reach.entry == "start" && reach.errorFunction == "fail"));
  CHECK(parse("G ! overflow").kinds == std::set{FindingKind::SignedOverflow});
  CHECK(parse("G valid-memcleanup").needsCleanup);
  CHECK(propertyNamed({"valid-memsafety"}).kinds.size() == 6);
  CHECK_THROWS_WITH(parse("F end"), Contains("'termination'"));
  CHECK_THROWS_WITH(parse("G ! data-race"), Contains("'data-race'"));
  CHECK_THROWS_WITH(parseProperty("COVER( init(main()), FQL(COVER EDGES(@DECISIONEDGE)) )"),
                    Contains("'coverage'"));
  CHECK_THROWS_AS(parseProperty("\n"), Error);
  CHECK_THROWS_WITH(propertyNamed({"leaks"}), Contains("'leaks'"));

  Program program("void fail(void) {} void start(void) { fail(); }");
  program.job.property = reach;
  CHECK(check(program.job).findings.at(0).message == "fail() is called");
}

TEST_CASE("a task names its files, properties and data model") {
  const trust::Workspace folder;
  folder.write("ends.prp", "CHECK( init(main()), LTL(F end) )");
  folder.write("frees.prp", "CHECK( init(main()), LTL(G valid-free) )");
  const Task task = readTask(folder.write("task.yml", R"(format_version: '2.0'
input_files: ['a.c', 'b.c']
properties:
  - property_file: ends.prp
  - property_file: frees.prp
options: {language: C, data_model: ILP32})"));
  CHECK(task.files == std::vector{folder.path("a.c"), folder.path("b.c")});
  CHECK(task.dataModel == DataModel::ILP32);
  CHECK(firstProperty(task).kinds == std::set{FindingKind::InvalidFree});
  CHECK_THROWS_WITH(firstProperty({.propertyFiles = {folder.path("ends.prp")}}), Contains("termination"));
  CHECK_THROWS_AS(readTask(folder.write("bad.yml", "input_files: [")), Error);
  CHECK_THROWS_AS(readTask(folder.write("list.yml", "- a")), Error);
  const auto read = [&](const std::string& rest) {
    return readTask(folder.write("a.yml", "input_files: a.c\n" + rest));
  };
  CHECK(read("options: {witness: w.yml}\nadditional_information: {}").files.size() == 1);
  CHECK_THROWS_WITH(read("options: {data-model: ILP32}"), Contains("did you mean 'data_model'?"));
  CHECK_THROWS_WITH(read("options: {data_model: }"), Contains("'data_model' is missing"));
  CHECK_THROWS_WITH(read("properties: [{property_file: a, expected: true}]"),
                    Contains("'expected_verdict'?"));
  CHECK_THROWS_WITH(read("options:\n\tlanguage: C"), Contains("line 3 is indented with a tab"));
}

TEST_CASE("each sort of driver replays natively") {
  const auto replays = [](const std::string& text, const std::function<void(Check&)>& prepare) {
    Program program(text);
    prepare(program.job);
    const CheckReport report = check(program.job);
    const Replay replayed = replay(program.job, report, report.findings.at(0));
    INFO(text << "\n" << replayed.detail);
    CHECK(replayed.result == Replay::Result::Agrees);
  };
  replays(R"(#include <klee/klee.h>
int main(void) { char s[2]; klee_make_symbolic(s, 2, "s"); klee_assert(s[1] != 'q' || klee_range(-9, 0, "n") != -4); })",
          [](Check&) {});
  replays(R"(int main(int argc, char** argv) { return 1 / (argv[1][1] != 'x' || getchar() != 'y'); })",
          [](Check& job) {
            job.arguments = {{.length = 2}};
            job.inputSize = 1;
          });
  replays("int LLVMFuzzerTestOneInput(char* data, long size) { return size == 2 && *data == 7 && data[2]; }",
          [](Check&) {});
  replays("int add(int* p, int n) { return n == 5 ? *p + n : 0; }", [](Check& job) { job.entry = "add"; });
}
