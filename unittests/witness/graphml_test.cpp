#include "witness/fixture.h"

namespace summbv::test {
namespace {

using Catch::Contains;
using Keys = std::map<std::string, std::string>;

std::string dataOf(const Keys& keys) {
  std::string text;
  for (const auto& [key, value] : keys)
    text.append("<data key='").append(key).append("'><![CDATA[").append(value).append("]]></data>");
  return text;
}

std::string edge(const std::string& source, const std::string& target, const Keys& keys) {
  return "<edge source='" + source + "' target='" + target + "'>" + dataOf(keys) + "</edge>\n";
}

/// The nodes are 0, 1 and so on up to the violation, and `sink`.
std::string chain(const std::vector<Keys>& edges, const std::string& more = "") {
  std::string text = "<graphml><graph>\n<node id='0'>" + dataOf({{"entry", "true"}}) +
                     "</node><node id='sink'>" + dataOf({{"sink", "true"}}) + "</node>\n";
  for (std::size_t i = 1; i <= edges.size(); ++i)
    text += "<node id='" + std::to_string(i) + "'>" +
            dataOf({{"violation", i == edges.size() ? "true" : "false"}}) + "</node>" +
            edge(std::to_string(i - 1), std::to_string(i), edges[i - 1]);
  return text + more + "</graph></graphml>\n";
}

Keys at(unsigned line, const std::string& assumption = "", Keys more = {}) {
  more["startline"] = std::to_string(line);
  if (!assumption.empty()) more["assumption"] = assumption;
  return more;
}

Keys goes(unsigned line, bool way) {
  return at(line, "", {{"control", way ? "condition-true" : "condition-false"}});
}

TEST_CASE("assumptions are C expressions in their scope") {
  const Program program(R"(
    #define LIMIT 10
    double __VERIFIER_nondet_double(void); int global;
    int main(void) { struct { int a[2]; int* p; } s; int x;
      s.a[1] = any(), s.p = &global, global = any();
      double d = __VERIFIER_nondet_double();
      if (s.a[1] == 7 && *s.p > 3 && x == 5 && !(d >= 0.5)) reach_error();
    })");
  const auto [line, assumption, cause] = GENERATE(table<unsigned, std::string, Cause>({
      {5, "s.a[1] > 6 && s.a[1] < LIMIT; s.p == &global; *s.p = 4;", Cause::Violation},
      {5, "s.a[1] < 7 || s.a[1] > 7", Cause::NoViolation},
      {5, "s.p == NULL", Cause::EarlyEnd},
      {5, "x == 5", Cause::Violation},
      {5, "x == 6", Cause::NoViolation},
      {5, "global < 4U", Cause::NoViolation},
      {5, "global == -2147483648", Cause::NoViolation},
      {5, "sizeof(2147483648) == 8; sizeof(0x80000000) == 4; sizeof(1.f) == 4", Cause::Violation},
      {6, "d == 2.5e-1", Cause::Violation},
      {6, "d = 5.000000e-1", Cause::Violation},
      {6, "d == 5.000000e-1", Cause::NoViolation},
      {6, "d = +NAN", Cause::Violation},
      {6, "d == INFINITY", Cause::NoViolation},
      {5, "d == 0", Cause::UndeclaredName},
      {5, "d == 0; x == 6", Cause::NoViolation},
      {5, "s.b == 0", Cause::UnsupportedAssumption},
      {5, "s.p == 4096", Cause::UnsupportedAssumption},
      {5, "s.p[1] == 0", Cause::UnsupportedAssumption},
      {5, "dynamic_object1 = 3; x = 5", Cause::Violation},
      {5, "dynamic_object1 == 3 && x == 5", Cause::Violation},
      {5, "((x == 6 && (dynamic_object1 == 3)) && x > 0)", Cause::NoViolation},
      {5, "!(x != 6 || dynamic_object1 == 3)", Cause::UndeclaredName},
      {5, "(x == 6) & (dynamic_object1 == 3)", Cause::UndeclaredName},
  }));
  INFO(assumption);
  CHECK(program.check(chain({at(line, assumption)})).cause == cause);
}

TEST_CASE("an assumption cannot change the program") {
  const Program program(R"(
    #define BUMP (x += 1)
    int main(void) { int x = 0; int (*f)(void) = any;
      if (x) reach_error();
    })");
  const std::string assumption = GENERATE("++x", "x += 1", "x <<= 1", "BUMP", "(reach_error(), 1)", "(*f)()",
                                          "({ x = 1; })", "1); x++; (1", "1 \n#define x 1\n",
                                          "__builtin_trap()", "\"", "__summbv_next()", "<% 1 %>", "1 /* */");
  INFO(assumption);
  const WitnessReport report = program.check(chain({at(3, assumption), at(4)}));
  CHECK(report.result() != WitnessResult::Confirmed);
  if (!assumption.starts_with("<%") && !assumption.starts_with("1 /*"))
    CHECK(report.cause == Cause::UnsupportedAssumption);
}

TEST_CASE("an edge is taken the first time that its guard fits") {
  const Program program(R"(
    int main(void) { int sum = 0;
      for (int i = 0; i < 3; i++) {
        int x = any();
        sum += x;
      }
      if (sum == 6) reach_error();
    })");
  CHECK(program.check(chain({at(4, "x == 1"), at(4, "x == 2"), at(4, "x == 3")})).cause == Cause::Violation);
  CHECK(program.check(chain({at(4, "x == 1"), at(4, "x == 2"), at(4, "x == 4")})).cause ==
        Cause::NoViolation);
  CHECK(program.check(chain({at(3, "i = 0"), at(3, "i = 1"), at(3, "i = 2")})).cause == Cause::Violation);
  const WitnessReport late = program.check(chain({at(4, "x == 1"), at(5, "i == 1")}));
  CHECK(late.cause == Cause::EarlyEnd);
  CHECK_THAT(late.search.reason, Contains("as far as '1'") && Contains("'i == 1'"));
  CHECK(late.search.reasonWhere.line == 5);
  const Keys head{{"enterLoopHead", "true"}};
  CHECK(program.check(chain({head, head, at(4, "i == 1")})).cause == Cause::Violation);
  CHECK(program
            .check(chain({{{"assumption", "\\result == 1"}, {"assumption.resultfunction", "any"}}},
                         edge("0", "0", at(5))))
            .cause == Cause::Violation);
}

TEST_CASE("control edges and sinks") {
  const Program program(R"(
    int main(void) { int x = any();
      if (!(x < 0 || x > 9))
        switch (x) {
        case 1: break;
        case 2: reach_error();
        default: return 1; }
    })");
  CHECK(program.check(chain({goes(3, true), goes(5, false), goes(6, true)})).cause == Cause::Violation);
  CHECK(program.check(chain({goes(3, true), goes(7, true)})).cause == Cause::ViolationOutside);
  CHECK(program.check(chain({goes(7, true)}, edge("0", "sink", goes(6, true)))).cause == Cause::NoViolation);
  CHECK(program.check(chain({at(2, "x == 2"), at(6)}, edge("1", "sink", goes(3, true)))).result() ==
        WitnessResult::Refuted);
  CHECK(program.check(chain({at(2, "x == 2"), at(7)}, edge("1", "sink", goes(6, true)))).cause ==
        Cause::Sink);
}

TEST_CASE("offsets tell the operations of one line apart") {
  const Program program("\nint main(void) { if (any() - any() == 1) reach_error(); }");
  const std::string text = readFile("a.c");
  const auto call = [&](std::size_t offset, const std::string& assumption) {
    return at(2, assumption, {{"startoffset", std::to_string(offset)}, {"assumption.resultfunction", "any"}});
  };
  const std::size_t first = text.find("any()");
  const std::size_t second = text.rfind("any()");
  CHECK(program.check(chain({call(first, "result == 3"), call(second, "result == 2")})).cause ==
        Cause::Violation);
  CHECK(program.check(chain({call(second, "result == 3"), call(first, "result == 2")})).cause ==
        Cause::ViolationOutside);
  CHECK_THAT(notesOf(program.check(chain({call(0, "result == 3")}))), Contains("offsets"));
}

TEST_CASE("calls, returns and scopes") {
  const Program program(R"(
    int seed = 4;
    static int twice(int v) {
      return 2 * v;
    }
    int main(void) { int (*f)(int) = twice;
      int v = twice(1);
      int w = f(any());
      if (w == 8) reach_error();
    })");
  const Keys enters{{"enterFunction", "twice"}};
  const std::string key = GENERATE("returnFrom", "returnFromFunction");
  CHECK(program
            .check(chain({at(2, "seed == 4"), at(6, "", {{"enterFunction", "main"}}), at(8, "v == 4", enters),
                          at(4, "\\result == 8", {{key, "twice"}})}))
            .cause == Cause::Violation);
  CHECK(program.check(chain({at(8, "v == 5", enters)})).cause == Cause::NoViolation);
  CHECK(program.check(chain({{{"enterFunction", "twice"}, {"assumption", "v == 4"}}})).cause ==
        Cause::EarlyEnd);
  CHECK(program.check(chain({at(8, "w == 6", {{key, "twice"}})})).cause == Cause::NoViolation);
  CHECK(program.check(chain({at(4, "v == 2", {{"assumption.scope", "main"}})})).cause ==
        Cause::UnsupportedAssumption);
}

TEST_CASE("the operands of a condition in an argument come before the call") {
  const Program program(R"(
    void __VERIFIER_assume(int); static void verify(int holds) { if (!holds) reach_error(); }
    int main(void) { int x = any();
      __VERIFIER_assume(x > 0 && x < 9);
      verify(x > 1 && x < 5);
    })");
  CHECK(program
            .check(chain({at(4, "x == 7"), at(4, "x == 7"), goes(5, true), goes(5, false),
                          at(5, "", {{"enterFunction", "verify"}})}))
            .cause == Cause::Violation);
}

TEST_CASE("what cannot be placed decides nothing") {
  const Program program(R"(
    #define FAIL_IF(c) do { if (c) reach_error(); } while (0)
    int main(void) {
      FAIL_IF(any() == 3);
    })");
  CHECK(program.check(chain({at(4, "\\result == 3"), at(4)})).cause == Cause::Violation);
  CHECK_THAT(program.check(chain({at(99)})).search.reason, Contains("fits no operation"));
  CHECK(program.check(chain({goes(4, true)})).cause == Cause::Undecided);
  CHECK(program.check(chain({at(4)}, edge("0", "sink", goes(4, true)))).cause == Cause::Undecided);
  CHECK(program.check(chain({at(4, "", {{"originfile", "/some/a.c"}})})).cause == Cause::Violation);
  CHECK_THAT(program.check(chain({at(4, "", {{"originfile", "b.c"}})})).search.reason,
             Contains("another file"));
}

TEST_CASE("observing a program does not change what it does") {
  const Program program(R"(
    struct pair { int a; unsigned b : 3; };
    static struct pair make(int a) { return (struct pair){a, 5}; }
    static void* none(void) { return 0; } static void nothing(void) { return; }
    static int field(struct pair p) { nothing();return p.b; }
    int main(void) { static int kept = 1; const int a = 1, b[] = {1, 2}, c = ({ int t = a; t + 1; });int n = 0;
      for (int i = 0, j = 3;; i++) if (i < j) if (i) n++; else continue; else break;
      do n += b[1]; while (n < 5);
      switch (make(2).b) { case 1 ... 4: n = 0; default: n++; case 9: ; }
      again: if (!(n > 8 && c) || none()) { n++; goto again; }
      if (n == 9 && field(make(kept)) == (a ? 5 : 0)) reach_error();
    })");
  std::string loops;
  for (const Keys& keys : std::vector<Keys>{{},
                                            {{"control", "condition-true"}},
                                            {{"enterLoopHead", "true"}},
                                            {{"assumption", "1"}},
                                            {{"assumption", "sizeof(\\result)"}}})
    loops += edge("0", "0", keys);
  CHECK(program.check(chain({at(11)}, loops)).cause == Cause::Violation);
}

TEST_CASE("the result at a return has the function's type") {
  const auto [type, value, holds, fails] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"char", "258", "\\result == 2", "\\result == 258"},
          {"_Bool", "7", "\\result == 1", "\\result == 7"},
          {"enum { Only }", "-1", "\\result > 0", "\\result < 0"},
          {"float", "0.3", "\\result == 0.3f", "\\result == 0.3"},
          {"unsigned char*", "(void*)&wide", "*\\result == 255", "*\\result == -1"},
      }));
  const Program program("int wide = -1; " + type + " give(void) {\n return " + value +
                        ";\n} int main(void) { give();\n reach_error(); }");
  const Keys returns{{"returnFromFunction", "give"}};
  INFO(type);
  CHECK(program.check(chain({at(2, holds, returns), at(4)})).cause == Cause::Violation);
  CHECK(program.check(chain({at(2, fails, returns), at(4)})).result() == WitnessResult::Refuted);
}

