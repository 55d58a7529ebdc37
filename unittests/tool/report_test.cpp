#include "samples.h"

#include <summbv/report.h>

#include <catch2/catch.hpp>
#include <llvm/Support/JSON.h>

#include <cmath>

using namespace summbv;
using namespace summbv::test;
using namespace std::string_literals;
using Catch::Contains;
using Catch::StartsWith;

namespace {

/// The JSON at a path of keys and indices in the first test, with no spaces. The parser rejects invalid
/// UTF-8.
std::string jsonAt(const Report& report, std::initializer_list<const char*> path, JsonStyle style = {}) {
  auto document = llvm::json::parse(toJson(std::vector<TestResult>{{"t", report}}, style));
  if (!document) return llvm::toString(document.takeError());
  const llvm::json::Value* value = document->getAsObject()->get("t");
  for (const char* step : path) {
    value = value->getAsArray() ? &(*value->getAsArray())[std::stoi(step)] : value->getAsObject()->get(step);
    if (!value) return "absent";
  }
  std::string text;
  llvm::raw_string_ostream(text) << *value;
  return text;
}

std::string callOn(const Buffer& buffer) { return toCall("f", {{pointer("p", buffer.name)}, {buffer}}); }

} // namespace

TEST_CASE("a buffer is a literal where one can stand for it") {
  CHECK(callOn(string("s", "\0\0\0"s)) == R"(f("\0\0\0"))");
  CHECK(callOn(string("s", "\0001\x80z\200a\"\\?\?/"s)) == R"(f("\0001\x80z\200a\"\\?\?/"))");
  CHECK(callOn(bytes("s", "ab")) == R"(f((char[2]){"ab"}))");
  CHECK(callOn(string("s", "ab" + std::string(97, 0))) == R"(f((char[100]){"ab"}))");
  CHECK(callOn(array("a", {integer(1), integer(-2)})) == "f((int[]){1, -2})");
  CHECK(callOn(array("a", {integer(1)})) == "f(&(int){1})");
  CHECK(toCall("f", {{node(3, "")}}) == "f((struct node){.value = 3, .next = NULL})");
  CHECK(toCall("f", {{pointer("l", "l")}, {array("l", {node(1, "n")}), array("n", {node(2, "")})}}) ==
        "f(&(struct node){.value = 1, .next = &(struct node){.value = 2, .next = NULL}})");
}

TEST_CASE("a buffer that is shared, offset or placed is declared first") {
  CHECK(toCall("f", {{pointer("a", "b", 4), pointer("b", "b")},
                     {array("b", {integer(1), integer(2)})},
                     {integer(3, "errno")}}) == "int b[2] = {1, 2};\nerrno = 3;\nf(b + 1, b)");
  Buffer placed = string("s", "a");
  placed.address = 0x1003;
  CHECK(callOn(placed) == "char s[2] = \"a\"; // at 0x1003, which is 3 past a multiple of 64\nf(s)");
  CHECK(callOn(array("l", {node(1, "l")})) ==
        "extern struct node l[1];\nstruct node l[1] = {{.value = 1, .next = l}};\nf(l)");
}

TEST_CASE("an exact verdict takes a few lines") {
  CHECK(toText(exactReport()) == "Exact: the summary has exactly the function's behaviours.\n"
                                 "  compared   summ_copy (summary.c) with copy (copy.c), on ILP32\n"
                                 "  for        dest: 5 bytes\n"
                                 "             n <= 5\n"
                                 "  contexts   symbolic\n");
}

