#include "witness/fixture.h"

namespace summbv::test {
namespace {

using Catch::Contains;

std::string waypoint(const std::string& action, const std::string& type, unsigned line,
                     const std::string& value, unsigned column) {
  return "{waypoint: {type: " + type + ", action: " + action +
         ", location: {file_name: src/a.c, line: " + std::to_string(line) +
         (column == 0 ? "" : ", column: " + std::to_string(column)) + "}" +
         (value.empty() ? "" : ", constraint: {value: '" + value + "'}") + "}}";
}

std::string follow(const std::string& type, unsigned line, const std::string& value = "",
                   unsigned column = 0) {
  return waypoint("follow", type, line, value, column);
}

/// It goes before the waypoint to follow.
std::string avoid(const std::string& type, unsigned line, const std::string& value = "") {
  return waypoint("avoid", type, line, value, 0) + ", ";
}

std::string sequence(const std::vector<std::string>& segments) {
  std::string text = "- entry_type: violation_sequence\n  content:\n";
  for (const std::string& segment : segments) text += "  - segment: [" + segment + "]\n";
  return text;
}

TEST_CASE("each type of waypoint can be followed or avoided") {
  const Program program(R"(
    static int half(int v) { return v / 2; }
    int main(void) {
      int x = half(any());
      switch (x) { case 1: return 0; case 2: x = 9; }
      if (x > 8 && x < 10)
        reach_error();
    })");
  const std::string target = follow("target", 7);
  const auto causeFor = [&](const std::vector<std::string>& segments) {
    return program.check(sequence(segments)).cause;
  };
  CHECK(causeFor({target}) == Cause::Violation);
  CHECK(causeFor({follow("function_return", 4, "\\result == 4"), follow("function_enter", 4, "", 25),
                  follow("function_return", 4, "\\result == 2", 25), follow("branching", 5, "2"),
                  follow("assumption", 6, "x == 9", 7), follow("branching", 6, "true", 7), target}) ==
        Cause::Violation);
  CHECK(causeFor({follow("function_enter", 4, "", 25), follow("function_return", 4, "\\result == 4", 24),
                  target}) == Cause::ViolationOutside);
  CHECK(causeFor({follow("branching", 5, "default"), target}) == Cause::Violation);
  CHECK(causeFor({follow("branching", 5, "1"), target}) == Cause::NoViolation);
  CHECK(causeFor({follow("branching", 6, "false"), target}) == Cause::NoViolation);
  CHECK(causeFor({avoid("branching", 6, "false") + avoid("branching", 5, "2") + target}) == Cause::Violation);
  CHECK(causeFor({avoid("branching", 5, "default") + avoid("branching", 5, "2") + target}) ==
        Cause::NoViolation);
  CHECK(causeFor({avoid("function_enter", 4) + target}) == Cause::Sink);
  CHECK(causeFor({avoid("assumption", 6, "x == 9") + target}) == Cause::NoViolation);
  CHECK(causeFor({avoid("function_return", 4, "\\result != 18") + target}) == Cause::Violation);
  CHECK(causeFor({avoid("assumption", 6, "y == 9") + target}) == Cause::UndeclaredName);
  CHECK(causeFor({avoid("branching", 4, "true") + target}) == Cause::Undecided);
}

TEST_CASE("a waypoint must be passed the first time, and the violation be at the target") {
  const Program program(R"(
    int main(void) {
      for (int i = 0; i < 2; i++);
      int x = any() ? 1 : 2;
      if (x == 1) reach_error(); else reach_error();
    })");
  CHECK(program.check(sequence({follow("branching", 3, "false"), follow("target", 5)})).cause == Cause::Sink);
  CHECK(program.check(sequence({follow("branching", 4, "true"), follow("target", 5, "", 19)})).cause ==
        Cause::Violation);
  CHECK(program.check(sequence({follow("branching", 4, "true"), follow("target", 5, "", 39)})).cause ==
        Cause::ViolationOutside);
}

TEST_CASE("a leak is accepted once the target has been reached") {
  const Program program(R"(
    void* malloc(unsigned); void free(void*);
    int main(void) { void* p = malloc(4);
      if (any())
        return 1;
      free(p);
    })",
                        "valid-memsafety");
  CHECK(program.check(sequence({follow("target", 5)})).cause == Cause::Violation);
  CHECK(program.check(sequence({follow("target", 6)})).cause == Cause::ViolationOutside);
}

TEST_CASE("waypoints neither hide a leak nor pass over its target") {
  const Program program(R"(
    void* malloc(unsigned); void exit(int);
    int main(void) { void* p; again:
      p = malloc(4);
      p = 0;
      exit(0);
    })",
                        "valid-memsafety");
  const auto causeFor = [&](const std::string& first, unsigned target) {
    return program.check(sequence({first, follow("target", target)})).cause;
  };
  CHECK(causeFor(follow("function_return", 4, "\\result != 0"), 5) == Cause::Violation);
  CHECK(causeFor(follow("function_return", 4, "\\result != 0"), 4) == Cause::Violation);
  CHECK(causeFor(follow("assumption", 5, "p != 0"), 5) == Cause::Violation);
  CHECK(causeFor(follow("assumption", 5, "p != 0"), 4) == Cause::ViolationOutside);
}