TEST_CASE("runs that leave a loop do not wait for those that never do") {
  Program program(R"(
    int main(void) { int turns = 0;
      while (any()) ++turns;
      if (turns == 4)
        reach_error();
    })");
  program.job.program.limits.timeout = std::chrono::seconds(20);
  CHECK(program.check(chain({goes(3, false), at(5)}, edge("0", "0", goes(3, true)))).cause ==
        Cause::Violation);
}

TEST_CASE("a leak is accepted within the statement that ends the program") {
  const Program program(R"(
    void* malloc(unsigned); void exit(int);
    int main(void) { { void* p = malloc(4); }
      exit(0);
      exit(1);
    })",
                        "valid-memsafety");
  CHECK(program.check(chain({at(4)})).cause == Cause::Violation);
  CHECK(program.check(chain({at(5)})).cause == Cause::ViolationOutside);
}

TEST_CASE("overflow and memory safety") {
  const std::string text = R"(
    int main(void) { int a[4] = {0};
      int i = any();
      int next = i + 1;
      return a[next];
    })";
  const auto causeFor = [&](const std::string& property, const std::vector<Keys>& edges) {
    return Program(text, property).check(chain(edges)).cause;
  };
  CHECK(causeFor("no-overflow", {at(3, "i == 2147483647"), at(4)}) == Cause::Violation);
  CHECK(causeFor("no-overflow", {at(4, "i > 5")}) == Cause::Violation);
  CHECK(causeFor("no-overflow", {at(3, "i == 7"), at(4)}) == Cause::NoViolation);
  CHECK(causeFor("valid-memsafety", {at(3, "i == 3"), at(5)}) == Cause::Violation);
  CHECK(causeFor("valid-memsafety", {at(3, "i == 2"), at(5)}) == Cause::NoViolation);
}

