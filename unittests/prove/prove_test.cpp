#include "fixture.h"
#include "prove/proof.h"
#include "prove/prunings.h"

#include <catch2/catch.hpp>
#include <z3++.h>

#include <csignal>
#include <thread>

using namespace summbv;
using Catch::Contains;
using test::Claim;

namespace {

std::string counting(const std::string& type, const std::string& step, const std::string& claim) {
  return "#include <seahorn/seahorn.h>\n"
         "int main(void) {\n  " +
         type + " x = 0;\n  while (unknown()) x += " + step + ";\n  sassert(" + claim + ");\n}\n";
}

bool saysOverflow(const ProveReport& report) {
  return llvm::any_of(report.notes,
                      [](const std::string& note) { return note.find("signed-overflow") != note.npos; });
}

/// Whether the final check takes `x RELATION bound` as a proof of a program with one loop and one variable.
bool isAccepted(const std::string& text, horn::Relation relation, int bound) {
  const Claim claim(text);
  const proving::Board board(claim.job);
  Watchdog watchdog({});
  const proving::Problem problem(board.target, watchdog);
  horn::ClauseSolver solver(problem.clauses.system, watchdog);
  solver.arithmetic = horn::Arithmetic::Unbounded;
  const horn::Atom atom{horn::Polynomial::variable(0), relation, bound};
  return proving::verdictOn(problem, {{{atom}}}, solver, watchdog).has_value();
}

/// An engine whose prunings are recorded.
struct TwoVariables {
  Watchdog watchdog{Limits()};
  exec::Engine engine{watchdog};
  term::Terms& terms = engine.terms;
  const term::Term x = terms.variable(term::FreshRole, 0, 32);
  const term::Term y = terms.variable(term::FreshRole, 1, 32);
  const proving::Prunings prunings{engine.solver};
};

} // namespace

TEST_CASE("each engine gives the invariant at the loop's line") {
  const ProveEngine engine = GENERATE(ProveEngine::Portfolio, ProveEngine::Learner, ProveEngine::Spacer);
  const ProveReport report = prove(Claim(counting("int", "2", "x >= 0"), engine).job);
  REQUIRE(report.result == CheckResult::True);
  CHECK((engine == ProveEngine::Portfolio || report.engine == engine));
  REQUIRE(report.invariants.size() == 1);
  CHECK(report.invariants[0].expression == "x >= 0");
  CHECK(report.invariants[0].where.line == 4);
  CHECK(report.counts.clauses == 3);
  CHECK(saysOverflow(report));
}

TEST_CASE("each engine finds an error that needs a wraparound") {
  const ProveEngine engine = GENERATE(ProveEngine::Learner, ProveEngine::Spacer, ProveEngine::Search);
  const ProveReport report = prove(Claim(counting("unsigned", "0x60000000", "x != 0x20000000"), engine).job);
  REQUIRE(report.result == CheckResult::False);
  CHECK(report.findings.at(0).where.line == 5);
}

TEST_CASE("a proof that rules out overflow has no note on it") {
  const ProveReport report = prove(Claim(counting("int", "x < 9", "x < 10"), ProveEngine::Learner).job);
  CHECK(report.result == CheckResult::True);
  CHECK_FALSE(saysOverflow(report));
}

TEST_CASE("the final check refuses what is no proof") {
  using enum horn::Relation;
  const std::string program = counting("int", "2", "x != -5");
  CHECK(isAccepted(program, AtLeast, 0));
  CHECK_FALSE(isAccepted(program, AtLeast, 1));
  CHECK_FALSE(isAccepted(program, Unequal, -5));
  CHECK_FALSE(isAccepted(program, AtLeast, -5));
  CHECK_FALSE(isAccepted(counting("short", "1", "x != -5"), AtLeast, 0));
}

TEST_CASE_METHOD(TwoVariables, "a branch that was left out must be impossible") {
  const solver::PathCondition path = engine.solver.narrow({}, terms.ult(x, y)).value();
  CHECK_FALSE(engine.solver.mayHold(path, terms.ult(y, x)));
  const horn::System none;
  horn::ClauseSolver solver(none, watchdog);
  const std::vector<horn::Clause> right = prunings.asQueries(watchdog);
  CHECK(right.size() == 1);
  CHECK_NOTHROW(proving::confirmPrunings(right, solver));
  engine.solver.onRefuted(path, terms.eq(terms.add(x, terms.constant(32, 1)), y));
  const std::vector<horn::Clause> wrong = prunings.asQueries(watchdog);
  CHECK_THROWS_AS(proving::confirmPrunings(wrong, solver), Undecided);
}

