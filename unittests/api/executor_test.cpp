// Executor, Value, Call and Path, as their user sees them.
#include <summbv/executor.h>

#include <catch2/catch.hpp>

#include <bit>

using namespace summbv;
using Catch::Contains;
using Ending = Path::Ending;

namespace {

struct Subjects {
  static Program program() {
    static const Program compiled = compile({SUMMBV_SUBJECTS});
    return compiled;
  }

  std::vector<Path> run(const std::string& function, const std::vector<Value>& arguments) {
    std::vector<Path> paths;
    last = executor.run(function, arguments, [&](const Path& path) { paths.push_back(path); });
    return paths;
  }

  Value integer(int number) { return executor.constant(32, number); }

  Executor executor{program()};
  RunResult last;
};

/// The one path that the inputs of a condition take.
Path pathFor(const std::vector<Path>& paths, const Value& condition) {
  std::vector<Path> found;
  for (const Path& path : paths)
    if (const auto part = path.where(condition)) found.push_back(*part);
  REQUIRE(found.size() == 1);
  return found[0];
}

bool always(const Path& path, const Value& condition) { return !path.where(!condition); }

} // namespace

TEST_CASE_METHOD(Subjects, "Operators on constants give constants") {
  const Value a = executor.constant(8, 0xf3);
  const Value b = a.like(0x102);
  CHECK(b.constant() == 2);
  CHECK((a + a).constant() == 0xe6);
  CHECK((b - a).constant() == 0x0f);
  CHECK((a * b).constant() == 0xe6);
  CHECK((a & b).constant() == 2);
  CHECK((a | a.like(4)).constant() == 0xf7);
  CHECK((a ^ b).constant() == 0xf1);
  CHECK((a << b).constant() == 0xcc);
  CHECK((a >> b).constant() == 0x3c);
  CHECK((~a).constant() == 0x0c);
  CHECK((!a).constant() == 0);
  CHECK(a.below(b).constant() == 0);
  CHECK(a.signedBelow(b).constant() == 1);
  CHECK(a.equals(0xf3).width() == 1);
  CHECK(a.resized(16).constant() == 0xf3);
  CHECK(a.resized(16, true).constant() == 0xfff3);
  CHECK(a.resized(128, true).resized(4).constant() == 3);
  CHECK(b.choose(a, b).constant() == 0xf3);
  CHECK_FALSE(executor.variable(8).constant());
}

