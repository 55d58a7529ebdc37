// Merging, speculation and threads change how long a job takes, and nothing else.
#include "check/strategy.h"
#include "program.h"
#include "support/statistics.h"
#include "trust/grammar.h"
#include "validate/validator.h"

#include <catch2/catch.hpp>

using namespace summbv;

namespace {

constexpr unsigned programCount = 16;
constexpr unsigned statementCount = 6;

/// Parsers: a cursor in memory, a state, and faults that depend on the whole history.
const std::map<char, trust::Rule> rules{
    {'K', {{"'a'", "'b'", "'0'", "','", "0"}, {}}},
    {'N', {{"0", "1", "2", "3"}, {}}},
    {'B', {{"c", "text[p->at]", "text[$N]", "p->seen[$N]"}, {"text[($E) & 3]"}}},
    {'E', {{"p->state", "p->at", "sum", "$N", "wide % 3"}, {"($E + $E)", "($C ? $E : $E)", "kinds[$B & 7]"}}},
    {'C', {{"$B == $K", "$B > $K", "$E == $N"}, {"$B == $B", "$E < $E", "($C && $C)", "($C || $C)"}}},
    {'S',
     {{"p->state = $E & 3;", "if ($C) sum += $N;", "if ($C && p->at < SIZE) p->at++;"},
      {"if ($C) p->state = $N; else sum++;", "while (p->at < SIZE && text[p->at] == $K) p->at++;",
       "if ($C) p->seen[$E] = c;", "if ($C) sum += nest(text + p->at);", "if ($C) last = block;",
       "if ($C && $C) free(last), last = 0;", "if ($C) return;", "if ($C) sum += 12 / ($E - $N - 2);"}}},
    // Scans from a symbolic start, and through a pointer that shares its place with a character.
    {'W',
     {{"for (unsigned k = $E & 3; k-- > 0;) if (text[k] == $K) { sum += k; break; }",
       "for (unsigned k = wide & 7; k-- > $N && text[k] != $K;) sum++;",
       "if ($C) p->slot.at = text + $N, p->points = 1; else if ($C) p->slot.c = c, p->points = 0;"
       "if (p->points) for (const unsigned char* q = p->slot.at; *q; q++) sum += q[$N & 2] == $K;"},
      {}}},
    {'F',
     {{"assert(p->state != $N || sum != $N + 2);", "if (sum == $N + 1 && $C) block[$E] = 1;",
       "assert(sum < 4 + $N + $N);"},
      {}}}};

constexpr const char* prelude = R"(#include <assert.h>
#include <stdlib.h>
#define SIZE 4
struct parser { unsigned at; int state, points; unsigned char seen[4]; union { const unsigned char* at; char c; } slot; };
static const unsigned char kinds[8] = {0, 1, 1, 2, 0, 3, 2, 1};
static int nest(const unsigned char* text) { return *text == '(' ? 1 + nest(text + 1) : 0; }
void klee_make_symbolic(void*, size_t, const char*);
)";

std::string parser(trust::Grammar& grammar) {
  std::string text = prelude;
  text += "static void parse(struct parser* p, const unsigned char* text, unsigned wide, int* block) {\n"
          "unsigned sum = 0; int* last = 0; unsigned char c = 0;\n"
          "while (p->at < SIZE) { c = text[p->at++];\n";
  for (unsigned count = 0; count < statementCount; ++count) text += grammar.expand("$S\n", 3);
  return text + grammar.expand("$W\n}\n$F\n$F\n}\n", 2) +
         "int main(void) { unsigned char text[SIZE + 1]; unsigned wide; struct parser p = {0};\n"
         "klee_make_symbolic(text, sizeof text, \"text\"); text[SIZE] = 0;\n"
         "klee_make_symbolic(&wide, sizeof wide, \"wide\"); int* block = calloc(3, sizeof *block);\n"
         "parse(&p, text, wide, block);\n"
         "free(block); }\n";
}

std::set<std::pair<std::string_view, unsigned>> sitesOf(const CheckReport& report) {
  std::set<std::pair<std::string_view, unsigned>> sites;
  for (const Violation& finding : report.findings) sites.emplace(name(finding.kind), finding.where.line);
  return sites;
}