TEST_CASE("outcomes stand side by side, with marks under what differs") {
  CHECK_THAT(toText(neitherReport()), Catch::EndsWith(R"(
The two differ, with symbolic arguments:
  copy("....", "abcd", 2)

           function   summary
  result   dest       dest
  dest     "ab..\0"   "abc.\0"
              ^          ^
)"));
  CHECK_THAT(toText(neitherReport(), {.colour = true}), Contains("\"ab\033[1;31mc\033[0m."));
}

TEST_CASE("a long buffer is cut down to the difference") {
  Report report = exactReport();
  report.extra = copyExample();
  std::string filler(500, '-');
  report.extra->function.memory[0] = string("dest", filler + "F" + filler);
  report.extra->summary->memory[0] = string("dest", filler + "S" + filler);
  CHECK_THAT(toText(report),
             Contains(R"(dest[495...]   ..."-----F----------"...   ..."-----S----------"...)"));
}

TEST_CASE("bytes that the function left unset are no difference") {
  Report report = exactReport();
  report.extra = copyExample();
  report.extra->function.memory[0].elements[2] = unsetByte();
  CHECK_THAT(toText(report), Contains("{'a', 'b', unset, ") && !Contains("^"));
}

TEST_CASE("findings and the limits of a verdict") {
  Report report = exactReport();
  report.verdict = Verdict::Unknown;
  report.reason = "out of time";
  report.reasonWhere = {"a.c", 4};
  report.findings = report.undefined = {overflow()};
  report.contexts = {Context::Symbolic, Context::Mixed};
  report.sampled = {Context::Mixed};
  report.unreached = {{"a.c", 9}, {"a.c", 3}, {"a.c", 4}, {"a.c", 5}, {"b.c", 1}};
  report.models = {"malloc", "strlen"};
  report.notes = {"A first call."};
  std::string text = toText(report);
  CHECK_THAT(text, StartsWith("Unknown: out of time (a.c:4)\n"));
  CHECK_THAT(text,
             Contains("summary.c:7:3: error: write past dest [out-of-bounds]\n    in put at summary.c:7:3\n"
                      "    called from summ_copy at summary.c:12\n  summ_copy("));
  for (const char* part :
       {"Left out", "mixed (sampled)", "a.c:3-5, 9\n", "b.c:1\n", "malloc, strlen", "A first call."})
    CHECK_THAT(text, Contains(part));

  CHECK(jsonAt(report, {"reason"}) == R"("out of time")");
  CHECK(jsonAt(report, {"findings", "0", "kind"}) == R"("out-of-bounds")");
  CHECK(jsonAt(report, {"findings", "0", "stack", "1", "line"}) == "12");
  CHECK(jsonAt(report, {"undefined", "0", "input", "arguments", "n"}) == "2");
  CHECK(jsonAt(report, {"sampled"}) == R"(["mixed"])");
}

TEST_CASE("no bytes in a name reach the terminal or spoil the JSON") {
  const std::string odd = "é\033[2J\xc2\x9b\xff\0\xe2"s;
  Report report = neitherReport();
  report.function = report.summary = {odd, odd};
  report.bounds = report.notes = report.models = {odd};
  report.findings = {{FindingKind::Assertion, {odd, 1}, odd, {{odd, {odd, 1}}}}};
  report.extra->function.result->text = odd;
  report.extra->input.arguments[2].name = odd;
  std::string text = toText(report) + toText(Error(odd, {odd}));
  CHECK(text.find_first_of("\033\x9b\xff\0"s) == std::string::npos);
  CHECK_THAT(text, Contains(R"(é\x1b[2J\xc2\x9b\xff\x00\xe2)"));
  CHECK_THAT(jsonAt(report, {"notes", "0"}), StartsWith("\"é\\u001b") && Contains("\uFFFD"));
}

TEST_CASE("the result is on the third line of the JSON") {
  CHECK_THAT(
      toJson(std::vector<TestResult>{{"test.test_1", exactReport()}}),
      StartsWith("{\n  \"test.test_1\": {\n    \"result\": \"Exact\",\n    \"counterexamples\": {},\n"));
}

TEST_CASE("a counterexample has SummBoundVerify's shape") {
  Report report = neitherReport();
  auto over = [&](const char* key) { return jsonAt(report, {"counterexamples", "Over-approximation", key}); };
  auto under = [&](const char* key) {
    return jsonAt(report, {"counterexamples", "Under-approximation", key});
  };
  CHECK(over("src") == R"({"src_0":97,"src_1":98,"src_2":99,"src_3":100,"src_4":0})");
  CHECK(over("n") == "2");
  CHECK(over("ret") == R"("dest")");
  CHECK_THAT(over("memory"), Contains(R"("mem_dest_2":46)"));
  CHECK_THAT(under("memory"), Contains(R"("mem_dest_2":99)"));
  CHECK(jsonAt(report, {"counterexamples", "Over-approximation", "src", "src_0"}, {.ascii = true}) ==
        R"("a")");

  report.missing->input.arguments = {integer(-1, "ret"), real(NAN, "NAN", "x"), real(0.5, "0.5", "context")};
  CHECK(over("ret") == R"("dest")");
  CHECK(over("ret (argument)") == "-1");
  CHECK(over("x") == R"("NAN")");
  CHECK(over("context") == "0.5");
  CHECK(over("@context") == R"("symbolic")");

  report.extra->summary.reset();
  report.extra->faults = true;
  CHECK(under("ret") == "absent");
  CHECK(under("@faults") == "true");
}
