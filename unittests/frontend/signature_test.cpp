// C types, and how the two ABIs pass them.
#include "harness.h"

namespace summbv::test {
namespace {

using Catch::Contains;
using program::Type;

/// `offset:width` for each piece, or `&` for an address.
std::string describe(const program::Passing& passing) {
  std::string text = passing.indirect ? "&" : "";
  for (auto [offset, width] : passing.pieces)
    text += (text.empty() ? "" : " ") + std::to_string(offset) + ":" + std::to_string(width);
  return text;
}

struct PassingCase {
  const char* type;
  const char* parameter32;
  const char* result32;
  const char* parameter64;
  const char* result64;
};

constexpr PassingCase passingCases[] = {
    {"_Bool", "0:1", "0:1", "0:1", "0:1"},
    {"short", "0:16", "0:16", "0:16", "0:16"},
    {"long long", "0:64", "0:64", "0:64", "0:64"},
    {"char*", "0:32", "0:32", "0:64", "0:64"},
    {"long double", "0:80", "0:80", "0:80", "0:80"},
    {"_Complex float", "&", "0:64", "0:64", "0:64"},
    {"_Complex double", "&", "&", "0:64 8:64", "0:64 8:64"},
    {"_Complex long double", "&", "&", "&", "0:80 16:80"},
    {"struct {}", "", "&", "", ""},
    {"struct { char a[3]; }", "&", "&", "0:24", "0:24"},
    {"struct { int a; char* p; }", "0:32 4:32", "&", "0:32 8:64", "0:32 8:64"},
    {"struct { double d; int a; }", "0:64 8:32", "&", "0:64 8:32", "0:64 8:32"},
    {"struct { float x, y, z; }", "0:32 4:32 8:32", "&", "0:64 8:32", "0:64 8:32"},
    {"struct { _Alignas(16) char c; }", "&", "&", "0:8", "0:8"},
    {"struct { long long : 64; long long a; }", "&", "&", "8:64", "8:64"},
    {"struct { long a[5]; }", "&", "&", "&", "&"},
    {"union { int a; float f; }", "&", "&", "0:32", "0:32"},
    {"int __attribute__((vector_size(16)))", "0:32 4:32 8:32 12:32", "0:32 4:32 8:32 12:32",
     "0:32 4:32 8:32 12:32", "0:32 4:32 8:32 12:32"},
};

TEST_CASE("values are passed as the ABI says") {
  bool is64 = GENERATE(false, true);
  for (const PassingCase& expected : passingCases) {
    INFO(expected.type << (is64 ? " on x86-64" : " on x86"));
    auto program = build(std::string("typedef ") + expected.type + " T; T f(T x, int last) { return x; }",
                         {.dataModel = is64 ? DataModel::LP64 : DataModel::ILP32});
    const program::Signature& signature = program->signature(functionIn(*program, "f"));
    CHECK(describe(signature.parameters.at(0).passing) ==
          (is64 ? expected.parameter64 : expected.parameter32));
    CHECK(describe(signature.resultPassing) == (is64 ? expected.result64 : expected.result32));
    const program::Passing& passing = signature.parameters[0].passing;
    CHECK(codeOf(*program, "f").parameters.size() ==
          signature.resultPassing.indirect + passing.indirect + passing.pieces.size() + 1);
  }
}

TEST_CASE("x86-64 passes a value whole once the registers run out") {
  auto program = build(
      "struct s { long a, b; }; void f(__int128 a, struct s b, struct s c, struct s d, __int128 e, ...) {}");
  const program::Signature& signature = program->signature(functionIn(*program, "f"));
  std::vector<std::string> passings;
  passings.reserve(signature.parameters.size());
  for (const program::Parameter& parameter : signature.parameters)
    passings.push_back(describe(parameter.passing));
  CHECK(passings == std::vector<std::string>{"0:64 8:64", "0:64 8:64", "0:64 8:64", "&", "0:128"});
  CHECK(signature.variadic);
}

TEST_CASE("parameters without a prototype arrive promoted") {
  auto program = build("f(c, x) char c; float x; { return c; }");
  const auto& parameters = program->signature(functionIn(*program, "f")).parameters;
  CHECK(parameters.at(0).type->spelling == "char");
  CHECK(describe(parameters.at(0).passing) == "0:32");
  CHECK(parameters.at(1).type->spelling == "double");
}

TEST_CASE("parameters have their names, spellings and declared lengths") {
  auto program = build("typedef char key[16]; enum e { minus = -1 };\n"
                       "void f(const char s[8], key k, int (*g)(char*, ...), int m[2][3], char* const* v, "
                       "enum e, unsigned char) {}");
  std::vector<std::string> described;
  const auto& parameters = program->signature(functionIn(*program, "f")).parameters;
  described.reserve(parameters.size());
  for (const program::Parameter& parameter : parameters)
    described.push_back(parameter.name + " " + parameter.type->spelling + " " +
                        std::to_string(parameter.declaredLength.value_or(0)));
  CHECK(described == std::vector<std::string>{"s const char * 8", "k char * 16", "g int (*)(char *, ...) 0",
                                              "m int (*)[3] 2", "v char *const * 0", "arg6 enum e 0",
                                              "arg7 unsigned char 0"});
  CHECK(parameters[0].type->element->isPlainChar);
  CHECK(parameters[2].type->element->kind == Type::Kind::Function);
  CHECK(parameters[5].type->isSigned);
  CHECK(!parameters[6].type->isPlainChar);
}

TEST_CASE("structures have their layout, and may refer to themselves") {
  DataModel model = GENERATE(DataModel::ILP32, DataModel::LP64);
  auto program = build(R"(
    typedef struct node node;
    struct __attribute__((packed)) tight { int a, b; };
    struct node { const node* next; double d; unsigned low : 3, high : 7; struct tight t; struct hidden* h; char rest[]; };
    void f(node* list) {})",
                       {.dataModel = model});
  unsigned word = program->pointerWidth() / 8;
  const Type& node = *program->signature(functionIn(*program, "f")).parameters.at(0).type->element;
  REQUIRE(node.fields.size() == 7);
  CHECK(node.spelling == "node");
  CHECK(node.alignment == word);
  CHECK(node.fields[0].type->element->canonical == node.canonical);
  CHECK(node.fields[0].type->element->fields.size() == 7);
  CHECK(node.fields[3].bitOffset == (word + 8) * 8 + 3);
  CHECK(node.fields[3].bitWidth == 7);
  CHECK(node.fields[4].type->alignment == 1);
  CHECK(node.fields[5].type->element->kind == Type::Kind::Opaque);
  CHECK(node.fields[6].type->count == 0);
}

TEST_CASE("bitcode needs debug information for its pointers") {
  Folder folder;
  auto source = folder.write(
      "a.c", "double f(unsigned char c, long n) { return c + n; } int g(char* text) { return *text; }");
  auto plain = linkOne(frontend::compile(folder.bitcode(source, "plain.bc", DataModel::LP64, "-O2"), {}),
                       DataModel::LP64);
  const program::Signature& signature = plain->signature(functionIn(*plain, "f"));
  CHECK(signature.result->kind == Type::Kind::Float);
  CHECK(signature.parameters.at(0).type->spelling == "unsigned char");
  CHECK(signature.parameters.at(1).name == "arg2");
  CHECK_THAT(errorOf([&] { plain->signature(functionIn(*plain, "g")); }).what(), Contains("-g"));

  auto debug = linkOne(frontend::compile(folder.bitcode(source, "debug.bc", DataModel::LP64, "-O2 -g"), {}),
                       DataModel::LP64);
  CHECK(debug->signature(functionIn(*debug, "g")).parameters.at(0).name == "text");
}

} // namespace
} // namespace summbv::test
