// The exact functions of math.h for one floating type. The including file defines, and this one undefines:
//
//   REAL          the type
//   NAME(name)    the name with the type's suffix
//   LIMIT(name)   the type's constant from float.h
//   TOP_HALF      the index of the 16 bits that hold the sign and the exponent

#define EXPONENT_MASK (2 * LIMIT(MAX_EXP) - 1)
#define EXPONENT_SHIFT (14 - __builtin_ctz(LIMIT(MAX_EXP)))
#define MAGNITUDE(x) NAME(__builtin_fabs)(x)
#define WITH_SIGN(magnitude, sign) NAME(__builtin_copysign)(magnitude, sign)
#define IS_INFINITE(x) (MAGNITUDE(x) > LIMIT(MAX))
#define IS_FINITE(x) (MAGNITUDE(x) <= LIMIT(MAX))
#define IS_TINY(x) (MAGNITUDE(x) < LIMIT(MIN))

typedef union {
  REAL value;
  unsigned short halves[TOP_HALF + 1];
} NAME(Representation);

REAL NAME(fabs)(REAL x) { return MAGNITUDE(x); }
REAL NAME(copysign)(REAL x, REAL y) { return WITH_SIGN(x, y); }
REAL NAME(floor)(REAL x) { return NAME(__builtin_floor)(x); }
REAL NAME(ceil)(REAL x) { return NAME(__builtin_ceil)(x); }
REAL NAME(trunc)(REAL x) { return NAME(__builtin_trunc)(x); }
REAL NAME(round)(REAL x) { return NAME(__builtin_round)(x); }
REAL NAME(rint)(REAL x) { return NAME(__builtin_rint)(x); }
REAL NAME(nearbyint)(REAL x) { return NAME(__builtin_rint)(x); }
REAL NAME(roundeven)(REAL x) { return NAME(__builtin_rint)(x); }
REAL NAME(fma)(REAL x, REAL y, REAL z) { return NAME(__builtin_fma)(x, y, z); }

/// Out of range, x86 gives the most negative integer.
static long long NAME(toInteger)(REAL integral, long long min) {
  return MAGNITUDE(integral) < -(REAL)min ? (long long)integral : min;
}

long NAME(lround)(REAL x) { return NAME(toInteger)(NAME(round)(x), LONG_MIN); }
long NAME(lrint)(REAL x) { return NAME(toInteger)(NAME(rint)(x), LONG_MIN); }
long long NAME(llround)(REAL x) { return NAME(toInteger)(NAME(round)(x), LLONG_MIN); }
long long NAME(llrint)(REAL x) { return NAME(toInteger)(NAME(rint)(x), LLONG_MIN); }

int NAME(__signbit)(REAL x) { return (NAME(Representation)){x}.halves[TOP_HALF] >> 15; }
int NAME(__isnan)(REAL x) { return x != x; }
int NAME(__isinf)(REAL x) { return (x > LIMIT(MAX)) - (x < -LIMIT(MAX)); }
int NAME(__finite)(REAL x) { return IS_FINITE(x); }
int(NAME(isnan))(REAL x) { return NAME(__isnan)(x); }
int(NAME(isinf))(REAL x) { return NAME(__isinf)(x); }
int NAME(finite)(REAL x) { return NAME(__finite)(x); }

int NAME(__fpclassify)(REAL x) {
  return WHEN(x != x, FP_NAN) | WHEN(IS_INFINITE(x), FP_INFINITE) | WHEN(x == 0, FP_ZERO) |
         WHEN(IS_TINY(x) & (x != 0), FP_SUBNORMAL) | WHEN(IS_FINITE(x) & !IS_TINY(x), FP_NORMAL);
}

REAL NAME(nan)(const char* payload) {
  if (*payload) __summbv_unsupported("a NaN with a payload");
  return NAN;
}

REAL NAME(sqrt)(REAL x) {
  if (x < 0) errno = EDOM;
  return NAME(__builtin_sqrt)(x);
}

REAL NAME(fmod)(REAL x, REAL y) {
  if ((IS_INFINITE(x) | (y == 0)) & (x == x) & (y == y)) errno = EDOM;
  return NAME(__builtin_fmod)(x, y);
}

REAL NAME(remainder)(REAL x, REAL y) {
  // What is left after an even multiple tells which way a tie goes. Each subtraction is exact.
  const REAL divisor = MAGNITUDE(y);
  REAL rest = NAME(fmod)(MAGNITUDE(x), divisor + divisor);
  if (rest + rest > divisor) {
    rest -= divisor;
    if (rest + rest >= divisor) rest -= divisor;
  }
  return rest * WITH_SIGN(1, x);
}