TEST_CASE("limits and unsupported code never refute") {
  SECTION("a time-out") {
    Program program("\nint main(void) { for (unsigned long long i = 1; i; i++); \n reach_error(); }");
    program.job.program.limits.timeout = std::chrono::milliseconds(100);
    CHECK(program.check(chain({at(3)})).cause == Cause::Undecided);
  }
  SECTION("inline assembly") {
    const Program program("\nint main(void) { __asm__(\"cpuid\"); \n reach_error(); }");
    CHECK(program.check(chain({at(3)})).cause == Cause::Undecided);
  }
}

TEST_CASE("a long witness, and a long run") {
  SECTION("many edges") {
    const Program program("\nint main(void) { int sum = 0; for (int i = 1; i <= 2000; i++) {\n int x = "
                          "any();\n sum += x == i; }\n"
                          "if (sum == 2000) reach_error(); }");
    std::vector<Keys> edges;
    for (int i = 1; i <= 2000; ++i) edges.push_back(at(3, "x == " + std::to_string(i)));
    CHECK(program.check(chain(edges)).cause == Cause::Violation);
  }
  SECTION("a bound in memory") {
    const Program program(
        "\nint n; int main(void) {\n n = any();\n int i = 0; while (i < n) i++;\n reach_error(); }");
    const WitnessReport report = program.check(chain({at(3, "n == 300000"), at(5)}));
    CHECK(report.cause == Cause::Violation);
    CHECK(report.search.statistics.terms < 300000);
  }
}

