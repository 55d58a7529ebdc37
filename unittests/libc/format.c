#include "harness.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { Rounds = 20000 };

static const char blank[SlotSize];

/// A conversion with random flags, width and precision, between two other characters.
static const char* randomFormat(const char* modifier, const char* letters) {
  static const char* const widths[] = {"", "", "1", "5", "12", "30"};
  static const char* const precisions[] = {"", "", ".", ".0", ".1", ".2", ".3", ".6", ".17", ".40"};
  char format[32];
  const char *flags = randomString(1, "-+ #0'", 3), *width = ONE_OF(widths), *precision = ONE_OF(precisions);
  sprintf(format, "<%%%s%s%s%s%c>", flags, width, precision, modifier, letters[below(strlen(letters))]);
  return placeString(1, format);
}

#define SAME_TEXT_AND_COUNT(format, ...)                                                                     \
  do {                                                                                                       \
    const size_t size = below(4) ? SlotSize : below(12);                                                     \
    SAME(snprintf, place(0, blank, size), size, format, __VA_ARGS__);                                        \
    SAME(snprintf, NULL, 0, format, __VA_ARGS__);                                                            \
  } while (0)

TEST(integersAreWrittenAsInGlibc) {
  static const char* const modifiers[] = {"ll", "j", "l", "z", "t", "", "h", "hh"};
  for (int round = 0; round < Rounds; round++) {
    const size_t kind = below(COUNT(modifiers));
    const char* format = randomFormat(modifiers[kind], "diouxXbB");
    const long long value =
        below(8) ? (long long)randomBits() >> below(64) : (long long)(1ULL << 63) >> below(64);
    describe("%s of %lld", format, value);
    if (kind < 2)
      SAME_TEXT_AND_COUNT(format, value);
    else if (kind < 5)
      SAME_TEXT_AND_COUNT(format, (long)value);
    else
      SAME_TEXT_AND_COUNT(format, (int)value);
  }
}

TEST(textAndPointersAreWrittenAsInGlibc) {
  for (int round = 0; round < Rounds / 4; round++) {
    const char* text = below(6) ? randomString(2, "ab\xff", 9) : NULL;
    const char* format = randomFormat("", "sp");
    describe("%s of %s", format, text);
    SAME_TEXT_AND_COUNT(format, text);
    const int c = below(512), width = (int)below(20) - 10, precision = (int)below(10) - 3;
    format = randomFormat("", "c%");
    describe("%s of %d, width %d, precision %d", format, c, width, precision);
    SAME_TEXT_AND_COUNT(format, c);
    SAME_TEXT_AND_COUNT("%*.*s|%0*.*d|%m", width, precision, text, width, precision, c);
  }
  SAME_TEXT_AND_COUNT("%.3s", (char*)place(2, "abc", 3));
  SAME_TEXT_AND_COUNT("ab%hhncd%lln", (char*)place(2, blank, 1), (long long*)place(3, blank, 8));
}

static double randomDouble(void) {
  static const double special[] = {0,         -0.0,    INFINITY,     -INFINITY, NAN,  -NAN,
                                   DBL_MAX,   DBL_MIN, DBL_TRUE_MIN, 9.95,      0.05, 1e-4,
                                   9.9999e-5, 999999,  1e6,          100000,    0.5,  1e22};
  const uint64_t bits = randomBits();
  double any;
  switch (below(4)) {
  case 0: return ONE_OF(special);
  case 1: return ldexp((int)below(4000) - 2000, -(int)below(8)); // Ties, at some precision.
  case 2: return ldexp((int64_t)bits, (int)below(80) - 100);
  default: return *(double*)memcpy(&any, &bits, sizeof any);
  }
}

TEST(floatsAreWrittenAsInGlibc) {
  for (int round = 0; round < Rounds; round++) {
    const double value = randomDouble();
    const char* format = randomFormat(round % 8 ? "" : "L", "eEfFgG");
    describe("%s of %a", format, value);
    if (round % 8)
      SAME_TEXT_AND_COUNT(format, value);
    else
      SAME_TEXT_AND_COUNT(format, value / 3.0L);
  }
  const long double extremes[] = {LDBL_MAX, LDBL_TRUE_MIN, nextafterl(2 * LDBL_MIN, 0)};
  for (size_t i = 0; i < COUNT(extremes); i++) {
    char *expected, *actual;
    describe("%La", extremes[i]);
    CHECK(asprintf(&expected, "%.17000Lf", extremes[i]) ==
          MODEL(asprintf)(&actual, "%.17000Lf", extremes[i]));
    CHECK(strcmp(expected, actual) == 0);
  }
}

TEST(whatCannotBeWrittenIsRefused) {
  static const char* const formats[] = {"%a", "%ls", "%lc", "%1$d", "%y", "%"};
  for (size_t i = 0; i < COUNT(formats); i++)
    CHECK(ENDING(MODEL(snprintf)(NULL, 0, formats[i], 0)) == Unsupported);
  SAME(snprintf, NULL, 0, "%2147483648d", 1);
  CHECK(MODEL(snprintf)(NULL, 0, "%2147483647d.", 1) == -1 && errno == EOVERFLOW);
  CHECK(ENDING(MODEL(sprintf)(place(0, blank, 3), "%d", 123)) == Faulted);
}
