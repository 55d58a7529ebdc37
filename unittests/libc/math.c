#include "harness.h"

#include <float.h>
#include <limits.h>
#include <math.h>

#define SAME_REAL(a, b) (isnan(a) ? isnan(b) : (a) == (b) && !signbit(a) == !signbit(b))
/// C lets fmin and fmax return either zero.
#define SAME_NUMBER(a, b) (isnan(a) ? isnan(b) : (a) == (b))
#define SAME_TRUTH(a, b) (!(a) == !(b))

/// Near 1, near the ends of the type's range, or a boundary of some function.
static long double randomReal(int digits, int maxExponent) {
  static const long double special[] = {0, INFINITY, NAN, 0.5,    1,      1.5,
                                        2, 2.5,      3,   0x1p31, 0x1p63, 0x1p31 - 0.5};
  const long double sign = below(2) ? 1 : -1;
  const long double fraction = ldexpl(below(4) ? randomBits() | 1ULL << 63 : UINT64_MAX << below(64), -64);
  switch (below(6)) {
  case 0: return sign * ONE_OF(special);
  case 1: return sign * ldexpl(below(64), -2);
  case 2: return sign * ldexpl(fraction, maxExponent - (int)below(3));
  case 3: return sign * ldexpl(fraction, 5 - maxExponent - (int)below(digits + 4));
  case 4: return sign * ldexpl(1, (int)below(2 * maxExponent + digits) - maxExponent - digits);
  default: return sign * ldexpl(fraction, (int)below(80) - 10);
  }
}

static int randomExponent(int maxExponent) {
  static const int extremes[] = {INT_MIN, INT_MAX};
  const int reach = below(2) ? 70 : 2 * maxExponent + 70;
  return below(20) ? (int)below(2 * reach) - reach : ONE_OF(extremes);
}

#define TEST_TYPE(Real, f, LIMIT)                                                                            \
  TEST(exactFunctionsAreAsInGlibc##LIMIT) {                                                                  \
    for (int turn = 0; turn < 10000; turn++) {                                                               \
      const Real x = randomReal(LIMIT##_MANT_DIG, LIMIT##_MAX_EXP);                                          \
      const Real y = randomReal(LIMIT##_MANT_DIG, LIMIT##_MAX_EXP);                                          \
      const long double toward = randomReal(LIMIT##_MANT_DIG, LIMIT##_MAX_EXP);                              \
      const int n = randomExponent(LIMIT##_MAX_EXP);                                                         \
      describe("%La, %La, %La, %d", (long double)x, (long double)y, toward, n);                              \
      SAME_BY(SAME_REAL, fabs##f, x);                                                                        \
      SAME_BY(SAME_REAL, floor##f, x);                                                                       \
      SAME_BY(SAME_REAL, ceil##f, x);                                                                        \
      SAME_BY(SAME_REAL, trunc##f, x);                                                                       \
      SAME_BY(SAME_REAL, round##f, x);                                                                       \
      SAME_BY(SAME_REAL, roundeven##f, x);                                                                   \
      SAME_BY(SAME_REAL, rint##f, x);                                                                        \
      SAME_BY(SAME_REAL, nearbyint##f, x);                                                                   \
      SAME_BY(SAME_REAL, sqrt##f, x);                                                                        \
      SAME_BY(SAME_REAL, logb##f, x);                                                                        \
      SAME_BY(SAME_REAL, copysign##f, x, y);                                                                 \
      SAME_BY(SAME_REAL, fmod##f, x, y);                                                                     \
      SAME_BY(SAME_REAL, remainder##f, x, y);                                                                \
      SAME_BY(SAME_REAL, fdim##f, x, y);                                                                     \
      SAME_BY(SAME_REAL, nextafter##f, x, y);                                                                \
      SAME_BY(SAME_REAL, nexttoward##f, x, toward);                                                          \
      SAME_BY(SAME_REAL, fma##f, x, y, toward);                                                              \
      SAME_BY(SAME_REAL, ldexp##f, x, n);                                                                    \
      SAME_BY(SAME_REAL, scalbn##f, x, n);                                                                   \
      SAME_BY(SAME_REAL, scalbln##f, x, n);                                                                  \
      SAME_BY(SAME_REAL, frexp##f, x, place(0, &n, sizeof n));                                               \
      SAME_BY(SAME_NUMBER, fmin##f, x, y);                                                                   \
      SAME_BY(SAME_NUMBER, fmax##f, x, y);                                                                   \
      SAME(lround##f, x);                                                                                    \
      SAME(llround##f, x);                                                                                   \
      SAME(lrint##f, x);                                                                                     \
      SAME(llrint##f, x);                                                                                    \
      SAME(ilogb##f, x);                                                                                     \
      SAME(__fpclassify##f, x);                                                                              \
      SAME(__isinf##f, x);                                                                                   \
      SAME_BY(SAME_TRUTH, __isnan##f, x);                                                                    \
      SAME_BY(SAME_TRUTH, __signbit##f, x);                                                                  \
      SAME_BY(SAME_TRUTH, finite##f, x);                                                                     \
      Real whole, modelWhole;                                                                                \
      const Real part = modf##f(x, &whole), modelPart = MODEL(modf##f)(x, &modelWhole);                      \
      CHECK(SAME_REAL(part, modelPart) && SAME_REAL(whole, modelWhole));                                     \
    }                                                                                                        \
  }

TEST_TYPE(float, f, FLT)
TEST_TYPE(double, , DBL)
TEST_TYPE(long double, l, LDBL)
