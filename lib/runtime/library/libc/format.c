// The snprintf family.
#include "format.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void putPadded(Sink* sink, Conversion conversion, const char* text, size_t length) {
  conversion.zeroPadded = 0;
  size_t after = openField(sink, &conversion, "", 0, length);
  putText(sink, text, length);
  putRepeated(sink, ' ', after);
}

static void putString(Sink* sink, Conversion conversion, const char* text) {
  size_t most = conversion.precision < 0 ? SIZE_MAX : (size_t)conversion.precision;
  if (!text) text = most < strlen("(null)") ? "" : "(null)";
  putPadded(sink, conversion, text, strnlen(text, most));
}

static unsigned baseOf(char letter) {
  switch (letter | 0x20) {
  case 'b': return 2;
  case 'o': return 8;
  case 'p':
  case 'x': return 16;
  default: return 10;
  }
}

/// By comparisons, which neither fork nor divide a symbolic value. Zero has no digits.
static size_t countDigits(unsigned long long value, unsigned base) {
  size_t count = value != 0;
  for (unsigned long long power = 1; power <= ULLONG_MAX / base;) {
    power *= base;
    count += value >= power;
  }
  return count;
}

static void putDigits(Sink* sink, unsigned long long value, size_t count, char letter) {
  char digits[64];
  const unsigned base = baseOf(letter);
  for (size_t i = 1; sink->buffer && i <= count; i++, value /= base) {
    unsigned digit = value % base;
    digits[sizeof digits - i] = '0' + digit + WHEN(digit > 9, (letter == 'X' ? 'A' : 'a') - '0' - 10);
  }
  putText(sink, digits + sizeof digits - count, count);
}

static void putInteger(Sink* sink, Conversion conversion, unsigned long long magnitude, char sign) {
  const unsigned base = baseOf(conversion.letter);
  const size_t digits = countDigits(magnitude, base);
  const size_t least = conversion.precision < 0 ? 1 : conversion.precision;
  size_t zeros = WHEN(least > digits, least - digits);
  if (conversion.alternate & (base == 8)) zeros += zeros == 0;
  if (conversion.precision >= 0) conversion.zeroPadded = 0;

  const char prefix[] = {sign, '0', conversion.letter};
  const size_t radixLength = WHEN(conversion.alternate & ((base == 2) | (base == 16)) & (magnitude != 0), 2);
  size_t after =
      openField(sink, &conversion, prefix + (sign == 0), (sign != 0) + radixLength, zeros + digits);
  putRepeated(sink, '0', zeros);
  putDigits(sink, magnitude, digits, conversion.letter);
  putRepeated(sink, ' ', after);
}

static void putSigned(Sink* sink, Conversion conversion, long long value) {
  putInteger(sink, conversion, value < 0 ? -value : value, signOf(&conversion, value < 0));
}

static void putPointer(Sink* sink, Conversion conversion, const void* pointer) {
  if (!pointer) return putPadded(sink, conversion, "(nil)", strlen("(nil)"));
  conversion.alternate = 1;
  conversion.letter = 'x';
  putInteger(sink, conversion, (uintptr_t)pointer, conversion.positiveSign);
}

static long long nextSigned(va_list* arguments, size_t size) {
  switch (size) {
  case 1: return (signed char)va_arg(*arguments, int);
  case 2: return (short)va_arg(*arguments, int);
  case 4: return va_arg(*arguments, int);
  default: return va_arg(*arguments, long long);
  }
}

static unsigned long long nextUnsigned(va_list* arguments, size_t size) {
  return nextSigned(arguments, size) & (ULLONG_MAX >> (64 - 8 * size));
}

static void readFlags(const char** format, Conversion* conversion) {
  for (;; ++*format) {
    switch (**format) {
    case '-': conversion->leftAligned = 1; break;
    case '0': conversion->zeroPadded = 1; break;
    case '#': conversion->alternate = 1; break;
    case '+': conversion->positiveSign = '+'; break;
    case ' ': conversion->positiveSign = conversion->positiveSign ?: ' '; break;
    case '\'': break; // The C locale groups no digits.
    default: return;
    }
  }
}

