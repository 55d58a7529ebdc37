// SummBoundVerify's YAML files, and compilation databases.
#include "argspec.h"
#include "scratch.h"
#include "validate_request.h"

#include <summbv/files.h>

#include <catch2/catch.hpp>

using namespace summbv;
using namespace summbv::test;
using namespace summbv::tool;
using Catch::Contains;
using Words = std::vector<std::string>;
using Numbers = std::vector<std::uint64_t>;
using Flags = std::vector<CompilerFlag>;
namespace fs = std::filesystem;

namespace {

ValidateRequest parseYaml(const std::string& contents, Words words = {}) {
  writeFile("job/config.yaml", contents);
  words.insert(words.end(), {"-config", "job/config.yaml", "--funcname", "f", "--summname", "s"});
  return parseValidateRequest(words);
}

std::vector<ArgumentBounds> parseArgspec(const std::string& contents) {
  writeFile("argspec.yaml", contents);
  return readArgspec("argspec.yaml");
}

template <typename Parse>
std::string errorOf(const Parse& parse) {
  try {
    parse();
  } catch (const Error& error) {
    return std::to_string(error.where().line) + ": " + error.what();
  }
  return "no error";
}

CompileOptions optionsFrom(const std::string& database, const std::vector<fs::path>& files) {
  for (const fs::path& file : files) writeFile(file);
  writeFile("build/compile_commands.json", database);
  CompileOptions options;
  useCompileCommands("build/compile_commands.json", files, options);
  return options;
}

std::string entry(const std::string& file, const std::string& flags, const std::string& compiler = "cc") {
  return R"({"directory": ".", "file": "../)" + file + R"(", "command": ")" + compiler + " " + flags +
         R"("})";
}

} // namespace

TEST_CASE("config.yaml has a key for each option") {
  Scratch scratch;
  for (const char* file : {"job/f.c", "job/my lib.c", "job/inc/a.h"}) writeFile(file);
  writeFile("job/argspec.yaml", "n: {scalar: {maxvalue: 3}}");
  const ValidateRequest request =
      parseYaml("---\nfunc: f.c  # the function\nlib: [f.c, my lib.c]\ncompile: x64\n"
                "argspec: argspec.yaml\nengine: [se]\nmemory: no\nI: inc\n"
                "D: [A, B=2]\narraysize: [3, [5, 7]]\ntimeout: 60\n"
                "defaultvalues: {1: 'NULL', 2: '\"a,b\"'}\n"
                "concretearray: [{1: [0, 2]}, {1: ['2']}]\n");
  CHECK(request.job.function.file == "job/f.c");
  CHECK(request.job.libraries == std::vector<fs::path>{"job/f.c", "job/my lib.c"});
  CHECK(request.job.compile.dataModel == DataModel::LP64);
  CHECK(request.job.compile.defines == Words{"A", "B=2"});
  CHECK_FALSE(request.job.compareMemory);
  CHECK(request.job.arguments.at(0).maxValue == 3U);
  const std::vector<Bounds> tests = request.inputs.tests();
  REQUIRE(tests.size() == 2);
  CHECK(tests[1].arraySize.values == Numbers{5, 7});
  CHECK(tests[0].defaultValues.at(2) == "\"a,b\"");
  CHECK(tests[0].concreteElements.at(1).indices == Numbers{0, 2});
  CHECK(tests[1].concreteElements.at(1).count == 2);
}

TEST_CASE("YAML selects the lower-case spelling, unless an option says otherwise") {
  Scratch scratch;
  CHECK(parseYaml("").spelling == Spelling::Lower);
  CHECK(parseYaml("", {"--spelling", "title"}).spelling == Spelling::Title);
  CHECK(parseYaml("spelling: title").spelling == Spelling::Title);
  CHECK_THAT(parseYaml("", {"-o", "job.c"}).savedJob, Contains("\nspelling lower\n"));
}

