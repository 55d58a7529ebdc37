// Integers in text, as strtol and sscanf read them.
#pragma once

#include "model.h"

typedef struct {
  unsigned long long magnitude;
  int negative;
  /// The magnitude does not fit.
  int overflowed;
  /// Of the numeral; 0 if there is none.
  size_t length;
  /// The length, and a sign or the `x` of a `0x` that no digit follows.
  size_t consumed;
} Numeral;

static inline unsigned digitValue(unsigned char c, unsigned base) {
  if (base <= 10) return c - '0';
  unsigned letter = (c | 0x20) - 'a';
  return WHEN(IS_DIGIT(c), c - '0') | WHEN(!IS_DIGIT(c), letter + 10) |
         WHEN(!IS_DIGIT(c) & (letter >= 26), 64);
}

/// Reads a sign, a prefix and digits from at most `width` characters, which is not 0.
static inline Numeral readNumeral(const char* s, size_t width, unsigned base) {
  Numeral numeral = {.negative = *s == '-'};
  size_t i = 0;
  if ((*s == '-') | (*s == '+')) i++;
  if ((base == 0) | (base == 16) && i < width && s[i] == '0') {
    if (i + 1 < width && (s[i + 1] | 0x20) == 'x') {
      numeral.length = i + 1;
      i += 2;
      base = 16;
    } else if (base == 0) {
      base = 8;
    }
  }
  if (base == 0) base = 10;

  const unsigned long long largest = -1ULL / base, largestDigit = -1ULL % base;
  for (unsigned digit; i < width && (digit = digitValue(s[i], base)) < base; numeral.length = ++i) {
    numeral.overflowed |=
        (numeral.magnitude > largest) | ((numeral.magnitude == largest) & (digit > largestDigit));
    numeral.magnitude = numeral.magnitude * base + digit;
  }
  numeral.consumed = i;
  return numeral;
}

static inline unsigned long long withSign(const Numeral* numeral) {
  unsigned long long sign = -(unsigned long long)numeral->negative;
  return (numeral->magnitude ^ sign) - sign;
}

static inline long long signedValue(const Numeral* numeral, long long max) {
  unsigned long long limit = (unsigned long long)max + numeral->negative;
  if (!(numeral->overflowed | (numeral->magnitude > limit))) return withSign(numeral);
  errno = ERANGE;
  return max ^ -(long long)numeral->negative;
}

static inline unsigned long long unsignedValue(const Numeral* numeral, unsigned long long max) {
  if (!(numeral->overflowed | (numeral->magnitude > max))) return withSign(numeral);
  errno = ERANGE;
  return max;
}
