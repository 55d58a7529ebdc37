// %e, %f and %g. Every binary float is a finite decimal, so all its digits are worked out and then rounded.
#include "format.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum {
  LimbDigits = 9,
  LimbBase = 1000000000,
  /// The most digits are those of 2^64 * 5^16445, for the smallest normal long doubles.
  MostLimbs = 1280,
};

typedef struct {
  /// Lowest first.
  uint32_t limbs[MostLimbs];
  int count;
} Natural;

/// The value 0.DIGITS * 10^point. Neither the first digit nor the last is '0'; zero has none, and point 1.
typedef struct {
  char digits[MostLimbs * LimbDigits];
  int count;
  int point;
} Decimal;

static void appendLimbs(Natural* number, uint64_t high) {
  for (; high != 0; high /= LimbBase) number->limbs[number->count++] = high % LimbBase;
}

static void multiplyByPower(Natural* number, unsigned base, int exponent) {
  while (exponent > 0) {
    uint64_t factor = 1, carry = 0;
    for (; (exponent > 0) & (factor < LimbBase); exponent--) factor *= base;
    for (int i = 0; i < number->count; i++) {
      carry += number->limbs[i] * factor;
      number->limbs[i] = carry % LimbBase;
      carry /= LimbBase;
    }
    appendLimbs(number, carry);
  }
}

static void dropTrailingZeros(Decimal* decimal) {
  while (decimal->count > 0 && decimal->digits[decimal->count - 1] == '0') decimal->count--;
  if (decimal->count == 0) decimal->point = 1;
}

static void toDecimal(Decimal* decimal, long double magnitude) {
  int exponent;
  uint64_t significand = (uint64_t)(frexpl(magnitude, &exponent) * 0x1p64L);
  exponent -= LDBL_MANT_DIG;
  for (; (significand % 2 == 0) & (exponent < 0); exponent++) significand /= 2;

  Natural number;
  number.count = 0;
  appendLimbs(&number, significand);
  // To halve is to multiply by five and move the point.
  multiplyByPower(&number, exponent < 0 ? 5 : 2, abs(exponent));

  decimal->count = 0;
  for (int i = number.count; i-- > 0;) {
    for (uint32_t place = LimbBase / 10; place != 0; place /= 10) {
      char digit = '0' + number.limbs[i] / place % 10;
      if ((decimal->count != 0) | (digit != '0')) decimal->digits[decimal->count++] = digit;
    }
  }
  decimal->point = decimal->count + (exponent < 0 ? exponent : 0);
  dropTrailingZeros(decimal);
}

/// To nearest, ties to even.
static void keepDigits(Decimal* decimal, long long kept) {
  if (kept >= decimal->count) return;
  char* digits = decimal->digits;
  int up = 0;
  if (kept >= 0) {
    int odd = kept > 0 && digits[kept - 1] % 2 != 0;
    up = (digits[kept] > '5') | ((digits[kept] == '5') & (odd | (kept + 1 < decimal->count)));
  }
  decimal->count = kept < 0 ? 0 : (int)kept;
  if (!up) return dropTrailingZeros(decimal);
  while (decimal->count > 0 && digits[decimal->count - 1] == '9') decimal->count--;
  if (decimal->count == 0) {
    digits[decimal->count++] = '0';
    decimal->point++;
  }
  digits[decimal->count - 1]++;
}

/// The digits from index `first` on, with zeros on both sides of those that are stored.
static void putRun(Sink* sink, const Decimal* decimal, int first, size_t length) {
  for (; (length > 0) & (first < decimal->count); first++, length--)
    putText(sink, first < 0 ? "0" : decimal->digits + first, 1);
  putRepeated(sink, '0', length);
}

/// Rounds for %g. Sets the number of digits after the point, and returns whether an exponent follows them.
static int chooseStyle(Decimal* decimal, const Conversion* conversion, long long* places) {
  const long long significant = *places == 0 ? 1 : *places;
  keepDigits(decimal, significant);
  const int scientific = (decimal->point <= -4) | (decimal->point > significant);
  *places = (conversion->alternate ? significant : decimal->count) - (scientific ? 1 : decimal->point);
  if (*places < 0) *places = 0;
  return scientific;
}

static void putFinite(Sink* sink, const Conversion* conversion, char sign, long double magnitude) {
  Decimal decimal;
  toDecimal(&decimal, magnitude);
  long long places = conversion->precision < 0 ? 6 : conversion->precision;
  int scientific = (conversion->letter | 0x20) == 'e';
  if ((conversion->letter | 0x20) == 'g')
    scientific = chooseStyle(&decimal, conversion, &places);
  else
    keepDigits(&decimal, places + (scientific ? 1 : decimal.point));

  char exponent[sizeof "e+4932"];
  const char mark = IS_UPPER(conversion->letter) ? 'E' : 'e';
  const int exponentLength = scientific ? sprintf(exponent, "%c%+03d", mark, decimal.point - 1) : 0;
  const int point = scientific ? 1 : decimal.point;
  const int whole = point > 0 ? point : 1;
  const int hasPoint = (places > 0) | conversion->alternate;

  size_t after = openField(sink, conversion, &sign, sign != 0, whole + hasPoint + places + exponentLength);
  putRun(sink, &decimal, point - whole, whole);
  putText(sink, ".", hasPoint);
  putRun(sink, &decimal, point, places);
  putText(sink, exponent, exponentLength);
  putRepeated(sink, ' ', after);
}

void __model_put_float(Sink* sink, Conversion conversion, long double value) {
  const char sign = signOf(&conversion, signbit(value) != 0);
  if (finitel(value)) return putFinite(sink, &conversion, sign, fabsl(value));
  conversion.zeroPadded = 0;
  size_t after = openField(sink, &conversion, &sign, sign != 0, 3);
  if (IS_UPPER(conversion.letter))
    putText(sink, value != value ? "NAN" : "INF", 3);
  else
    putText(sink, value != value ? "nan" : "inf", 3);
  putRepeated(sink, ' ', after);
}