/// Threads start at once, if the job allows any.
Report validateWith(const Validation& job, bool merges) {
  Watchdog watchdog(job.limits);
  const validation::Sources sources(job);
  exec::Engine engine(watchdog);
  engine.merges = merges;
  validation::Subject subject(engine, job, job.bounds, sources);
  Report report;
  validation::Validator(subject, report).run(0);
  addStatistics(report.statistics, engine.statistics());
  return report;
}

} // namespace

TEST_CASE("every strategy finds the same faults in generated parsers") {
  struct Way {
    checking::Strategy strategy;
    unsigned jobs;
  };
  const std::array<Way, 6> ways{{{{.triesUnmerged = false}, 1},
                                 {{.triesUnmerged = false, .speculatesBeyond = std::nullopt}, 1},
                                 {{.triesUnmerged = false, .speculatesBeyond = 0}, 1},
                                 {{.triesUnmerged = false, .speculatesBeyond = 3, .workBeforeThreads = 0}, 3},
                                 {{.merges = false, .workBeforeThreads = 0}, 4},
                                 {{}, 0}}};
  trust::Grammar grammar(rules, 7 + Catch::rngSeed());
  std::array<unsigned, ways.size()> threaded{};
  std::array<unsigned, ways.size()> merged{};
  std::size_t findings = 0;
  for (unsigned index = 0; index < programCount; ++index) {
    const std::string text = parser(grammar);
    INFO(text);
    test::Program program(text);
    program.job.keepGoing = true;
    program.job.fuzz = false;
    program.job.limits.jobs = 1;
    const CheckReport plain =
        checking::checkWith(program.job, {.merges = false, .speculatesBeyond = std::nullopt});
    REQUIRE(plain.reason.empty());
    REQUIRE(plain.statistics.merges == 0);
    findings += plain.findings.size();
    for (std::size_t way = 0; way < ways.size(); ++way) {
      INFO("strategy " << way);
      program.job.limits.jobs = ways[way].jobs;
      const CheckReport report = checking::checkWith(program.job, ways[way].strategy);
      CHECK(report.result == plain.result);
      CHECK(report.reason.empty());
      CHECK(sitesOf(report) == sitesOf(plain));
      threaded[way] += report.statistics.threads > 1;
      merged[way] += report.statistics.merges > 0;
    }
  }
  CHECK(findings >= programCount);
  CHECK(merged[0] > programCount / 2);
  CHECK(threaded[0] == 0);
  CHECK(threaded[3] > 0);
  CHECK(threaded[4] > programCount / 2);
}

TEST_CASE("a speculative path that no input takes leaves no trace") {
  const std::string use = GENERATE("memset(block, 0, used - 1);", "__VERIFIER_assume(used == 1 || n == 9);",
                                   "if (used == 0) __VERIFIER_assume(0);",
                                   "if (used == 0) klee_make_symbolic(block, -1, \"b\");");
  test::Program program(R"(
    #include <stdlib.h>
    #include <string.h>
    unsigned __VERIFIER_nondet_uint(void);
    void __VERIFIER_assume(int);
    void klee_make_symbolic(void*, size_t, const char*);
    __attribute__((noinline)) static void use(char* block, unsigned n, size_t used) {)" +
                        use + R"(}
    int main(void) {
      unsigned n = __VERIFIER_nondet_uint(), x = __VERIFIER_nondet_uint(), y = __VERIFIER_nondet_uint();
      __VERIFIER_assume(n >= 1 && n <= 8);
      char* block = malloc(n);
      if ((x | y) + (x & y) == x + y) use(block, n, 1); else use(block, n, 0);
      free(block);
    })");
  program.job.fuzz = false;
  const CheckReport report =
      checking::checkWith(program.job, {.triesUnmerged = false, .speculatesBeyond = 0});
  CHECK(report.result == CheckResult::True);
  CHECK(report.statistics.forks > 0);
  CHECK(!test::hasNote(report, "never holds"));
}

