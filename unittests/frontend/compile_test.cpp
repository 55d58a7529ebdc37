// Reading C and bitcode, and what is said about bad input.
#include "harness.h"

#include <thread>

namespace summbv::test {
namespace {

using Catch::Contains;
using frontend::compile;
using program::Opcode;

TEST_CASE("old C compiles") {
  auto program = build(R"(
    int tentative; int tentative;
    static unused(c, p) char c; char* p; { int (*f)(void) = unused; long* q = p; if (c) return; return p; }
    inline int plain(void) { return later(1); }
    extern inline int onlyInline(void) { return 2; }
    extern inline int replaced(void) { return 3; }
    int replaced(void) { return 4; }
    main() { return plain() + onlyInline(); })");
  for (const char* name : {"unused", "plain", "main"})
    CHECK(count(codeOf(*program, name), Opcode::Return) == 1);
  CHECK_THAT(listingOf(*program, "onlyInline"), Contains("return 2"));
  CHECK_THAT(listingOf(*program, "replaced"), Contains("return 4"));
}

TEST_CASE("an undeclared libc function has its real prototype") {
  auto program = build(R"(
    char* copy(char* s) { return strcpy(malloc(strlen(s) + strnlen(s, 3)), s); }
    float absolute(float x) { return fabsf(x); })");
  for (const program::CallSite& call : codeOf(*program, "copy").calls) CHECK(call.results.at(0).width == 64);
  CHECK(count(codeOf(*program, "absolute"), Opcode::FConvert) == 0);
}

TEST_CASE("a later definition of a libc name gives the earlier calls its type") {
  auto program = build("int half(int x) { return round(x) / 2; } int round(int x) { return x; }");
  const program::Code& code = codeOf(*program, "half");
  CHECK(count(code, Opcode::SDiv) == 1);
  CHECK(count(code, Opcode::SignedToF) == 0);
}

TEST_CASE("headers, include directories and defines") {
  Folder folder;
  folder.write("own.h", "#define OWN 100\n");
  DataModel model = GENERATE(DataModel::ILP32, DataModel::LP64);
  auto program = build(R"(
    #include <own.h>
    #include <limits.h>
    #include <stdbool.h>
    #include <stddef.h>
    #include <stdint.h>
    #include <stdio.h>
    int f(void) { return OWN + GIVEN + FLAG + sizeof(intptr_t); })",
                       {.dataModel = model,
                        .options = {.includeDirectories = {folder.path()}, .defines = {"GIVEN=20", "FLAG"}}});
  CHECK_THAT(listingOf(*program, "f"), Contains(model == DataModel::LP64 ? "return 129" : "return 125"));
}

TEST_CASE("a constant local is an object of its call") {
  auto program = build("const int* f(void) { const int a[2] = {1, 2}; return a; }");
  CHECK(count(codeOf(*program, "f"), Opcode::Allocate) == 1);
}

TEST_CASE("preprocessed C may come from GCC") {
  Folder folder;
  auto file = folder.write("a.i", "void free(void*); void* get(void) __attribute__((__malloc__(free, 1)));\n"
                                  "_Float128 wide(_Float64 x); int f(int linux) { return linux; }\n");
  CHECK(frontend::rootFunctions(compile(file, {})) == std::vector<std::string>{"f"});
}

TEST_CASE("a compile error has the place of the first error") {
  Folder folder;
  auto file = folder.write("bad.c", "int f(void) {\n  return nothing;\n}\nint g( {\n");
  Error error = errorOf([&] { compile(file, {}); });
  CHECK_THAT(error.what(), Contains("nothing"));
  CHECK(error.where() == SourceLocation{file.string(), 2, 10});
  CHECK(errorOf([] { build("\n#include \"absent.h\"\n"); }).where() == SourceLocation{"test.c", 2, 10});
}

TEST_CASE("locations keep the path as it was given") {
  Folder folder;
  std::filesystem::path absolute = folder.write("a.c", "\nint f(int* p) {\n  return *p;\n}\n");
  for (const std::filesystem::path& file : {absolute, "." / std::filesystem::relative(absolute)}) {
    auto program = linkOne(compile(file, {}), DataModel::LP64);
    CHECK(program->location(program->function(functionIn(*program, "f")).location) ==
          SourceLocation{file.string(), 2, 0});
    CHECK(program->location(codeOf(*program, "f").instructions.at(0).location) ==
          SourceLocation{file.string(), 3, 10});
  }
}

TEST_CASE("a file that cannot be used is named") {
  Folder folder;
  const std::pair<std::filesystem::path, std::string> cases[] = {
      {folder.path() / "absent.c", "No such file"},
      {folder.path(), "directory"},
      {folder.write("junk.bc", "not bitcode"), "invalid bitcode"},
      {folder.write("empty.bc", ""), "invalid bitcode"},
      {folder.write("syntax.ll", "define i32 @f( {"), "expected"},
      {folder.write("arm.ll", "target triple = \"aarch64-linux-gnu\""), "aarch64"},
      {folder.write("narrow.ll", "target triple = \"i386-pc-linux-gnu\""), "ILP32"},
      {folder.write("invalid.ll",
                    "define i32 @f() {\n %a = add i32 %b, 1\n %b = add i32 %a, 1\n ret i32 %b\n}\n"
                    "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}"),
       "dominate"},
  };
  for (const auto& bad : cases) {
    Error error = errorOf([&] { compile(bad.first, {}); });
    CHECK_THAT(error.what(), Contains(bad.second));
    CHECK(error.where().file == bad.first);
  }
}

TEST_CASE("bitcode tells its data model") {
  Folder folder;
  auto source = folder.write("a.c", "int f(void) { return 1; }");
  CHECK(frontend::dataModelOf(source) == std::nullopt);
  CHECK(frontend::dataModelOf(folder.bitcode(source, "a.bc", DataModel::ILP32, "")) == DataModel::ILP32);
  CHECK(frontend::dataModelOf(folder.bitcode(source, "a.ll", DataModel::LP64, "")) == DataModel::LP64);
}

TEST_CASE("a file may use the types of another") {
  Folder folder;
  auto function = folder.write("function.c", R"(
    typedef struct node { short tag; struct node* next; unsigned a : 2, : 3, b : 4; union { int i; char c; }; } node_t;
    int f(node_t n) { return 0; })");
  if (GENERATE(false, true)) function = folder.bitcode(function, "function.bc", DataModel::LP64, "-g");
  auto summary = folder.write("summary.c", R"(
    struct node;
    int g(struct node n, node_t* p) { return n.next->tag + p->b + p->i; })");
  CHECK_THAT(errorOf([&] { compile(summary, {}); }).what(), Contains("node_t"));
  auto program = linkOne(compile(summary, {}, compile(function, {})), DataModel::LP64);
  const program::Type& node = *program->signature(functionIn(*program, "g")).parameters.at(0).type;
  CHECK(node.size == 24);
  CHECK(node.fields.at(3).bitOffset == 133);
}

TEST_CASE("a file's own type comes before another's") {
  Folder folder;
  auto function =
      compile(folder.write("function.c", "struct s { int a; }; enum colour { red, green = 7 };"), {});
  auto summary = folder.write("summary.c", "struct s* p; struct s { char a[3]; };\n"
                                           "int g(enum colour c) { return sizeof *p + green; }");
  CHECK_THAT(listingOf(*linkOne(compile(summary, {}, function), DataModel::LP64), "g"),
             Contains("return 10"));
}

TEST_CASE("expressions see the function's file") {
  Folder folder;
  auto file = folder.write("a.c", "#define LIMIT 9\nstruct p { int x; }; static int bound = 4;\n"
                                  "int f(const struct p* p, long n) { return p->x + bound++; }");
  bool isBitcode = GENERATE(false, true);
  frontend::UnitRef unit =
      compile(isBitcode ? folder.bitcode(file, "a.bc", DataModel::LP64, "-g") : file, {});
  frontend::UnitRef expressions =
      frontend::compileExpressions(unit, "f",
                                   {{"holds", "p->x < bound && n // why", "--assume"},
                                    {"value", isBitcode ? "9" : "LIMIT", "--defaultvalues", 1}},
                                   {});
  auto program = frontend::link({.units = {{unit}, {expressions}}});

  auto globalOf = [&](const char* function) {
    const auto& constants = codeOf(*program, function).constants;
    return std::ranges::find(constants, program::Symbol::Kind::Global, [](auto& c) { return c.symbol.kind; })
        ->symbol.id;
  };
  CHECK(globalOf("holds") == globalOf("f"));
  CHECK(program->signature(functionIn(*program, "holds")).result->kind == program::Type::Kind::Bool);
  CHECK_THAT(listingOf(*program, "value"), Contains("move.64 9"));

  Error error = errorOf([&] { frontend::compileExpressions(unit, "f", {{"bad", "n > m", "--assume"}}, {}); });
  CHECK(error.where() == SourceLocation{"--assume", 1, 5});
}

TEST_CASE("root functions") {
  Folder folder;
  folder.write("helpers.h", "static inline int inHeader(void) { return 1; }");
  auto roots = [&](const std::string& text) {
    return frontend::rootFunctions(compile(folder.write("a.c", text), {}));
  };
  using Names = std::vector<std::string>;
  CHECK(roots("#include \"helpers.h\"\nint a(void) { return 0; } static int b(int n) { return n ? b(n - 1) : "
              "a(); }") == Names{"b"});
  CHECK(roots("void a(void) {} void (*table[])(void) = {a}; void b(void) { table[0](); }") == Names{"b"});
  CHECK(roots("void assume(int c) {} void a(void) {} void b(void) {}") == Names{"a", "b"});
  CHECK(roots("__attribute__((constructor)) static void a(void) {} void b(void) {}\n"
              "__attribute__((destructor)) void c(void) {}") == Names{"b"});
  CHECK(roots("int maximize(int x) { return x; }") == Names{"maximize"});
}

TEST_CASE("threads compile and decode at once") {
  frontend::UnitRef shared = compile(SUMMBV_SAMPLES "/control.c", {});
  std::size_t sizes[2] = {};
  auto work = [&](std::size_t& size) {
    auto program = frontend::link({.units = {{shared}, {compile(SUMMBV_SAMPLES "/data.c", {})}}});
    for (const char* name : {"nested", "duff", "threaded", "sum"})
      size += program->code(*program->findFunction(name)).instructions.size();
  };
  std::thread other(work, std::ref(sizes[0]));
  work(sizes[1]);
  other.join();
  CHECK(sizes[0] == sizes[1]);
}

} // namespace
} // namespace summbv::test
