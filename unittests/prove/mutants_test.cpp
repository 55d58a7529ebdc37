// Safe programs, each changed in one random place. `check` runs a mutant for a few turns of its loops, and no
// engine may prove one in which it finds the error.
#include "engine/random.h"
#include "fixture.h"

#include <catch2/catch.hpp>

#include <regex>

using namespace summbv;

namespace {

constexpr unsigned mutantsOfEach = 7;

/// `TURN` marks each loop and each recursive function.
constexpr const char* prelude = R"(
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void), exit(int);
#define ANY __VERIFIER_nondet_int()
#define CLAIM(c) if (!(c)) reach_error()
#ifdef BOUNDED
static int turns;
#define TURN if (++turns > 8) exit(0)
#else
#define TURN
#endif
)";

constexpr const char* safePrograms[] = {
    R"(int main(void) { int n = ANY, x = 0, y = n; if (n < 0) return 0;
       while (y > 0) { TURN; y = y - 1; x = x + 2; } CLAIM(x == n + n); })",
    R"(int main(void) { unsigned x = 1, y = 0;
       while (ANY) { TURN; x = x + 4; y = y - 2; } CLAIM(x % 4 == 1 && y % 2 == 0); })",
    R"(int main(void) { int x = 0, y = 0, n = ANY;
       while (x < n) { TURN; if (x >= 3) y = y + 1; x = x + 1; } CLAIM(n <= 3 || y == n - 3); })",
    R"(int sum(int a, int b) { TURN; if (b <= 0) return a; return sum(a + 1, b - 1); }
       int main(void) { int a = ANY, b = ANY; if (b >= 0) CLAIM(sum(a, b) - b == a); })",
    R"(struct { int low, high; } range; void widen(int *p, int by) { *p = *p + by; }
       int main(void) { while (ANY) { TURN; if (ANY) widen(&range.high, 2); else if (range.low < range.high)
       widen(&range.low, 1); } CLAIM(range.low <= range.high); })",
    R"(int main(void) { int count[2] = {0, 0}, all = 0;
       while (ANY) { TURN; int k = ANY > 0; count[k] = count[k] + 1; all = all + 1; }
       CLAIM(count[0] + count[1] == all); })",
    R"(int depth; void down(int n) { TURN; depth = depth + 1; CLAIM(depth >= 1);
       if (n > 0) down(n - 1); depth = depth - 1; } int main(void) { down(ANY); CLAIM(depth == 0); })",
    R"(int main(void) { unsigned char c = 250; int i = 0;
       while (ANY) { TURN; if (c < 255) c = c + 1; i = i + 1; } CLAIM(c >= 250 && i >= 0); })"};

std::string mutated(const std::string& text, test::Random& random) {
  static const std::regex token(R"(\b\d+\b| (<=?|>=?|[=!]=|[-+]|&&|\|\|) )");
  const std::vector<std::smatch> tokens(std::sregex_iterator(text.begin(), text.end(), token), {});
  const std::smatch& old = random.among(tokens);
  const std::string sign = old[1];
  std::string changed = sign;
  if (sign.empty()) changed = std::to_string(std::stoi(old.str()) + random.among({-1, 1, 2}));
  while (changed == sign)
    changed = sign == "+" || sign == "-"     ? random.among({"+", "-"})
              : sign == "&&" || sign == "||" ? random.among({"&&", "||"})
                                             : random.among({"<", "<=", ">", ">=", "==", "!="});
  return text.substr(0, old.position()) + " " + changed + " " + old.suffix().str();
}

/// As in `prove`, a run ends at an overflow.
bool checkRefutes(const Prove& job) {
  Check bounded{.files = job.files,
                .property = {.kinds = {FindingKind::ReachError, FindingKind::SignedOverflow}},
                .keepGoing = true,
                .limits = job.limits};
  bounded.compile.defines = {"BOUNDED"};
  bounded.compile.dataModel = DataModel::ILP32;
  return std::ranges::count(check(bounded).findings, FindingKind::ReachError, &Violation::kind) != 0;
}

} // namespace

TEST_CASE("no mutant that check refutes is proved") {
  test::Random random(Catch::rngSeed());
  unsigned refutedCount = 0;
  for (const std::string program : safePrograms) {
    CAPTURE(program);
    REQUIRE(prove(test::Claim(prelude + program).job).result == CheckResult::True);
    for (unsigned index = 0; index < mutantsOfEach; ++index) {
      const std::string mutant = mutated(program, random);
      test::Claim claim(prelude + mutant);
      if (!checkRefutes(claim.job)) continue;
      ++refutedCount;
      // Without samples, the learner has to go by the clauses.
      claim.job.learner.samples = 0;
      for (const ProveEngine engine : {ProveEngine::Learner, ProveEngine::Spacer, ProveEngine::Search}) {
        claim.job.engine = engine;
        CAPTURE(mutant, name(engine));
        CHECK(prove(claim.job).result == CheckResult::False);
      }
    }
  }
  CHECK(refutedCount >= 20);
}