/// Returns 0 if a number in the format is too large.
static int readWidthAndPrecision(const char** format, Conversion* conversion, va_list* arguments) {
  if (**format == '*') {
    ++*format;
    int width = va_arg(*arguments, int);
    conversion->leftAligned |= width < 0;
    conversion->width = (unsigned)(width < 0 ? -width : width);
  } else {
    conversion->width = readCount(format);
  }
  if (conversion->width > INT_MAX) return 0;
  if (**format != '.') return 1;
  if (*++*format != '*') return (conversion->precision = readCount(format)) >= 0;
  ++*format;
  conversion->precision = va_arg(*arguments, int);
  return 1;
}

static void convert(Sink* sink, Conversion conversion, Modifier modifier, va_list* arguments) {
  if (modifier.wide & ((conversion.letter == 'c') | (conversion.letter == 's')))
    __summbv_unsupported("wide characters in a printf format");
  switch (conversion.letter) {
  case '%': return putText(sink, "%", 1);
  case 'c': return putPadded(sink, conversion, &(char){va_arg(*arguments, int)}, 1);
  case 's': return putString(sink, conversion, va_arg(*arguments, const char*));
  case 'p': return putPointer(sink, conversion, va_arg(*arguments, const void*));
  case 'n': return storeInteger(va_arg(*arguments, void*), sink->count, modifier.size);
  case 'd':
  case 'i': return putSigned(sink, conversion, nextSigned(arguments, modifier.size));
  case 'b':
  case 'B':
  case 'o':
  case 'u':
  case 'x':
  case 'X': return putInteger(sink, conversion, nextUnsigned(arguments, modifier.size), 0);
  case 'e' ... 'g':
  case 'E' ... 'G':
    if (modifier.longDouble) return __model_put_float(sink, conversion, va_arg(*arguments, long double));
    return __model_put_float(sink, conversion, va_arg(*arguments, double));
  case 'm':
    if (!conversion.alternate) return putString(sink, conversion, strerror(errno));
    __attribute__((fallthrough));
  default: __summbv_unsupported("a printf conversion other than %[bBcdeEfFgGimnopsuxX%]");
  }
}

/// Returns 0 if the text is too long to count in an int.
static int putFormatted(Sink* sink, const char* format, va_list* arguments) {
  for (;;) {
    const char* text = format;
    format = strchrnul(format, '%');
    putText(sink, text, format - text);
    if (*format++ == 0) return sink->count <= INT_MAX;

    Conversion conversion = {.precision = -1};
    readFlags(&format, &conversion);
    if (!readWidthAndPrecision(&format, &conversion, arguments)) return 0;
    Modifier modifier = readModifier(&format);
    conversion.letter = *format++;
    convert(sink, conversion, modifier, arguments);
  }
}

int vsnprintf(char* buffer, size_t size, const char* format, va_list arguments) {
  Sink sink = {0};
  if (size != 0) {
    touch(buffer, 1);
    sink = (Sink){.buffer = buffer, .capacity = size - 1};
  }
  va_list rest;
  va_copy(rest, arguments);
  int fits = putFormatted(&sink, format, &rest);
  va_end(rest);
  if (size != 0) buffer[sink.count < sink.capacity ? (size_t)sink.count : sink.capacity] = 0;
  if (fits) return (int)sink.count;
  errno = EOVERFLOW;
  return -1;
}

int vsprintf(char* buffer, const char* format, va_list arguments) {
  return vsnprintf(buffer, SIZE_MAX, format, arguments);
}

int vasprintf(char** result, const char* format, va_list arguments) {
  // `vsnprintf` above leaves its arguments for a second reading.
  int length = vsnprintf(NULL, 0, format, arguments);
  char* buffer = length < 0 ? NULL : malloc((size_t)length + 1);
  if (!buffer) return -1;
  *result = buffer;
  return vsprintf(buffer, format, arguments);
}

int snprintf(char* buffer, size_t size, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(vsnprintf(buffer, size, format, arguments));
}

int sprintf(char* buffer, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(vsprintf(buffer, format, arguments));
}

int asprintf(char** result, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(vasprintf(result, format, arguments));
}
