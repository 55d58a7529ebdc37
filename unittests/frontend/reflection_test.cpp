// The names of the reflection API, and how its operands arrive.
#include "harness.h"

#include "program/reflection.h"

namespace summbv::test {
namespace {

using Catch::Contains;

std::string listing(const std::string& text, DataModel model = DataModel::LP64) {
  return listingOf(*build(text, {.dataModel = model, .reflection = true}), "f");
}

TEST_CASE("reflection functions are known with and without their prefix") {
  for (const char* name :
       {"_EQ_", "___EQ_", "lst_zeros", "__mem_alloc", "_assert", "__assert", "__sra_assert"})
    CHECK(program::isReflectionFunction(name));
  for (const char* name : {"assert", "EQ_", "____assume", "sym_var_float", ""})
    CHECK(!program::isReflectionFunction(name));
}

TEST_CASE("reflection names need no declaration") {
  std::string text = R"(
    static char* none = NULL;
    char sized[CHAR_SIZE];
    _Static_assert(sizeof(cnstr_t) == sizeof(void*) && sizeof(list_t) == sizeof(size_t) && (ssize_t)-1 < 0, "");
    _Static_assert(INT_SIZE == 32 && LONG_SIZE == PTR_SIZE && true && !false && sizeof(lst_hd(0)) == 1, "");
    int f(symbolic s) { assert(s); __push_pc(); return *(char*)mem_alloc(true) + (s ? none : NULL)[0]; })";
  CHECK_THAT(listing(text),
             Contains("call @assert, r0") && Contains("call @__push_pc") && Contains("@mem_alloc, 1"));
  CHECK_THAT(errorOf([&] { build(text); }).what(), Contains("NULL"));
}

TEST_CASE("the preprocessor sees the sizes, unless the file has its own") {
  CHECK_THAT(listing("#if PTR_SIZE == 64\nint f(void) { return 1; }\n#endif"), Contains("return 1"));
  CHECK_THAT(listing("#ifndef INT_SIZE\n#define INT_SIZE 4\n#endif\nint f(void) { return INT_SIZE; }"),
             Contains("return 4"));
}

TEST_CASE("a file's own names win") {
  CHECK_THAT(listing("size_t early; typedef char size_t; enum { false = 5, true }; int list_t = 1;\n"
                     "int f(void) { int NULL = 1, assume = 2; return sizeof(size_t) + true; }"),
             Contains("return 7"));
  CHECK_THAT(listing("int f(size_t n) { size_t most = maximize(n); cnstr_t maximize = _EQ_(n, most); return "
                     "maximize; }"),
             Contains("call @maximize"));
  CHECK_THAT(
      listing(
          "int f(void) { return minimize(1.5, 2) < 0; }\nstatic int minimize(double a, int b) { return b; }"),
      Contains("slt.32"));
}

TEST_CASE("any libc header may be included") {
  std::string headers =
      "#include <assert.h>\n#include <stdbool.h>\n#include <stdlib.h>\n#include <unistd.h>\n";
  CHECK_THAT(listing(headers + "ssize_t f(int c) { __assert(c); return 7; }"),
             Contains("call @__assert") && Contains("return 7"));
  CHECK_THAT(listing(headers + "void f(void) { __assert(\"c\", \"file\", 1); }"),
             Contains("call @__assert, 0\n"));
}

TEST_CASE("operands are extended by their own type, however the function is declared") {
  std::string declaration =
      GENERATE("", "int _EQ_();", "unsigned _EQ_(void*, void*);", "unsigned _EQ_(char, _Bool);",
               "unsigned _EQ_(symbolic a, symbolic b) { return 0; }");
  CHECK_THAT(listing(declaration + "void f(signed char c, unsigned u) { _EQ_(c, u); }"),
             Contains("r2 = sext.64 r0") && Contains("r3 = zext.64 r1") && Contains("@_EQ_, r2, r3"));
  CHECK_THAT(listing(declaration + "void f(char* p, long n) { _EQ_(p, n); }"), Contains("@_EQ_, r0, r1"));
}

TEST_CASE("an operand that does not fit a word is an error") {
  std::string parameter = GENERATE("long long x", "float x", "struct { int a; } x");
  Error error =
      errorOf([&] { listing("void f(" + parameter + ") {\n  assume(_EQ_(1, x));\n}", DataModel::ILP32); });
  CHECK_THAT(error.what(), Contains("an operand of '_EQ_'"));
  CHECK(error.where() == SourceLocation{"test.c", 2, 18});
}

TEST_CASE("a wide constant is an operand if its value fits") {
  CHECK_THAT(listing("void f(void) { _EQ_(-2LL, 0xffffffffULL); }", DataModel::ILP32),
             Contains("@_EQ_, -2, -1"));
  CHECK_THAT(errorOf([] { listing("void f(void) { assume(1LL << 32); }", DataModel::ILP32); }).what(),
             Contains("does not fit"));
}

TEST_CASE("operands are counted") {
  CHECK_THAT(errorOf([] { listing("void f(void) { _ITE_(1, 2); }"); }).what(),
             Contains("takes 3 operands, not 2"));
}

} // namespace
} // namespace summbv::test
