// What the algebra tells Z3 must hold for all integers.
#include "engine/random.h"
#include "horn/algebra.h"

#include <catch2/catch.hpp>

using namespace summbv;

namespace {

z3::expr randomNumber(const z3::expr_vector& variables, test::Random& random, unsigned depth) {
  const int small = static_cast<int>(random.below(5));
  if (depth == 0)
    return random.oneIn(4) ? variables.ctx().int_val(small - 2)
                           : variables[static_cast<int>(random.below(variables.size()))];
  const z3::expr a = randomNumber(variables, random, depth - 1);
  const z3::expr b = randomNumber(variables, random, random.below(depth));
  return random.among(
      {a + b, a - b, a * b, a * b, -a, a / (small + 1), z3::mod(a, small + 1), z3::ite(a < b, a, b + 1)});
}

} // namespace

TEST_CASE("an identity holds at every point") {
  test::Random random(Catch::rngSeed());
  Watchdog watchdog({});
  horn::Context context(watchdog);
  z3::expr_vector variables(context);
  for (const char* name : {"x", "y", "z"}) variables.push_back(context.int_const(name));
  unsigned identityCount = 0;
  for (unsigned trial = 0; trial < 60; ++trial) {
    const z3::expr a = randomNumber(variables, random, 2);
    const z3::expr b = randomNumber(variables, random, 2);
    const z3::expr factor = randomNumber(variables, random, 1);
    z3::expr_vector formulas(context);
    formulas.push_back(a == b || factor == 1);
    formulas.push_back(a * factor != factor * b || a * a != b * (random.oneIn(2) ? a : factor));
    const z3::expr_vector identities = horn::identitiesFor(formulas, context, watchdog);
    identityCount += identities.size();
    z3::expr all = z3::mk_and(identities);
    CAPTURE(trial, all.to_string());
    for (int point = 0; point < 125; ++point) {
      z3::expr_vector values(context);
      for (const int digit : {point % 5, point / 5 % 5, point / 25})
        values.push_back(context.int_val(digit - 2));
      REQUIRE(all.substitute(variables, values).simplify().is_true());
    }
  }
  CHECK(identityCount > 30);
}