TEST_CASE_METHOD(TwoVariables, "a branch on variables with few values is tried with each") {
  const term::Term areSmall =
      terms.bitAnd(terms.within(x, term::Range::between(-3, 5, 32)), terms.within(y, {2, 5}));
  const solver::PathCondition path = engine.solver.narrow({}, areSmall).value();
  const auto productIs = [&](int value) {
    return terms.eq(terms.binary(term::Op::Mul, x, y), terms.constant(32, static_cast<std::uint32_t>(value)));
  };
  engine.solver.onRefuted(path, productIs(11));
  CHECK(prunings.asQueries(watchdog).empty());
  engine.solver.onRefuted(path, productIs(GENERATE(-21, 35, 2)));
  CHECK_THROWS_AS(prunings.asQueries(watchdog), Undecided);
}

TEST_CASE("a loop that the search can finish still gets its invariant") {
  const ProveReport report =
      prove(Claim("int main(void) { int i = 0; while (i < 9) i++; sassert(i == 9); }").job);
  REQUIRE(report.invariants.size() == 1);
  CHECK(report.invariants[0].expression == "i <= 9");
}

TEST_CASE("the classifier finds a face that the program does not mention") {
  Claim claim(R"(int main(void) {
  int x = 0, y = 0;
  while (unknown()) { int d = unknown(); assume(d >= 0 && d <= 3); x++; y += d; }
  while (x > 0) { x--; y -= 3; }
  sassert(y <= 0);
})",
              ProveEngine::Learner);
  const ProveReport report = prove(claim.job);
  REQUIRE(report.result == CheckResult::True);
  CHECK_THAT(report.invariants.at(0).expression, Contains("3 * x"));
  CHECK(report.counts.positiveSamples > 0);
  CHECK(report.counts.negativeSamples > 0);
}

TEST_CASE("a summary speaks of arguments, globals and the result") {
  const ProveReport report = prove(Claim(R"(int calls;
int twice(int n) { if (n <= 0) return 0; calls++; return twice(n - 1) + 2; }
int main(void) { calls = unknown(); int before = calls; int r = twice(unknown()); sassert(r == 2 * (calls - before)); })")
                                       .job);
  REQUIRE(report.result == CheckResult::True);
  const auto summary = std::ranges::find(report.invariants, Invariant::Kind::Summary, &Invariant::kind);
  REQUIRE(summary != report.invariants.end());
  CHECK(summary->function == "twice");
  CHECK_THAT(summary->expression, Contains("\\result") && Contains("\\old(calls)"));
}

TEST_CASE("Z3 reads the clauses that are written, and agrees") {
  const bool isSafe = GENERATE(true, false);
  Claim claim(counting("int", "2", isSafe ? "x >= 0" : "x != 4"));
  claim.job.wantsClauses = true;
  const ProveReport report = prove(claim.job);
  CHECK(report.result == (isSafe ? CheckResult::True : CheckResult::False));
  z3::context context;
  z3::solver solver(context, "HORN");
  solver.from_string(report.clauses.c_str());
  CHECK(solver.check() == (isSafe ? z3::sat : z3::unsat));
}

TEST_CASE("clauses with floats keep to the format, and never call an unsafe program safe") {
  Claim claim(counting("float", "1", "x != 2"));
  claim.job.wantsClauses = true;
  z3::context context;
  z3::solver solver(context, "HORN");
  solver.from_string(prove(claim.job).clauses.c_str());
  CHECK(solver.check() == z3::unsat);
}

TEST_CASE("one job at a time gives the same proof in every run, and two can run at once") {
  const Claim other(counting("int", "x < 50 ? 3 : -x", "x < 53"));
  ProveReport beside;
  std::thread thread([&] { beside = prove(other.job); });
  const ProveReport first = prove(other.job);
  thread.join();
  CHECK(first.result == CheckResult::True);
  CHECK(toText(first) == toText(beside));
}

TEST_CASE("a limit gives Unknown, and no signal handler is left") {
  Claim claim(R"(int main(void) {
  unsigned long long n = 1;
  while (n != 0) n = n * 6364136223846793005ULL + 1;
  reach_error();
})");
  std::stop_source stop;
  claim.job.limits.stop = stop.get_token();
  bool hasHandler = false;
  const auto before = std::signal(SIGINT, SIG_DFL);
  claim.job.engine = GENERATE(ProveEngine::Portfolio, ProveEngine::Spacer);
  claim.job.limits.progress = [&, calls = 0](const Progress&) mutable {
    hasHandler |= std::signal(SIGINT, SIG_DFL) != SIG_DFL;
    if (++calls == 4) stop.request_stop();
  };
  const ProveReport report = prove(claim.job);
  std::signal(SIGINT, before);
  CHECK(report.result == CheckResult::Unknown);
  CHECK_FALSE(report.reason.empty());
  CHECK_FALSE(hasHandler);
}

TEST_CASE("bad settings are errors") {
  Claim claim(counting("int", "1", "1"));
  SECTION("C") { claim.job.learner.penalty = 0; }
  SECTION("degree") { claim.job.learner.degree = 4; }
  SECTION("modulus") { claim.job.learner.moduli = {1}; }
  SECTION("property") { claim.job.property.kinds = {FindingKind::Leak}; }
  CHECK_THROWS_AS(prove(claim.job), Error);
}