REAL NAME(fmin)(REAL x, REAL y) { return ((x < y) | (y != y)) ? x : y; }
REAL NAME(fmax)(REAL x, REAL y) { return ((x > y) | (y != y)) ? x : y; }

REAL NAME(fdim)(REAL x, REAL y) {
  if (x <= y) return 0;
  const REAL difference = x - y;
  if (IS_INFINITE(difference) & IS_FINITE(x) & IS_FINITE(y)) errno = ERANGE;
  return difference;
}

REAL NAME(modf)(REAL x, REAL* integral) {
  *integral = NAME(__builtin_trunc)(x);
  return WITH_SIGN(IS_INFINITE(x) ? 0 : x - *integral, x);
}

/// A normal `x` with another exponent, counted as `frexp` does.
static REAL NAME(withExponent)(REAL x, int exponent) {
  NAME(Representation) bits = {x};
  bits.halves[TOP_HALF] &= ~(EXPONENT_MASK << EXPONENT_SHIFT);
  bits.halves[TOP_HALF] |= (exponent + LIMIT(MAX_EXP) - 2) << EXPONENT_SHIFT;
  return bits.value;
}

REAL NAME(frexp)(REAL x, int* exponent) {
  *exponent = 0;
  if ((x == 0) | !IS_FINITE(x)) return x;
  if (IS_TINY(x)) {
    x *= (REAL)LIFT;
    *exponent = -LIFT_EXPONENT;
  }
  const int field = (NAME(Representation)){x}.halves[TOP_HALF] >> EXPONENT_SHIFT & EXPONENT_MASK;
  *exponent += field - (LIMIT(MAX_EXP) - 2);
  return NAME(withExponent)(x, 0);
}

REAL NAME(scalbln)(REAL x, long n) {
  if ((x == 0) | !IS_FINITE(x)) return x;
  int exponent;
  const REAL fraction = NAME(frexp)(x, &exponent);
  REAL result;
  if (n > LIMIT(MAX_EXP) - exponent)
    result = WITH_SIGN(INFINITY, x);
  else if (n >= LIMIT(MIN_EXP) - exponent)
    result = NAME(withExponent)(fraction, exponent + n);
  else if (n < LIMIT(MIN_EXP) - LIFT_EXPONENT - exponent)
    result = WITH_SIGN(0, x);
  // A subnormal result is rounded once, by this product.
  else
    result = NAME(withExponent)(fraction, exponent + n + LIFT_EXPONENT) * (REAL)(1 / LIFT);
  if ((result == 0) | IS_INFINITE(result)) errno = ERANGE;
  return result;
}

REAL NAME(scalbn)(REAL x, int n) { return NAME(scalbln)(x, n); }
REAL NAME(ldexp)(REAL x, int n) { return NAME(scalbln)(x, n); }

int NAME(ilogb)(REAL x) {
  if ((x == 0) | !IS_FINITE(x)) {
    errno = EDOM;
    return x == 0 ? FP_ILOGB0 : x != x ? FP_ILOGBNAN : INT_MAX;
  }
  int exponent;
  NAME(frexp)(x, &exponent);
  return exponent - 1;
}

REAL NAME(logb)(REAL x) {
  if (x == 0) return -INFINITY;
  return IS_FINITE(x) ? NAME(ilogb)(x) : MAGNITUDE(x);
}

REAL NAME(nexttoward)(REAL x, long double y) {
  if ((x != x) | (y != y)) return x + y;
  if (x == y) return y;
  const REAL direction = x < y ? 1 : -1;
  if (x == 0) return direction * LIMIT(TRUE_MIN);
  if (IS_INFINITE(x)) return WITH_SIGN(LIMIT(MAX), x);
  int exponent;
  // Just below a power of two, the steps are half as long.
  if (NAME(frexp)(x, &exponent) == -direction / 2) exponent--;
  if (exponent < LIMIT(MIN_EXP)) exponent = LIMIT(MIN_EXP);
  const REAL next = WITH_SIGN(x + NAME(scalbln)(direction, exponent - LIMIT(MANT_DIG)), x);
  if (IS_INFINITE(next) | IS_TINY(next)) errno = ERANGE;
  return next;
}

REAL NAME(nextafter)(REAL x, REAL y) { return NAME(nexttoward)(x, y); }

#undef REAL
#undef NAME
#undef LIMIT
#undef TOP_HALF
