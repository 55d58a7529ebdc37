#include "output_files.h"
#include "scratch.h"
#include "validate_request.h"

#include <catch2/catch.hpp>

#include <regex>
#include <set>

using namespace summbv;
using namespace summbv::test;
using namespace summbv::tool;
using Catch::Contains;
using Words = std::vector<std::string>;
using Numbers = std::vector<std::uint64_t>;
namespace fs = std::filesystem;

namespace {

ValidateRequest parse(Words words) {
  words.insert(words.begin(), {"--funcname", "f", "--summname", "s"});
  return parseValidateRequest(words);
}

ValidateRequest parseConfig(std::string_view contents, Words words = {}) {
  writeFile("jobs/config.txt", contents);
  words.insert(words.end(), {"-config", "jobs/config.txt"});
  return parse(words);
}

Bounds boundsOf(const Words& words) { return parse(words).inputs.tests().at(0); }

std::string configError(std::string_view contents) {
  try {
    parseConfig(contents);
  } catch (const Error& error) {
    return error.where().file + ":" + std::to_string(error.where().line) + ": " + error.what();
  }
  return "no error";
}

} // namespace

TEST_CASE("options take one dash or two, and = or a space") {
  auto words = GENERATE(Words{"-maxvalue", "7"}, Words{"--maxvalue", "7"}, Words{"-maxvalue=7"},
                        Words{"--maxvalue=0x7"});
  CHECK(boundsOf(words).maxValue == 7U);
}

TEST_CASE("options reach the job") {
  Scratch scratch;
  for (const char* file : {"f.c", "a.c", "b.c", "inc/x.h"}) writeFile(file);
  ValidateRequest request = parse({"-func",
                                   "f.c",
                                   "--lib",
                                   "a.c",
                                   "b.c",
                                   "-Iinc",
                                   "-DA=1",
                                   "-D",
                                   "B",
                                   "-compile=x64",
                                   "--no-memory",
                                   "--compare-return",
                                   "sign",
                                   "--allow-overread",
                                   "--malloc-may-fail",
                                   "--cross-check",
                                   "-timeout",
                                   "0.5",
                                   "--max-memory",
                                   "2G",
                                   "--jobs",
                                   "3",
                                   "--json",
                                   "-",
                                   "-noapi"});
  const Validation& job = request.job;
  CHECK(job.function.file == "f.c");
  CHECK(job.libraries == std::vector<fs::path>{"a.c", "b.c"});
  CHECK(job.compile.includeDirectories == std::vector<fs::path>{"inc"});
  CHECK(job.compile.defines == Words{"A=1", "B"});
  CHECK(job.compile.dataModel == DataModel::LP64);
  CHECK(job.compareReturn == ReturnComparison::Sign);
  CHECK((!job.compareMemory && job.allowOverread && job.mallocMayFail && job.limits.crossCheck));
  CHECK(job.limits.timeout.count() == 0.5);
  CHECK(job.limits.maxMemory == std::uint64_t{2} << 30);
  CHECK(job.limits.jobs == 3);
  CHECK(request.common.jsonOnStandardOutput());
  CHECK(parse({"--compile", "-run"}).run);
}

TEST_CASE("test i takes each option's i-th value, or its last") {
  auto tests =
      parse({"--arraysize", "2..3", "[5,", "7]", "9", "--maxvalue", "1", "2", "--depth", "3"}).inputs.tests();
  REQUIRE(tests.size() == 4);
  CHECK(tests[1].arraySize.values == Numbers{3});
  CHECK(tests[2].arraySize.values == Numbers{5, 7});
  CHECK(tests[0].maxValue == 1U);
  CHECK(tests[3].maxValue == 2U);
  CHECK(tests[3].depth == 3);
}

TEST_CASE("maps, names and expressions") {
  using Defaults = std::map<unsigned, std::string>;
  CHECK(boundsOf({"--defaultvalues", "{1:'NULL', 2: '&',3:-4}"}).defaultValues ==
        Defaults{{1, "NULL"}, {2, "&"}, {3, "-4"}});
  CHECK(boundsOf({"--defaultvalues", "{1:NULL}"}).defaultValues == Defaults{{1, "NULL"}});
  CHECK(boundsOf({"--defaultvalues", R"({1:'"a,}\n"'})"}).defaultValues == Defaults{{1, R"("a,}\n")"}});
  CHECK(boundsOf({"--concretearray", "{1:[0,3]}"}).concreteElements.at(1).indices == Numbers{0, 3});
  CHECK(boundsOf({"--concretearray", "{2:['2']}"}).concreteElements.at(2).count == 2);
  CHECK(boundsOf({"--concretearray", "{2:'3'}"}).concreteElements.at(2).count == 3);
  CHECK(boundsOf({"--overlap", "a,b", "c,d"}).overlaps == std::vector<Words>{{"a", "b"}, {"c", "d"}});
  CHECK(boundsOf({"--nullable", "a,b", "--nullable", "c"}).nullable == Words{"a", "b", "c"});
  CHECK(boundsOf({"--assume", "-x >= 0", "--assume=-y"}).assumptions == Words{"-x >= 0", "-y"});
}

