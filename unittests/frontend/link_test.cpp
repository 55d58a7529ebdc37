// Which definition a name means.
#include "harness.h"

namespace summbv::test {
namespace {

using Catch::Contains;
using frontend::UnitRef;
using program::Symbol;

UnitRef unit(std::string_view text) { return frontend::compileText("test.c", text, {}); }

/// The one symbol that a function mentions.
Symbol mentionedBy(program::Program& program, std::string_view function) {
  const auto& constants = codeOf(program, function).constants;
  auto found = std::ranges::find_if(
      constants, [](auto& constant) { return constant.symbol.kind != Symbol::Kind::None; });
  REQUIRE(found != constants.end());
  return found->symbol;
}

/// The number that the function called by `caller` returns, or -1 if it has no body.
std::int64_t calleeOf(program::Program& program, std::string_view caller) {
  program::FunctionId callee = mentionedBy(program, caller).id;
  return program.function(callee).hasBody ? program.code(callee).constants.at(0).bits.getSExtValue() : -1;
}

TEST_CASE("a unit's own definition comes first, then the first unit's") {
  auto program =
      frontend::link({.units = {{unit("static int s() { return 0; } int f() { return 1; }")},
                                {unit("int f() { return 2; } int own() { return f(); }")},
                                {unit("int other() { return f(); } int unseen() { return s(); }")}}});
  CHECK(calleeOf(*program, "own") == 2);
  CHECK(calleeOf(*program, "other") == 1);
  CHECK(calleeOf(*program, "unseen") == -1);
  CHECK(functionIn(*program, "f") == mentionedBy(*program, "other").id);
  CHECK(program->findFunction("s"));
  CHECK(!program->findFunction("absent"));
}

TEST_CASE("weak, inline and tentative definitions give way") {
  auto program = frontend::link(
      {.units = {
           {unit("int g; __attribute__((weak)) int w() { return 1; } extern inline int i() { return 1; }\n"
                 "int weak() { return w(); } int inlined() { return i(); } int read() { return g; }")},
           {unit("int g = 5; int w() { return 2; } int i() { return 2; }")}}});
  CHECK(calleeOf(*program, "weak") == 2);
  CHECK(calleeOf(*program, "inlined") == 2);
  CHECK(program->findGlobal("g") == mentionedBy(*program, "read").id);
  CHECK(program->global(*program->findGlobal("g")).bytes.at(0) == 5);
}

TEST_CASE("undefined names have one id each") {
  auto program =
      frontend::link({.units = {{unit("int a() { return u(); } extern int v; int read() { return v; }")},
                                {unit("int renamed(void) __asm__(\"u\"); int b() { return renamed(); }\n"
                                      "int w() __attribute__((weak)); void* absent() { return w; }")}}});
  CHECK(mentionedBy(*program, "a").id == mentionedBy(*program, "b").id);
  CHECK(program->function(mentionedBy(*program, "b").id).name == "u");
  CHECK(!program->global(mentionedBy(*program, "read").id).unsupported.empty());
  CHECK(!program->findGlobal("v"));
  CHECK_THAT(listingOf(*program, "absent"), Contains("return 0"));
}

TEST_CASE("hidden functions and stubs") {
  UnitRef first = unit(
      "int h() { return 1; } int stub() { return 1; } static int local() { return 1; }\n"
      "int ownHidden() { return h(); } int ownStub() { return stub(); } int ownLocal() { return local(); }");
  UnitRef second = unit("int otherHidden() { return h(); }");
  auto isBuiltIn = [](std::string_view name) { return name == "stub" || name == "local"; };
  auto program = frontend::link({.units = {{first, {"h"}}, {second}}, .isBuiltIn = isBuiltIn});
  CHECK(calleeOf(*program, "ownHidden") == 1);
  CHECK(calleeOf(*program, "otherHidden") == -1);
  CHECK(calleeOf(*program, "ownStub") == -1);
  CHECK(calleeOf(*program, "ownLocal") == 1);
  CHECK(!program->findFunction("stub"));

  auto underTest = frontend::link({.units = {{first}, {second}}, .isBuiltIn = isBuiltIn, .entry = "stub"});
  CHECK(calleeOf(*underTest, "ownStub") == 1);
  CHECK(calleeOf(*underTest, "otherHidden") == 1);
  CHECK(underTest->findFunction("stub"));
}

TEST_CASE("models come last, and bind to each other") {
  Folder folder;
  auto source = folder.write("models.c",
                             "int state; int inner(void) { return 7; } int outer(void) { return inner(); }");
  std::string bitcode = readFile(folder.bitcode(source, "models.bc", DataModel::LP64, ""));
  auto program = frontend::link(
      {.units = {{unit("__attribute__((weak)) int inner() { return 1; } int f() { return inner(); }")},
                 {frontend::modelLibrary(bitcode)}}});
  CHECK(calleeOf(*program, "f") == 1);
  CHECK(calleeOf(*program, "outer") == 7);
  CHECK(program->function(functionIn(*program, "outer")).isModel);
  CHECK(!program->findGlobal("state"));
}

TEST_CASE("a model library is not read for names that are found or built in") {
  auto program = frontend::link(
      {.units = {{unit("int a() { return 1; } int f() { return a() + hook(); } int g() { return u(); }")},
                 {frontend::modelLibrary("unreadable")}},
       .isBuiltIn = [](std::string_view name) { return name == "hook"; }});
  CHECK(codeOf(*program, "f").calls.size() == 2);
  CHECK(program->constructors().empty());
  CHECK_THAT(errorOf([&] { codeOf(*program, "g"); }).what(), Contains("invalid bitcode"));
}

TEST_CASE("globals have their bytes and relocations") {
  auto program = build("int zeros[100000]; const struct { short n; int* p; char* s; double d; } g = {258, "
                       "zeros + 3, \"hi\"};\n"
                       "int f(void) { static int calls = 1; return calls; }");
  const program::Global& global = program->global(*program->findGlobal("g"));
  CHECK((global.isConstant && global.isExported && global.size == 32 && global.type->fields.size() == 4));
  CHECK(global.bytes == std::vector<std::uint8_t>{2, 1});
  REQUIRE(global.relocations.size() == 2);
  CHECK((global.relocations[0].offset == 8 && global.relocations[0].addend == 12));
  CHECK(program->global(global.relocations[0].target.id).bytes.empty());
  const program::Global& text = program->global(global.relocations[1].target.id);
  CHECK((text.name.empty() && text.bytes == std::vector<std::uint8_t>{'h', 'i', 0}));
  const program::Global& local = program->global(mentionedBy(*program, "f").id);
  CHECK((local.name == "calls" && !local.isExported));
}

TEST_CASE("constructors and destructors are listed by priority") {
  auto program = build(
      "__attribute__((constructor)) static void late() {} __attribute__((constructor(101))) void early() {}\n"
      "__attribute__((destructor)) void last() {}");
  CHECK(program->constructors() == std::vector{functionIn(*program, "early"), functionIn(*program, "late")});
  CHECK(program->destructors() == std::vector{functionIn(*program, "last")});
}

} // namespace
} // namespace summbv::test