TEST_CASE("GraphML metadata") {
  Program program("\n# 40 \"b.c\"\nint main(void) { if (sizeof(long) == 8) reach_error(); }");
  program.job.program.property = {};
  const auto with = [&](const Keys& keys) { return program.check(chain({at(3)}, dataOf(keys))); };
  CHECK(with({}).cause == Cause::NoViolation);
  CHECK(with({{"architecture", "64bit"}}).search.findings.at(0).where == SourceLocation{"a.c", 3, 41});
  CHECK_THAT(notesOf(with({{"programhash", std::string(64, '0')}})), Contains("hash does not match"));
  CHECK_THAT(with({{"specification", "CHECK( init(main()), LTL(F end) )"}}).search.reason,
             Contains("termination"));
}

TEST_CASE("bad GraphML gets its line") {
  const Program program("\nint main(void) { reach_error(); }");
  const std::string good = chain({at(2)});
  CHECK_THAT(program.errorFor(good.substr(0, good.size() - 30)), Contains("3: malformed XML"));
  CHECK_THAT(program.errorFor(chain({at(2)}, dataOf({{"witness-type", "correctness_witness"}}))),
             Contains("4: this is a correctness witness"));
  CHECK_THAT(program.errorFor(chain({at(2)}, edge("0", "x", {}))), Contains("4: the edge's target 'x'"));
  CHECK_THAT(program.errorFor(chain({{{"startline", "two"}}})), Contains("3: 'startline'"));
  CHECK_THAT(program.errorFor("<graphml><graph/></graphml>"), Contains("1: no node is the entry"));

  writeFile("line", "2");
  CHECK_THAT(program.errorFor(
                 "<!DOCTYPE graphml [<!ENTITY line SYSTEM 'line'>]>" +
                 chain({at(2)}, "<edge source='0' target='1'><data key='startline'>&line;</data></edge>")),
             Contains("not '&line;'"));
}

} // namespace
} // namespace summbv::test
