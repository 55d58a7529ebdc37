#include "program.h"

#include <catch2/catch.hpp>

using namespace summbv;
using Catch::Contains;
using test::hasNote;

namespace {

const std::string length = "int length(const char* s) { int n = 0; while (s[n]) n++; return n; }\n";
const std::string exact = "int length(const char* s) { return is_certain(_EQ_(*s, 0)) ? 0 : "
                          "_ITE_VAR_(_EQ_(*s, 0), 0, 1 + length(s + 1)); }";
const std::string over = "int any(const char* s) { int n = sym_var(32); assume(_ULE_(n, 4)); return n; }";

/// `body` has a text `s` of five bytes, of which the last is still symbolic.
CheckReport checkWith(const std::string& function, const std::string& summary, const std::string& body,
                      const Bounds& bounds = {}, const std::string& name = "length") {
  test::Program program(function + "int main(void) { char s[5]; klee_make_symbolic(s, 5, \"s\");\n" + body +
                        "}");
  program.job.summaries = {{name, program.folder.write("summary.c", summary), {bounds}}};
  program.job.fuzz = false;
  return check(program.job);
}

} // namespace

TEST_CASE("a TRUE names the exact summary that it rests on") {
  const CheckReport report = checkWith(length, exact, "s[4] = 0; klee_assert(s[length(s)] == 0);");
  CHECK(report.result == CheckResult::True);
  REQUIRE(report.summaries.size() == 1);
  CHECK(report.summaries[0].verdict == Verdict::Exact);
}

TEST_CASE("a finding through a summary has an input for the real function") {
  const CheckReport report = checkWith(length, exact, "s[4] = 0; klee_assert(length(s) != 3);");
  CHECK(report.summaries.size() == 1);
  CHECK(report.findings.at(0).input.arguments.at(0).bytes.at(2) != 0);
}

TEST_CASE("an under-approximation proves nothing") {
  const CheckReport report = checkWith(length, "int empty(const char* s) { assume(_EQ_(*s, 0)); return 0; }",
                                       "s[4] = 0; klee_assert(length(s) != 3);");
  CHECK(report.result == CheckResult::Unknown);
  CHECK_THAT(report.reason, Contains("under-approximation"));
}

TEST_CASE("an over-approximation proves, and its findings must reproduce") {
  CHECK(checkWith(length, over, "s[4] = 0; klee_assert(length(s) < 5);").result == CheckResult::True);
  const CheckReport spurious = checkWith(length, over, "s[4] = 0; klee_assert(s[length(s)] == 0);");
  CHECK(spurious.result == CheckResult::Unknown);
  CHECK_THAT(spurious.reason, Contains("does not reproduce on the real functions"));
  const CheckReport real = checkWith(length, over, "s[4] = 0; length(s); klee_assert(klee_int(\"n\") != 8);");
  CHECK(real.findings.at(0).trace.values.at(1).value.text == "8");
}

TEST_CASE("the real function runs for a call that was not validated") {
  const auto [body, kind] = GENERATE(table<std::string, FindingKind>({
      {"return length(s);", FindingKind::OutOfBounds},
      {"char t[3] = {1, 1, 1}; return length(t);", FindingKind::OutOfBounds},
      {"char t[5]; t[4] = 0; return length(t);", FindingKind::Uninitialised},
      {"char* t = calloc(5, 1); free(t); return length(t);", FindingKind::UseAfterFree},
      {"klee_assert(length(\"abcdefg\") < 5);", FindingKind::Assertion},
  }));
  INFO(body);
  const CheckReport report = checkWith(length, over, body);
  CHECK(report.findings.at(0).kind == kind);
  CHECK(report.summaries.empty());
  CHECK(hasNote(report, "The real 'length' ran"));
}

TEST_CASE("buffers must be apart and writable") {
  const std::string function = "void move(char* a, char* b) { *a = 1; *b = 2; }\n";
  const std::string summary = "void other(char* a, char* b) { *b = 2; *a = 1; }";
  const auto run = [&](const std::string& body) {
    return checkWith(function, summary, body, {.arraySize = 2}, "move");
  };
  CHECK(run("s[1] = s[3] = 0; move(s, s + 2);").summaries.size() == 1);
  CHECK(run("s[1] = 0; move(s, s); klee_assert(*s == 1);").result == CheckResult::False);
  CHECK(run("s[1] = 0; move(s, \"a\");").findings.at(0).kind == FindingKind::ReadOnlyWrite);
}

TEST_CASE("a summary hides no fault of the function, and no input beyond its precondition") {
  const auto run = [](const std::string& function, const std::string& summary, const std::string& body,
                      const Bounds& bounds = {}) {
    return checkWith("int f(int x) { " + function + " }\n", "int g(int x) { " + summary + " }", body, bounds,
                     "f");
  };
  CHECK(run("return x + 1;", "return x + 1u;", "f(*s);").summaries.size() == 1);
  CHECK(run("return x + 1;", "return x + 1u;", "f(klee_int(\"x\"));").findings.at(0).kind ==
        FindingKind::SignedOverflow);
  CHECK(run("return 0 / x;", "return 0;", "f(*s);").findings.at(0).kind == FindingKind::DivisionByZero);
  CHECK(run("malloc(1); return 0;", "return 0;", "f(1);").findings.at(0).kind == FindingKind::Leak);
  CHECK(run("static int calls; return calls++;", "return 0;", "f(1); klee_assert(!f(1));").result ==
        CheckResult::False);
  const Bounds small = GENERATE(Bounds{.maxValue = 9}, Bounds{.assumptions = {"x < 10"}});
  CHECK(run("return x > 9;", "return 0;", "klee_assert(!f(*s & 7));", small).summaries.size() == 1);
  CHECK(run("return x > 9;", "return 0;", "klee_assert(!f(*s & 15));", small).result == CheckResult::False);
}

TEST_CASE("a wrong summary is not used") {
  const CheckReport report =
      checkWith(length, "int one(const char* s) { return 1; }", "s[4] = 0; klee_assert(length(s) == 1);");
  CHECK(report.result == CheckResult::False);
  CHECK(hasNote(report, "is not used: it is wrong"));
}