TEST_CASE("a fault in config.yaml is named, with its line") {
  Scratch scratch;
  auto [contents, message] = GENERATE(table<std::string, std::string>({
      {"compile: x86\nexecs: 2000", "2: SummBoundVerify's 'execs' is not supported"},
      {"engine: [se, fuzz]", "1: engine: 'fuzz' is not supported"},
      {"\narray_size: 3", "2: unknown option 'array_size'; did you mean 'arraysize'?"},
      {"timeout: 1\ntimeout: 2", "2: 'timeout' is given twice"},
      {"compile: [x86, x64]", "takes one value"},
      {"timeout: [1, 2]", "takes one value"},
      {"defaultvalues: {1: NULL}", "write 'NULL' in quotes"},
      {"arraysize: &a [*a]", "nested this deep"},
      {"arraysize 3", "expected lines of the form 'key: value'"},
      {"  timeout: 1\narraysize: 3", "all indented alike"},
      {"timeout: [1", "malformed YAML"},
      {",", "one YAML document"},
  }));
  CHECK_THAT(errorOf([text = contents] { parseYaml(text); }), Contains(message));
}

TEST_CASE("argspec.yaml gives the bounds of each argument") {
  Scratch scratch;
  const auto arguments =
      parseArgspec("dest:\n  type: void*\n  memory: {type: write, size: 7}\n  semantic: memory\n"
                   "  nullbytes: [2]\n  concretearray: [0, '3']\n"
                   "end: {default: '&'}\nn:\n  scalar:\n    maxvalue: 0x10\nflags:\n");
  REQUIRE(arguments.size() == 4);
  CHECK(arguments[0].size == 7U);
  CHECK(arguments[0].nullByte == 2U);
  CHECK(arguments[0].concreteElements.value().indices == Numbers{0});
  CHECK(arguments[0].concreteElements.value().count == 3);
  CHECK(arguments[1].defaultValue == "&");
  CHECK(arguments[2].maxValue == 16U);
  CHECK(arguments[3].name == "flags");
  CHECK(arguments[3].where.line == 11);
}

TEST_CASE("a fault in argspec.yaml is named, with its line") {
  Scratch scratch;
  auto [contents, message] = GENERATE(table<std::string, std::string>({
      {"fd:\n  file: {type: descriptor}\n  semantic: file", "1: fd: 'semantic: file' is not supported"},
      {"n:\n  scalar:\n    maxvalu: 3", "3: n: unknown key 'maxvalu'; did you mean 'maxvalue'?"},
      {"s:\n  semantic: memroy", "2: s: 'semantic: memroy' is not supported; did you mean 'memory'?"},
      {"s:\n  memory: {size: 3}", "2: s: a 'memory' block needs 'semantic: memory'"},
      {"s: {semantic: memory, memory: {size: 0}}", "size: '0' is not a whole number from 1"},
      {"s: {nullbytes: [1, 2]}", "several indices is not supported"},
      {"s: {default: NULL}", "write 'NULL' in quotes"},
  }));
  CHECK_THAT(errorOf([text = contents] { parseArgspec(text); }), Contains(message));
}

TEST_CASE("a slip gets a suggestion, and a strange word gets none") {
  ValidateRequest unused;
  const OptionTable options = validateOptions(unused);
  auto [typed, meant] = GENERATE(table<std::string, std::string>({
      {"-fnuc", "-func"},
      {"-function", "-func"},
      {"-summary", "-summ"},
      {"--max_value", "--maxvalue"},
      {"--ArraySize", "--arraysize"},
      {"--function-name", "-func"},
      {"--time-out", "--timeout"},
      {"--sumname", "--summname"},
      {"func:", "-func"},
  }));
  CHECK_THROWS_WITH(requireOption(options, typed, {}), Contains("did you mean '" + meant + "'"));
  CHECK_THROWS_WITH(requireOption(options, "--quiet", {}), !Contains("did you mean"));
}

TEST_CASE("each source gets its own flags from a compilation database") {
  Scratch scratch;
  const fs::path build = "build/.";
  const CompileOptions options = optionsFrom(
      "[" + entry("a.c", R"(-O2 -Iinc -isystem /opt -D A -DB=\\\"x\\ y\\\" -Wp,-UC,-DD -m32 -c ../a.c)") +
          R"(, {"directory": ".", "file": "../b.c", "arguments": ["cc", "--target=i686-linux-gnu",
                            "-fwrapv", "-Xclang", "-include-pch", "-Xclang", "x.pch", "-Xclang", "-include",
                            "-Xclang", "x.h"]}])",
      {"driver.c", "a.c", "b.c"});
  CHECK(options.flags.at("a.c") == Flags{{"-I", build / "inc"},
                                         {"-isystem", "/opt"},
                                         {"-D", "A"},
                                         {"-D", "B=\"x y\""},
                                         {"-U", "C"},
                                         {"-D", "D"}});
  CHECK(options.flags.at("b.c") == Flags{{"-fwrapv"}, {"-include", "x.h"}});
  CHECK(options.flags.at("driver.c") == options.flags.at("a.c"));
  CHECK(options.dataModel == DataModel::ILP32);
}

