// strtol and its kin.
#include "numeral.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

static Numeral parse(const char* s, char** end, int base) {
  if ((base != 0) & !WITHIN(base, 2, 36)) {
    errno = EINVAL;
    return (Numeral){0};
  }
  const char* start = s;
  while (IS_SPACE(*start)) start++;
  Numeral numeral = readNumeral(start, SIZE_MAX, base);
  if (end) *end = (char*)(numeral.length ? start + numeral.length : s);
  return numeral;
}

#define DEFINE_CONVERSION(name, Integer, value, max)                                                         \
  Integer name(const char* s, char** end, int base) {                                                        \
    Numeral numeral = parse(s, end, base);                                                                   \
    return value(&numeral, max);                                                                             \
  }

DEFINE_CONVERSION(strtol, long, signedValue, LONG_MAX)
DEFINE_CONVERSION(strtoll, long long, signedValue, LLONG_MAX)
DEFINE_CONVERSION(strtoq, long long, signedValue, LLONG_MAX)
DEFINE_CONVERSION(strtoimax, intmax_t, signedValue, INTMAX_MAX)
DEFINE_CONVERSION(strtoul, unsigned long, unsignedValue, ULONG_MAX)
DEFINE_CONVERSION(strtoull, unsigned long long, unsignedValue, ULLONG_MAX)
DEFINE_CONVERSION(strtouq, unsigned long long, unsignedValue, ULLONG_MAX)
DEFINE_CONVERSION(strtoumax, uintmax_t, unsignedValue, UINTMAX_MAX)

int atoi(const char* s) { return (int)strtol(s, NULL, 10); }
long atol(const char* s) { return strtol(s, NULL, 10); }
long long atoll(const char* s) { return strtoll(s, NULL, 10); }
