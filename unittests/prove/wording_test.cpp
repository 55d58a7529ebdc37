// An invariant must be true as its reader takes it, at its line.
#include "fixture.h"

#include <catch2/catch.hpp>

using namespace summbv;
using Catch::Contains;

namespace {

/// One line for each.
std::string learntInvariants(const std::string& program) {
  const ProveReport report = prove(test::Claim(program, ProveEngine::Learner).job);
  REQUIRE(report.result == CheckResult::True);
  std::string text;
  for (const Invariant& each : report.invariants)
    text += std::to_string(each.where.line) + ": " + each.expression + "\n";
  return text;
}

} // namespace

TEST_CASE("only the variable in scope has its bare name") {
  CHECK_THAT(learntInvariants(R"(int main(void) { int i = unknown(); assume(i <= -5);
    { int i = 0;
      while (unknown()) i++;
      sassert(i >= 0); }
    sassert(i <= -5); })"),
             Contains("i >= 0") && Contains("i' <= -5"));
  CHECK_THAT(learntInvariants(R"(int x; int get(void) { return x; } void set(void) { x = 7; }
    int main(void) { set(); int x = 0; while (unknown()) x++; sassert(x >= 0 && get() == 7); })"),
             Contains(": x >= 0") && Contains("::x == 7"));
  CHECK(learntInvariants(R"(void add(int *p) { int x = -5; while (unknown()) *p += 1; }
    int main(void) { int x = 0; add(&x); sassert(x >= 0); })") == "1: main::x >= 0\n");
  CHECK_THAT(learntInvariants(R"(int up(void) { static int n; return ++n; }
    int down(void) { static int n; return --n; }
    int main(void) { while (unknown()) sassert(up() + down() == 0); })"),
             Contains("n@1") && Contains("n@2"));
}

TEST_CASE("loops in a row may each have a variable of one name") {
  CHECK(learntInvariants(R"(int main(void) {
    for (int i = 0; unknown(); i++) sassert(i >= 0);
    for (int i = 0; unknown(); i--) sassert(i <= 0); })") == "2: i >= 0\n3: i <= 0\n");
}

TEST_CASE("bits are not taken for a value of another type") {
  CHECK_THAT(learntInvariants(R"(int main(void) { float f = 1;
    while (unknown()) f = f == 1 ? 2 : 1;
    sassert(f < 3); })"),
             Contains("int *)&f") && !Contains(" f "));
  CHECK_THAT(learntInvariants(R"(
    unsigned char same(signed char c, int n) { if (n > 0) same(c, n - 1); sassert(c <= 100); return c; }
    int main(void) { signed char c = unknown(); assume(c <= 50); sassert(same(c, unknown()) != 77); })"),
             !Contains("\\result == c"));
}

TEST_CASE("a case that leads to no error is still one of the invariant's") {
  CHECK(learntInvariants(R"(int a, b; int main(void) { int *p = &a, i = 0; if (unknown()) p = &b, i = -50;
    while (unknown()) i++;
    sassert(p != &a || i >= 0); })") == "2: (i >= 0 && p == &a) || (p == &b)\n");
}

TEST_CASE("a loop that is entered in its middle has its invariant there") {
  CHECK(learntInvariants(R"(int main(void) { int i = 0, j = 0; goto middle;
    top: i++;
    middle: j++;
    if (unknown()) goto top;
    sassert(j == i + 1); })") == "3: i == j\n");
}
