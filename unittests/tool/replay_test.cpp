#include "samples.h"
#include "scratch.h"

#include <summbv/report.h>

#include <catch2/catch.hpp>

#include <cmath>

using namespace summbv;
using namespace summbv::test;
using Catch::Contains;
using Catch::StartsWith;

namespace {

constexpr std::string_view copySource =
    "static char *f(char *d, const char *s, size_t n) { while (n--) d[n] = s[n]; return d; }\n"
    "int main(void) { return never_defined(NULL); }\n";

/// The function `f`, in a folder of its own.
struct Subject {
  explicit Subject(std::string_view source, const std::string& file = "f.c") {
    writeFile(file, source);
    report.function = {file, "f"};
  }

  template <typename Example>
  std::string run(const Example& example,
                  std::chrono::duration<double> timeout = std::chrono::seconds(60)) const {
    Replay replayed = replay(job, report, example, timeout);
    return std::string(name(replayed.result)) + ": " + replayed.detail;
  }

  Scratch scratch;
  Validation job;
  Report report = exactReport();
};

Counterexample returns(const Datum& result, const Input& input = {}) {
  return {.input = input, .function = {.result = result}};
}

} // namespace

TEST_CASE("a replay compares the result and the memory") {
  Subject subject(copySource, "it's \"odd\" $(x);\\/f.c");
  Counterexample example = copyExample();
  CHECK(subject.run(example) == "agrees: ");
  example.function = *example.summary;
  CHECK(subject.run(example) == "disagrees: the contents of dest");
  example.function.result = pointer("", "dest", 1);
  CHECK(subject.run(example) == "disagrees: the return value");
}

TEST_CASE("an undefined input trips a sanitizer, one byte past the buffer") {
  Subject subject(copySource);
  Finding finding = overflow();
  finding.input.arguments[2] = integer(6);
  CHECK_THAT(subject.run(finding), StartsWith("agrees: use-after-poison"));
  finding.input.arguments[2] = integer(5);
  CHECK(subject.run(finding) == "disagrees: the function returned with no fault");
}

TEST_CASE("a file's own names win, libc's too") {
  Subject subject("#include \"types.h\"\n"
                  "int strlen(int x) { return 7; }\nint memcmp(void) { return 1; }\n"
                  "int f(size_t x) { assert(x); return strlen(x) + true + x; }\n");
  writeFile("types.h", "typedef int size_t;\ntypedef enum { false, true } bool;\n");
  subject.report.dataModel = DataModel::LP64;
  CHECK(subject.run(returns(integer(INT32_MIN + 7), {{integer(INT32_MAX)}})) == "agrees: ");
}

TEST_CASE("libraries are linked, and the summary is not") {
  Subject subject("int f(const char *s) { return strlen(s) + helper() + shared(); }");
  writeFile("helper.c",
            "static size_t x = AMOUNT; int helper(void) { return x; } int main(void) { return 9; }");
  writeFile("summary.c", "static int x = 100; int shared(void) { return x; }\n"
                         "size_t strlen(const char *s) { cnstr_t c = _EQ_(*s, 0); return 50; }");
  subject.job.libraries = {"helper.c", "summary.c", "f.c"};
  subject.job.compile.defines = {"AMOUNT=(5 + 5)"};
  subject.report.summary.name = "strlen";
  CHECK(subject.run(returns(integer(112), {{pointer("s", "s")}, {string("s", "ab")}})) == "agrees: ");
}

TEST_CASE("structures, linked nodes, new blocks, errno and globals") {
  Subject subject(R"(#include <errno.h>
    #include <stdlib.h>
    struct node { int value; struct node *next; };
    int calls;
    struct node f(struct node head) {
      struct node *made = malloc(sizeof *made);
      *made = (struct node){head.next->value + errno, head.next};
      calls++, errno = 2;
      return (struct node){-head.value, made};
    })");
  Buffer tail = array("tail", {node(5, "")});
  Buffer made = array("heap1", {node(8, "tail")});
  made.kind = Buffer::Kind::Heap;
  Counterexample example{.input = {{node(1, "tail")}, {tail}, {integer(3, "errno"), integer(4, "calls")}},
                         .function = {.result = node(-1, "heap1"),
                                      .memory = {tail, made},
                                      .globals = {integer(2, "errno"), integer(5, "calls")}}};
  CHECK(subject.run(example) == "agrees: ");
  example.function.memory[1].elements[0] = node(8, "");
  CHECK(subject.run(example) == "disagrees: heap1[0].next");
}

TEST_CASE("a buffer has the alignment that the example states, and may be over-read on request") {
  Subject subject("int f(volatile char *s) { s[2]; return (size_t)s % 64; }");
  Buffer placed = string("s", "a");
  placed.address = 0x1023;
  subject.job.allowOverread = true;
  CHECK(subject.run(returns(integer(0x23), {{pointer("s", "s")}, {placed}})) == "agrees: ");
}

TEST_CASE("floats and the ways to end the program") {
  Subject subject(
      "#include <stdlib.h>\ndouble f(double x) { if (x > 1) exit(x); if (x < 0) abort(); return x / x; }");
  CHECK(subject.run(returns(real(NAN, "NAN"), {{real(0, "0.0")}})) == "agrees: ");
  Counterexample exits{.input = {{real(3, "3.0")}}, .function = {Outcome::Ending::Exited, integer(3)}};
  CHECK(subject.run(exits) == "agrees: ");
  exits.input = {{real(-1, "-1.0")}};
  CHECK(subject.run(exits) == "disagrees: the function aborted");
}

TEST_CASE("a function in LLVM's IR is declared and linked") {
  Subject subject("define i32 @f(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y\n}\n", "f.ll");
  CHECK(subject.run(returns(integer(-4), {{integer(-5)}})) == "agrees: ");
  CHECK_THAT(subject.run(returns(integer(0), {{node(1, "")}})),
             StartsWith("could not run") && Contains("C source"));
}

TEST_CASE("a replay that cannot answer says why") {
  Subject subject("int f(void) { return absent(); }");
  CHECK_THAT(subject.run(returns(integer(0))), StartsWith("could not run") && Contains("absent"));
  writeFile("f.c", "int f(void) { for (;;) {} }");
  CHECK_THAT(subject.run(returns(integer(0)), std::chrono::milliseconds(50)), Contains("did not end"));
  CHECK_THAT(subject.run(Finding{FindingKind::Uninitialised}), StartsWith("could not run"));
}