TEST_CASE("every spelling of a flag means the same") {
  Scratch scratch;
  const std::string spelling = GENERATE("--define-macro A -U B", "--define-macro=A --undefine-macro=B",
                                        "-Wp,-D,A,-UB -O2", "-Xpreprocessor -D -Xpreprocessor A -UB");
  CHECK(optionsFrom("[" + entry("a.c", spelling) + "]", {"a.c"}).flags.at("a.c") ==
        Flags{{"-D", "A"}, {"-U", "B"}});
}

TEST_CASE("the compiler's name and its flags give the data model") {
  Scratch scratch;
  auto [command, model] = GENERATE(table<std::string, DataModel>({
      {"/usr/bin/gcc-12", DataModel::LP64},
      {"ccache i686-linux-gnu-gcc-12", DataModel::ILP32},
      {"env PATH=/opt/bin x86_64-pc-linux-gnu-gcc -m32", DataModel::ILP32},
      {"clang-19 -m32 --target=x86_64-linux-gnu", DataModel::ILP32},
  }));
  CHECK(optionsFrom("[" + entry("a.c", "", command) + "]", {"a.c"}).dataModel == model);
}

TEST_CASE("a forced header is found where the compiler finds it") {
  Scratch scratch;
  for (const char* file : {"config.h", "a.c", "inc/config.h"}) writeFile(file);
  writeFile("build/compile_commands.json", "[" + entry("a.c", "--include config.h -I../inc") + "]");
  std::vector<fs::path> tried;
  CompileOptions options{.onFile = [&](const fs::path& file) { tried.push_back(file); }};
  useCompileCommands("build/compile_commands.json", std::vector<fs::path>{"a.c"}, options);
  CHECK(options.flags.at("a.c").at(0) == CompilerFlag{"-include", "build/./../inc/config.h"});
  CHECK(tried == std::vector<fs::path>{"build/./config.h", "build/./../inc/config.h"});
  CHECK_THAT(errorOf([] { optionsFrom("[" + entry("a.c", "-include config.h") + "]", {"a.c"}); }),
             Contains("not where that command looks"));
}

TEST_CASE("a compilation database that cannot be followed is refused") {
  Scratch scratch;
  auto [contents, message] = GENERATE(table<std::string, std::string>({
      {"[" + entry("a.c", "-funsigned-char") + "]", "compiled with -funsigned-char"},
      {"[" + entry("a.c", "-target armv7m-none-eabi") + "]", "compiled with --target=armv7m-none-eabi"},
      {"[" + entry("a.c", "", "ccache aarch64-linux-gnu-gcc") + "]", "--target=aarch64-linux-gnu"},
      {"[" + entry("a.c", "", "avr-gcc") + "]", "say so with --data-model"},
      {"[" + entry("a.c", "/DA", "clang-cl") + "]", "compiled with clang-cl"},
      {"[" + entry("a.c", "-arch arm64") + "]", "compiled with -arch"},
      {"[" + entry("a.c", "-Wp,-imacros,a.h") + "]", "compiled with -imacros"},
      {"[" + entry("a.c", "", "") + "]", "its command is empty"},
      {"[" + entry("a.c", "-I") + "]", "ends where a value is due"},
      {"[" + entry("a.c", "-m32") + "," + entry("b.c", "") + "]", "both data models"},
      {"[" + entry("c.c", "") + "]", "no entry for any of the sources"},
      {"[{}]", "an entry has no 'directory'"},
      {"[\n" + std::string(100'000, '['), "2: a compilation database is a list of entries"},
      {"[{\n\"file\"", "2: malformed JSON"},
  }));
  CHECK_THAT(errorOf([text = contents] { optionsFrom(text, {"a.c", "b.c"}); }), Contains(message));
}