TEST_CASE("a producer's own variable rejects no run") {
  const Program program("\nint main(void) { any();\n reach_error(); }");
  CHECK(
      program.check(sequence({avoid("assumption", 3, "dynamic_object1 == 3") + follow("target", 3)})).cause ==
      Cause::UndeclaredName);
}

TEST_CASE("a string that observing would change is not judged") {
  const Program program(R"(
    #define LENGTH(text) ((text), sizeof #text)
    int main(void) { if (LENGTH(any()) == 6)
        reach_error();
    })");
  CHECK_THROWS_WITH(
      program.check(sequence({follow("function_return", 3, "\\result == 1"), follow("target", 4)})),
      Contains("makes a string"));
}

TEST_CASE("a written witness fixes the values of the run") {
  Program program(R"(
    #define SAME(x) (x)
    float __VERIFIER_nondet_float(void); unsigned char __VERIFIER_nondet_uchar(void);
    unsigned long long __VERIFIER_nondet_ulonglong(void);
# 70 "other.c"
    int main(void) {
      if (__VERIFIER_nondet_float() == 0.1f && __VERIFIER_nondet_uchar() == 200 &&
          __VERIFIER_nondet_ulonglong() == -2ULL && SAME(any()) == -2147483647 - 1)
        reach_error();
    })");
  const CheckReport found = check(program.job.program);
  const std::string witness = toWitness(program.job.program, found, found.findings.at(0),
                                        GENERATE(WitnessFormat::GraphMl, WitnessFormat::Yaml));
  program.job.program.property = {};
  const WitnessReport report = program.check(witness);
  CHECK(report.cause == Cause::Violation);
  CHECK(notesOf(report).empty());
  CHECK_THAT(witness, Contains("== -2147483648"));
  CHECK(program.check(std::string(witness).replace(witness.find("== 200"), 6, "== 201")).result() ==
        WitnessResult::Refuted);
}

TEST_CASE("bad YAML gets its line") {
  const Program program("\nint main(void) { reach_error(); }");
  const std::string target = follow("target", 2);
  CHECK_THAT(program.errorFor(sequence({target}).substr(0, 80)), Contains("malformed YAML"));
  CHECK_THAT(program.errorFor(""), Contains("1: a witness is"));
  CHECK_THAT(program.errorFor("- entry_type: invariant_set"), Contains("1: this is a correctness witness"));
  CHECK_THAT(program.errorFor(sequence({follow("function_enter", 2)})), Contains("3: the last segment"));
  CHECK_THAT(program.errorFor(sequence({target, target})), Contains("3: the last segment"));
  CHECK_THAT(program.errorFor(sequence({follow("assumption", 2), target})),
             Contains("3: 'constraint' is missing"));
  CHECK_THAT(program.errorFor(sequence({follow("branching", 2, "1 || x"), target})),
             Contains("3: a branch is"));
  CHECK_THAT(program.errorFor(std::string(100000, '[')), Contains("malformed YAML"));

  std::string bomb =
      "- entry_type: violation_sequence\n  content: [&s {segment: [&w " + avoid("function_enter", 2);
  for (int i = 0; i < 2000; ++i) bomb += "*w, ";
  bomb += follow("function_enter", 2) + "]}";
  for (int i = 0; i < 2000; ++i) bomb += ", *s";
  CHECK_THAT(program.errorFor(bomb + "]"), Contains("aliases"));
}

} // namespace
} // namespace summbv::test