TEST_CASE_METHOD(Subjects, "Paths divide the inputs, and faults have findings") {
  const Value a = executor.variable(32);
  const Value b = executor.variable(32);
  const std::vector<Path> paths = run("quotient", {a, b});
  CHECK(last.isComplete);
  CHECK(last.statistics.paths == 3);

  const Path byZero = pathFor(paths, b.equals(0));
  REQUIRE(byZero.ending() == Ending::Faulted);
  CHECK(byZero.finding().kind == FindingKind::DivisionByZero);
  CHECK(byZero.finding().where.line == 6);
  CHECK(byZero.finding().stack.at(0).function == "quotient");
  CHECK_FALSE(byZero.result());
  CHECK(pathFor(paths, a.equals(0x8000'0000) & b.equals(-1)).finding().kind == FindingKind::SignedOverflow);

  const Path fine = pathFor(paths, a.equals(42) & b.equals(5));
  CHECK(fine.example(*fine.result()) == 8);
  CHECK(fine.example(fine.condition()) == 1);
  CHECK(fine.example(byZero.condition()) == 0);
  CHECK_THROWS_AS(fine.finding(), Error);
}

TEST_CASE_METHOD(Subjects, "Each way to end is told apart") {
  const Value how = executor.variable(32);
  const std::vector<Path> paths = run("ends", {how});
  CHECK(pathFor(paths, how.equals(0)).ending() == Ending::Returned);
  CHECK(pathFor(paths, how.equals(1)).ending() == Ending::Exited);
  CHECK(pathFor(paths, how.equals(1)).result()->constant() == 7);
  CHECK(pathFor(paths, how.equals(2)).ending() == Ending::Aborted);
  CHECK(pathFor(paths, how.equals(3)).ending() == Ending::Unknown);
  CHECK_THAT(pathFor(paths, how.equals(3)).finding().message, Contains("'external' has no body"));
  CHECK_FALSE(last.isComplete);
  CHECK_THAT(last.reason, Contains("'external' has no body"));
  CHECK(last.reasonWhere.line == 13);
}

TEST_CASE_METHOD(Subjects, "A precondition holds for later runs, and a refused one changes nothing") {
  const Value a = executor.variable(32);
  CHECK(run("successor", {a}).size() == 2);
  executor.assume(a.below(10));
  CHECK_THROWS_AS(executor.assume(a.equals(10)), Error);
  executor.buffer("later", 1);
  const std::vector<Path> paths = run("successor", {a});
  REQUIRE(paths.size() == 1);
  CHECK(always(paths[0], paths[0].result()->equals(a + a.like(1)) & a.below(10)));
}

TEST_CASE_METHOD(Subjects, "Every run starts from the same memory") {
  CHECK(run("count", {}).at(0).result()->constant() == 1);
  CHECK(run("count", {}).at(0).result()->constant() == 1);
}

TEST_CASE_METHOD(Subjects, "A path shows its buffers before and after") {
  const Value text = executor.string("text", 3);
  unsigned withTwo = 0;
  for (const Path& path : run("mark", {text})) {
    CHECK_FALSE(path.result());
    const auto two = path.where(path.load(text, 2).equals('*' << 8 | 'x'));
    if (!two) continue;
    ++withTwo;
    CHECK_THAT(two->exampleBytes(text), Catch::StartsWith("x") && Catch::EndsWith(std::string(1, '\0')));
    CHECK(two->load(text + text.like(2), 1).constant() == 0);
    CHECK_THROWS_AS(path.load(text, 4), Error);
    CHECK_THROWS_AS(path.load(text + executor.variable(64), 1), Error);
    CHECK_THROWS_AS(path.load(text.like(0), 1), Error);
    CHECK_THROWS_AS(path.exampleBytes(text.like(0)), Error);
  }
  CHECK(withTwo == 1);

  const std::vector<Path> unterminated = run("mark", {executor.buffer("raw", 3)});
  const auto fault = std::ranges::find(unterminated, Ending::Faulted, &Path::ending);
  REQUIRE(fault != unterminated.end());
  CHECK_THAT(fault->finding().message, Contains("raw"));
}

TEST_CASE_METHOD(Subjects, "Heap blocks, structures and floats are passed as they lie in memory") {
  const Path box = run("boxed", {integer(9)}).at(0);
  CHECK(box.load(*box.result(), 4).constant() == 9);

  const Value shift = executor.constant(128, 64);
  const Value pair = *run("with_low_bit_flipped", {shift.like(6) << shift | shift.like(3)}).at(0).result();
  CHECK(pair.resized(16).constant() == 3);
  CHECK((pair >> shift).resized(64).constant() == 7);

  const Value half = executor.constant(64, std::bit_cast<std::uint64_t>(0.5));
  CHECK(run("is_positive", {half}).at(0).result()->constant() == 1);
}

TEST_CASE("The data model is LP64 unless it is chosen") {
  CHECK(Subjects::program().dataModel() == DataModel::LP64);
  Executor executor(compile({SUMMBV_SUBJECTS}, {.dataModel = DataModel::ILP32}));
  CHECK(executor.buffer("any", 1).width() == 32);
  std::optional<std::uint64_t> size;
  executor.run("pointer_size", {}, [&](const Path& path) { size = path.result()->constant(); });
  CHECK(size == 4);
}

TEST_CASE_METHOD(Subjects, "A hook reads, writes, assumes and checks") {
  unsigned line = 0;
  executor.hook("external", [&](Call& call) {
    CHECK(call.argumentCount() == 2);
    line = call.where().line;
    const Value number = call.argument(1);
    call.assume(number.below(100));
    call.check(!number.equals(13), "unlucky");
    call.returns(call.load(call.argument(0), 4) + call.constant(32, 1));
    call.store(call.argument(0), number);
  });
  const Value number = executor.variable(32);
  const std::vector<Path> paths = run("delegates", {number});
  CHECK(last.isComplete);
  CHECK(line == 19);
  REQUIRE(paths.size() == 2);
  CHECK(pathFor(paths, number.equals(13)).finding().kind == FindingKind::Assertion);
  CHECK_THAT(pathFor(paths, number.equals(13)).finding().message, Contains("unlucky"));
  const Path rest = pathFor(paths, !number.equals(13));
  CHECK(always(rest, number.below(100) & rest.result()->equals(number ^ integer(6))));
  CHECK(run("ends", {integer(3)}).at(0).finding().kind == FindingKind::NullDereference);
}

TEST_CASE_METHOD(Subjects, "A hook replaces a definition, and its fresh variables take any value") {
  executor.hook("successor", [](Call& call) { call.returns(call.fresh(8)); });
  const Path path = run("calls_successor", {integer(1)}).at(0);
  CHECK(path.where(path.result()->equals(255)));
  CHECK(always(path, path.result()->below(256)));

  executor.hook("strlen", [](Call& call) { call.returns(call.constant(64, 77)); });
  CHECK(run("library_length", {executor.string("text", 2)}).at(0).result()->constant() == 77);
}

TEST_CASE_METHOD(Subjects, "Exceptions of hooks and visitors come out of the run, and the executor goes on") {
  executor.hook("external", [](Call&) { throw std::domain_error("hook"); });
  CHECK_THROWS_AS(run("delegates", {integer(0)}), std::domain_error);
  CHECK_THROWS_AS(executor.run("count", {}, [](const Path&) { throw std::domain_error("visitor"); }),
                  std::domain_error);
  CHECK(run("successor", {integer(1)}).at(0).result()->constant() == 2);
}

TEST_CASE("Paths outlive their executor, and hooks do not") {
  std::optional<Path> kept;
  const auto token = std::make_shared<int>();
  {
    Subjects subjects;
    const Value answer = subjects.executor.variable(32);
    subjects.executor.hook("successor", [answer, token](Call& call) { call.returns(answer); });
    kept = subjects.run("calls_successor", {answer}).at(0);
  }
  CHECK(token.use_count() == 1);
  CHECK(kept->where(kept->result()->equals(12))->example(*kept->result()) == 12);
}

TEST_CASE_METHOD(Subjects, "Misuse throws Error") {
  const Value word = executor.variable(32);
  const Value foreign = Executor(program()).variable(32);
  CHECK_THROWS_AS(compile({"missing.c"}), Error);
  CHECK_THROWS_AS(executor.variable(0), Error);
  CHECK_THROWS_AS(executor.variable(65), Error);
  CHECK_THROWS_AS(executor.constant(0, 0), Error);
  CHECK_THROWS_AS(executor.string("empty", 0), Error);
  CHECK_THROWS_AS(executor.buffer("huge", std::uint64_t{1} << 40), Error);
  CHECK(executor.buffer("small", 1).width() == 64);
  CHECK_THROWS_AS(word + word.resized(8), Error);
  CHECK_THROWS_AS(word.choose(word, word.resized(8)), Error);
  CHECK_THROWS_AS(word + foreign, Error);
  CHECK_THROWS_AS(run("successor", {foreign}), Error);
  CHECK_THROWS_AS(run("successor", {}), Error);
  CHECK_THROWS_AS(run("missing", {}), Error);
  CHECK_THROWS_AS(run("external", {word, word}), Error);
  CHECK_THROWS_AS(run("count", {}).at(0).example(word.resized(128)), Error);
  CHECK_THROWS_AS(executor.run("count", {}, nullptr), Error);
  CHECK_THROWS_AS(executor.hook("external", nullptr), Error);

  executor.hook("external", [](Call& call) { call.argument(2); });
  CHECK_THROWS_AS(run("delegates", {word}), Error);

  const Executor moved = std::move(executor);
  CHECK_THROWS_AS(executor.variable(8), Error); // NOLINT(bugprone-use-after-move)
}