TEST_CASE("a bad command line gets a message that says what is wrong") {
  auto [words, message] = GENERATE(table<Words, std::string>({
      {{"--arraysise", "3"}, "unknown option '--arraysise'; did you mean '--arraysize'?"},
      {{"--arraysize", "3", "-funk"}, "did you mean '-func'?"},
      {{"--arraysize"}, "--arraysize: needs a value"},
      {{"-func", "-run"}, "-func: needs a value"},
      {{"--arraysize", "0"}, "'0' is not a whole number from 1 to"},
      {{"--arraysize", "[3,"}, "expected a value at the end of [3,"},
      {{"--arraysize", "[]"}, "at least one number"},
      {{"--arraysize", "8..1"}, "is empty"},
      {{"--maxvalue", "0..18446744073709551615"}, "more than 4096 tests"},
      {{"--maxvalue", "-1"}, "'-1' is not a whole number"},
      {{"--maxvalue", "18446744073709551616"}, "is not a whole number"},
      {{"--timeout", "nan"}, "is not a number of seconds"},
      {{"--max-memory", "99999999999G"}, "is not a whole number"},
      {{"--compile", "arm"}, "'arm' is not one of x86, x64"},
      {{"--defaultvalues", "{0:'NULL'}"}, "from 1 to"},
      {{"--defaultvalues", "{1:'NULL}"}, "a closing quote"},
      {{"--concretearray", "1:[0", "1]"}, "put quotes around it"},
      {{"--overlap", "a"}, "two or more names"},
      {{"-func", "absent.c"}, "cannot read absent.c"},
      {{"-func", "."}, "is a folder"},
      {{"--assume", "x", ">", "0"}, "'>' belongs to no option"},
      {{"-run=3"}, "does not take any arguments"},
  }));
  CHECK_THROWS_WITH(parse(words), Contains(message));
}

TEST_CASE("config files") {
  Scratch scratch;
  for (const char* file : {"jobs/f.c", "jobs/my lib.c", "jobs/it's.c"}) writeFile(file);

  SECTION("any editor's text") {
    ValidateRequest request =
        parseConfig("\xEF\xBB\xBF// job\r\nfunc\tf.c\r\n\r\n lib \"my lib.c\" it's.c // it's two\r\n"
                    "memory False\nassume s[0] != '/' // why\nassume \"n > 0\"\narraysize = [5, 7] 3");
    CHECK(request.job.function.file == "jobs/f.c");
    CHECK(request.job.libraries == std::vector<fs::path>{"jobs/my lib.c", "jobs/it's.c"});
    CHECK_FALSE(request.job.compareMemory);
    CHECK(request.inputs.shared.assumptions == Words{"s[0] != '/'", "n > 0"});
    CHECK(request.inputs.tests().size() == 2);
  }
  SECTION("the command line wins, under either name of an option") {
    ValidateRequest request = parseConfig("lib absent.c\ncompile x86\nmemory true\nmaxvalue 5",
                                          {"--lib", "jobs/f.c", "--data-model", "LP64", "--no-memory"});
    CHECK(request.job.libraries == std::vector<fs::path>{"jobs/f.c"});
    CHECK(request.job.compile.dataModel == DataModel::LP64);
    CHECK_FALSE(request.job.compareMemory);
    CHECK(request.inputs.tests().at(0).maxValue == 5U);
  }
  SECTION("an error has its line") {
    CHECK(configError("\nmaxvalu 3") ==
          "jobs/config.txt:2: unknown option 'maxvalu'; did you mean 'maxvalue'?");
    CHECK_THAT(configError("\n\nfunc g.c"), Contains(":3: func: cannot read jobs/g.c"));
    CHECK_THAT(configError("func my lib.c"), Contains(":1: func: takes one value"));
    CHECK_THAT(configError("func \"f.c"), Contains("is not closed"));
    CHECK_THAT(configError("memory maybe"), Contains("is not one of true, false"));
    CHECK_THAT(configError("config config.txt"), Contains("command line only"));
    CHECK_THAT(configError(std::string_view("f\0u\0", 4)), Contains("not a config file"));
  }
}