TEST_CASE("a finding or a limit on any thread ends the job") {
  test::Program program(R"(
    #include <assert.h>
    #include <stdlib.h>
    _Bool __VERIFIER_nondet_bool(void);
    static void descend(int depth, unsigned way) {
      if (depth == DEPTH) assert(way != 0x1a5), exit(0);
      if (__VERIFIER_nondet_bool()) descend(depth + 1, 2 * way); else descend(depth + 1, 2 * way + 1);
    }
    int main(void) { descend(0, 0); })");
  program.job.fuzz = false;
  program.job.limits.jobs = 4;
  program.job.compile.defines = {"DEPTH=10"};
  const CheckReport refuted = checking::checkWith(program.job, {.workBeforeThreads = 0});
  CHECK(refuted.result == CheckResult::False);
  CHECK(refuted.findings.size() == 1);
  CHECK(refuted.statistics.threads > 1);

  program.job.compile.defines = {"DEPTH=-1"};
  program.job.limits.timeout = std::chrono::milliseconds(300);
  const CheckReport stopped = checking::checkWith(program.job, {.workBeforeThreads = 0});
  CHECK(stopped.result == CheckResult::Unknown);
  CHECK_THAT(stopped.reason, Catch::StartsWith("time-out"));
}

TEST_CASE("the shipped summaries have the same verdicts with no merging, and on several threads") {
  std::uint64_t merges = 0;
  unsigned threaded = 0;
  std::set<Verdict> verdicts;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SUMMBV_SHIPPED_SUMMARIES)) {
    const std::filesystem::path& summary = entry.path();
    const std::filesystem::path function = summary.parent_path() / "concrete.c";
    if (summary.extension() != ".c" || summary == function || !exists(function)) continue;
    INFO(summary);
    Validation job{.function = {function}, .summary = {summary}};
    job.bounds.arraySize = 3;
    job.limits.jobs = 1;
    const Report merging = validateWith(job, true);
    const Report forking = validateWith(job, false);
    job.limits.jobs = 3;
    const Report shared = validateWith(job, true);
    CHECK(shared.verdict == merging.verdict);
    CHECK(shared.contexts == merging.contexts);
    CHECK(shared.unreached == merging.unreached);
    CHECK(shared.models == merging.models);
    threaded += shared.statistics.threads > 1;
    CHECK(merging.verdict == forking.verdict);
    CHECK(forking.statistics.merges == 0);
    merges += merging.statistics.merges;
    verdicts.insert(merging.verdict);
  }
  CHECK(merges > 0);
  CHECK(threaded > 0);
  CHECK(verdicts.contains(Verdict::Exact));
  CHECK(verdicts.contains(Verdict::Over));
  CHECK(!verdicts.contains(Verdict::Unknown));
}

TEST_CASE("what only another thread's sample shows is in the report") {
  const auto [whenMixed, verdict] =
      GENERATE(table<std::string, Verdict>({{"return sum;", Verdict::Exact},
                                            {"return sum + 1;", Verdict::Neither},
                                            {"return sum / a;", Verdict::Neither},
                                            {"return sym_var(32);", Verdict::Over},
                                            {"assume(_EQ_(b, 0));", Verdict::Under},
                                            {"return absent();", Verdict::Unknown}}));
  // The loop keeps the leader busy while the other thread takes the first sample.
  test::Program program(R"(
    unsigned absent(void);
    unsigned function(unsigned a, unsigned b) { return a + b; }
    unsigned summary(unsigned a, unsigned b) {
      const unsigned sum = a + b;
      if (is_symbolic(a) && is_symbolic(b)) for (volatile int turn = 0; turn < 3000000; turn++) {}
      if (!is_symbolic(a) && is_symbolic(b) && a == 0) {
      )" + whenMixed + R"(
      }
      return sum;
    })");
  Validation job{.function = {program.job.files[0], "function"}, .summary = {.name = "summary"}};
  job.limits.jobs = 1;
  const Report alone = validateWith(job, true);
  job.limits.jobs = 2;
  const Report shared = validateWith(job, true);
  CHECK(alone.verdict == verdict);
  CHECK(shared.verdict == verdict);
  CHECK(shared.statistics.threads == 2);
  CHECK(shared.findings.size() == alone.findings.size());
  CHECK(shared.unreached == alone.unreached);
  CHECK(shared.reason == alone.reason);
}
