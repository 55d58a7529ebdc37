// The shape of decoded code.
#include "harness.h"

#include <map>

namespace summbv::test {
namespace {

using Catch::Contains;
using program::Opcode;

std::string listing(const std::string& text, const frontend::Settings& settings = {}) {
  return listingOf(*build(text, settings), "f");
}

void checkAllFunctions(const frontend::UnitRef& unit, DataModel model) {
  auto program = linkOne(unit, model);
  std::vector<std::string> roots = frontend::rootFunctions(unit);
  REQUIRE(roots.size() > 5);
  for (const std::string& name : roots) {
    INFO(name);
    CHECK_THAT(listingOf(*program, name), !Contains("unsupported"));
    CHECK(program->signature(functionIn(*program, name)).result);
  }
}

TEST_CASE("varied C decodes to well-formed code") {
  std::filesystem::path file =
      std::filesystem::path(SUMMBV_SAMPLES) / GENERATE("arithmetic.c", "control.c", "data.c");
  DataModel model = GENERATE(DataModel::ILP32, DataModel::LP64);
  INFO(file << (model == DataModel::LP64 ? " on x86-64" : " on x86"));
  for (bool overflowChecks : {false, true})
    checkAllFunctions(frontend::compile(file, {.dataModel = model, .overflowChecks = overflowChecks}), model);
  Folder folder;
  for (std::string flags : {"-O0", "-O2 -fno-math-errno", "-O3 -march=skylake-avx512"}) {
    INFO(flags);
    auto bitcode =
        folder.bitcode(file, flags == "-O0" ? "sample.ll" : "sample.bc", model, "-g -msse2 " + flags);
    checkAllFunctions(frontend::compile(bitcode, {.dataModel = model}), model);
  }
}

TEST_CASE("a simple loop takes no moves and no memory of its own") {
  CHECK(listing("unsigned long f(const char* s) {\n unsigned long n = 0;\n while (s[n] && n < 9)\n  n++;\n "
                "return n;\n}") ==
        R"(parameters r0.64
b0: #2
  r1 = move.64 0
  jump b1
b1: #3
  r2 = index.64 r0, r1 [1]
  r3 = load.8 r2
  r4 = ne.8 r3, 0
  branch.1 r4, b2, b4
b2: #3
  r4 = ult.64 r1, 9
  branch.1 r4, b3, b4
b3: #4
  r1 = add.64 r1, 1
  jump b1
b4: #5
  return r1
)");
}

TEST_CASE("a negated condition branches as it goes") {
  CHECK_THAT(listing("char* f(char* s) { while (!(*s == 1 || *s == 2)) s++; return s; }"), !Contains("move"));
}

TEST_CASE("jumps out of a scope go straight to their targets") {
  auto program = linkOne(frontend::compile(SUMMBV_SAMPLES "/control.c", {}), DataModel::LP64);
  CHECK(count(codeOf(*program, "nested"), Opcode::Switch) == 0);
}

TEST_CASE("a loop's blocks come before what follows it, wherever the source has them") {
  auto program = build("int f(int n) {\n goto test;\n done: return n;\n body: n -= 2;\n test: if (n < 0) "
                       "goto done;\n goto body;\n}");
  const program::Code& code = codeOf(*program, "f");
  CHECK(code.instructions.back().opcode == Opcode::Return);
}

TEST_CASE("a line with only a jump keeps a block, and a closing brace has none") {
  std::string text = listing("void f(int* p) {\n while (*p) {\n  if (*p == 1)\n   break;\n  p++;\n }\n}");
  CHECK_THAT(text, Contains(": #4\n") && !Contains("#6"));
}

TEST_CASE("faults stay visible") {
  CHECK_THAT(listing("int f(void) { return 1 / 0; }"), Contains("check.1 0 [division-by-zero]"));
  CHECK_THAT(listing("int f(void) { return (-2147483647 - 1) % -1; }"), Contains("srem.32 -2147483648, -1"));
  CHECK_THAT(listing("int f(void) { return 1 << 32; }"), Contains("shl.32 checked 1, 32"));
  CHECK_THAT(listing("int f(long n) { return 1 << n; }"),
             Contains("ule.64 r0, 31") && Contains("[invalid-shift]"));
  CHECK_THAT(listing("long f(long x, int n) { return x >> n; }"),
             Contains("ashr.64 checked") && !Contains("check."));
  CHECK_THAT(listing("void f(int* p, int n) { *p; 1 / n; }"),
             Contains("load") && Contains("sdiv") && !Contains("check"));
  CHECK_THAT(listing("double f(double a) { return a * a + a; }"), Contains("fmul") && !Contains("ffma"));
  CHECK_THAT(listing("int f(int n) { for (;; n--) { int x; if (n) x = 1; else return x; } }"),
             Contains("move.32 unset"));
}

TEST_CASE("signed overflow is checked only on request") {
  std::string text = "int f(int x) { return -(x * 3 << 2) + (2147483647 + 1); }";
  CHECK_THAT(listing(text), !Contains("checked"));
  CHECK_THAT(listing(text, {.overflowChecks = true}), Contains("mul.32 checked") &&
                                                          Contains("sub.32 checked") &&
                                                          Contains("add.32 checked 2147483647, 1") &&
                                                          Contains("check.1 checked") && !Contains("branch"));
}

TEST_CASE("poison is a fault only in bitcode that was not optimised") {
  Folder folder;
  auto source = folder.write("a.c", "int f(int a, int b) { return a + b << b; }");
  auto decoded = [&](const std::string& flags) {
    auto unit =
        frontend::compile(folder.bitcode(source, "a.bc", DataModel::LP64, flags), {.overflowChecks = true});
    return listingOf(*linkOne(unit, DataModel::LP64), "f");
  };
  CHECK_THAT(decoded("-O0"), Contains("add.32 checked") && Contains("shl.32 checked"));
  CHECK_THAT(decoded("-O2"), !Contains("checked"));
}

TEST_CASE("an index keeps its value on x86") {
  frontend::Settings x86{.dataModel = DataModel::ILP32};
  CHECK_THAT(listing("int f(int* p, long long i) { return p[i]; }", x86), Contains("index.32 r0, r1 [4]"));
  CHECK_THAT(listing("int f(int* p, long long i) { return p[(int)i]; }", x86), Contains("extract.32"));
  CHECK_THAT(listing("int* f(int* p, unsigned i) { return p - i; }", x86),
             Contains("zext.64") && Contains("sub.64"));
  CHECK_THAT(listing("int f(int* p) { return p[1LL << 32]; }", x86), Contains("4294967296 [4]"));
  CHECK_THAT(listing("int g[2]; int f(void) { return g[0x40000000]; }", x86), Contains("@g, 1073741824 [4]"));
  CHECK_THAT(listing("struct s { int a, b[4]; }; int f(struct s* p) { return p[1].b[2]; }", x86),
             Contains("load.32 r0 [32]"));
}

TEST_CASE("a local escapes only if its address may be kept") {
  auto program =
      build("struct s { long a[9]; }; void use(int*, struct s);\n"
            "void f(int i) { int kept; struct s copied = {0}; copied.a[i] = 1; use(&kept, copied); }");
  std::map<std::string, bool> escapes;
  const program::Code& code = codeOf(*program, "f");
  for (const program::Local& local : code.locals) escapes[local.name] = local.escapes;
  CHECK(escapes == std::map<std::string, bool>{{"copied", false}, {"kept", true}});
  CHECK(count(code, Opcode::EndLifetime) == 2);
  CHECK(code.calls.at(0).arguments.at(1).byValueSize == 72);
}

TEST_CASE("only a local that a pointer may outlive is made anew in each turn") {
  auto program =
      build("void use(int*); void pass(int* p) { int* q = p + 1; use(q); } void set(int* p) { p[1] = 0; }\n"
            "void f(int n) { int outer; use(&outer);\n"
            "  while (n--) { int kept, own[2]; set(own); pass(&kept); } }");
  const program::Code& code = codeOf(*program, "f");
  CHECK(code.seatCount == 1);
  for (const program::Local& local : code.locals) CHECK(local.seat.has_value() == (local.name == "kept"));
}

TEST_CASE("a copy says when its source is done with") {
  const auto isLast = [](const std::string& body) {
    auto program =
        build("struct s { long a[9]; } g; void keep(void*); long f(int n) { " + body + " return 0; }");
    const program::Code& code = codeOf(*program, "f");
    REQUIRE(count(code, Opcode::Copy) == 1);
    return std::ranges::find(code.instructions, Opcode::Copy, &program::Instruction::opcode)->immediate != 0;
  };
  CHECK(isLast("while (n--) { struct s v; g = v; }"));
  CHECK(!isLast("struct s v; while (n--) g = v;"));
  CHECK(!isLast("struct s v; g = v; if (n) return v.a[1];"));
  CHECK(!isLast("struct s v; keep(&v); g = v;"));
}

TEST_CASE("variable arguments have their alignment") {
  auto program = build("struct pair { long a, b; }; void g(int, ...);\n"
                       "void f(__int128 w, struct pair p) { g(1, w, p, 1.0L); }");
  std::vector<unsigned> alignments;
  for (const program::Argument& argument : codeOf(*program, "f").calls.at(0).arguments)
    alignments.push_back(argument.stackAlignment);
  CHECK(alignments == std::vector<unsigned>{8, 16, 8, 8, 8, 16});
}

TEST_CASE("what cannot be run is named where it is") {
  auto [statement, name] =
      GENERATE(table<std::string, std::string>({{"__asm__(\"rdtsc\")", "inline assembly"},
                                                {"setjmp(0)", "returns twice"},
                                                {"__builtin_frame_address(0)", "llvm.frameaddress"}}));
  CHECK_THAT(listing("#include <setjmp.h>\nint f(int c) { if (c) " + statement + "; return 3; }"),
             Contains("unsupported [") && Contains(name) && Contains("return 3"));
}

} // namespace
} // namespace summbv::test