TEST_CASE("a saved job reads back as it was, from any folder") {
  Scratch scratch;
  writeFile("my \"src\"/f.c");
  std::string assumption = R"(s[0] != '\\' && s[1] != '"' // no comment)";
  ValidateRequest first =
      parse({"-func", "my \"src\"/f.c", "--assume", assumption, "--arraysize", "[5,", "7]", "3",
             "--defaultvalues", "{1:'NULL'}", "--no-memory", "-o", "dir/job.c", "--results", "out"});
  REQUIRE(first.jobFile() == "out/job.test");
  writeWhole(*first.jobFile(), first.savedJob);

  fs::current_path("out");
  ValidateRequest again = parseValidateRequest(Words{"--binary", "job.test", "-run"});
  CHECK(again.job.function.file == "../my \"src\"/f.c");
  CHECK(again.inputs.shared.assumptions == Words{assumption});
  CHECK(again.inputs.tests().at(0).arraySize.values == Numbers{5, 7});
  CHECK(again.inputs.tests().at(1).defaultValues.at(1) == "NULL");
  CHECK_FALSE(again.job.compareMemory);
  CHECK(again.resultFile() == "job.test_result.json");
  CHECK_FALSE(again.jobFile());
}

TEST_CASE("outputs") {
  Scratch scratch;
  writeFile("f.c", "source");
  fs::create_symlink("f.c", "link.c");
  CHECK_FALSE(parse({}).resultFile());
  CHECK(parse({"-run"}).resultFile() == "test.test_result.json");

  auto check = [](const Words& words) { checkOutputs(parse(words)); };
  CHECK_THROWS_WITH(check({"-func", "f.c", "--emit-test", "link.c"}), Contains("it is an input"));
  CHECK_THROWS_WITH(check({"--json", "x", "--emit-test", "./x"}), Contains("two outputs"));
  CHECK_THROWS_WITH(check({"--results", "f.c/out"}), Contains("cannot write"));
  CHECK_THROWS_WITH(check({"--json", "."}), Contains("cannot write"));
  CHECK_NOTHROW(check({"-func", "f.c", "-o", "f.c", "--results", "new/deep"}));
  CHECK_THROWS(writeWhole("f.c/x", "lost"));
  writeWhole("link.c", "replaced");
  CHECK(readFile("f.c") == "replaced");
  CHECK(std::distance(fs::directory_iterator("."), {}) == 2);
}

TEST_CASE("exit status") {
  using enum Verdict;
  CHECK(statusOf({.verdict = Over}, {}) == ExitStatus::Holds);
  CHECK(statusOf({.verdict = Neither}, {}) == ExitStatus::Refuted);
  CHECK(statusOf({.verdict = Under, .coversNothing = true}, Under) == ExitStatus::Refuted);
  for (Verdict expected : {Exact, Under, Over}) {
    CHECK(statusOf({.verdict = Exact}, expected) == ExitStatus::Holds);
    CHECK(statusOf({.verdict = Unknown}, expected) == ExitStatus::Unknown);
    for (Verdict verdict : {Under, Over})
      CHECK(statusOf({.verdict = verdict}, expected) ==
            (verdict == expected ? ExitStatus::Holds : ExitStatus::Refuted));
  }
  Report cutShort{.verdict = Unknown, .missing = Counterexample{}};
  CHECK(statusOf(cutShort, {}) == ExitStatus::Unknown);
  CHECK(statusOf(cutShort, Under) == ExitStatus::Unknown);
  CHECK(statusOf(cutShort, Exact) == ExitStatus::Refuted);
  CHECK(combine(ExitStatus::Unknown, ExitStatus::Refuted) == ExitStatus::Refuted);
  CHECK(combine(ExitStatus::Holds, ExitStatus::Unknown) == ExitStatus::Unknown);
}

TEST_CASE("the manual and the help list exactly the tool's options") {
  ValidateRequest unused;
  std::set<std::string> options;
  std::string help = validateHelp();
  for (const Option& option : validateOptions(unused)) {
    std::string usage =
        std::string(option.spelling).append(option.valueName.empty() ? "" : " ").append(option.valueName);
    CHECK_THAT(help, Contains("\n  " + usage + " "));
    CHECK(options.insert(usage).second);
  }

  std::set<std::string> documented;
  std::istringstream manual(readFile(SUMMBV_MANUAL));
  std::regex row(R"(^\| `(-[^`]*)` \|)");
  std::smatch match;
  for (std::string line; std::getline(manual, line);) {
    std::erase(line, '\\');
    if (std::regex_search(line, match, row)) documented.insert(match[1]);
  }
  CHECK(documented == options);
}
