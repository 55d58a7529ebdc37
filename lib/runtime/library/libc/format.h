// What the conversions of printf and scanf share.
#pragma once

#include "model.h"

#include <limits.h>
#include <stdarg.h>

/// The body of a function that ends in `format, ...`. The call names those arguments `arguments`.
#define RETURN_WITH_ARGUMENTS(call)                                                                          \
  va_list arguments;                                                                                         \
  va_start(arguments, format);                                                                               \
  int returned = call;                                                                                       \
  va_end(arguments);                                                                                         \
  return returned

/// Where formatted text goes. Without a buffer it is only counted, which takes no branch on any value.
typedef struct {
  char* buffer;
  /// Not counting the NUL.
  size_t capacity;
  unsigned long long count;
} Sink;

typedef struct {
  int leftAligned, zeroPadded, alternate;
  /// What stands before a number that is not negative: '+', ' ' or 0.
  char positiveSign;
  size_t width;
  /// Negative if there is none.
  int precision;
  char letter;
} Conversion;

/// What a length modifier says.
typedef struct {
  /// In bytes, of an integer.
  size_t size;
  /// Of a character or string.
  int wide;
  int longDouble;
} Modifier;

/// The part of `length` more characters that the buffer has room for.
static inline size_t roomFor(const Sink* sink, size_t length) {
  size_t room = WHEN(sink->count < sink->capacity, sink->capacity - (size_t)sink->count);
  return length - WHEN(length > room, length - room);
}

static inline void putText(Sink* sink, const char* text, size_t length) {
  size_t fitting = sink->buffer ? roomFor(sink, length) : 0;
  if (fitting != 0) __builtin_memmove(sink->buffer + (size_t)sink->count, text, fitting);
  sink->count += length;
}

static inline void putRepeated(Sink* sink, char c, size_t length) {
  size_t fitting = sink->buffer ? roomFor(sink, length) : 0;
  if (fitting != 0) __builtin_memset(sink->buffer + (size_t)sink->count, c, fitting);
  sink->count += length;
}

/// Puts what comes before a body of `length` characters. Returns the number of spaces that come after it.
static inline size_t openField(Sink* sink, const Conversion* conversion, const char* prefix,
                               size_t prefixLength, size_t length) {
  length += prefixLength;
  size_t padding = WHEN(conversion->width > length, conversion->width - length);
  if (!conversion->leftAligned & !conversion->zeroPadded) putRepeated(sink, ' ', padding);
  putText(sink, prefix, prefixLength);
  if (conversion->leftAligned) return padding;
  if (conversion->zeroPadded) putRepeated(sink, '0', padding);
  return 0;
}

/// The character before a number, or 0.
static inline char signOf(const Conversion* conversion, int negative) {
  return WHEN(negative, '-') | WHEN(!negative, conversion->positiveSign);
}

/// A width or a precision. One that no int holds is negative.
static inline int readCount(const char** format) {
  int count = 0;
  for (; IS_DIGIT(**format); ++*format) {
    long long longer = count * 10LL + (**format - '0');
    count = count < 0 || longer > INT_MAX ? -1 : (int)longer;
  }
  if (**format == '$') __summbv_unsupported("numbered arguments in a format");
  return count;
}

static inline Modifier readModifier(const char** format) {
  const char* at = (*format)++;
  switch (*at) {
  case 'h':
    if (at[1] != 'h') return (Modifier){.size = sizeof(short)};
    ++*format;
    return (Modifier){.size = sizeof(char)};
  case 'l':
    if (at[1] != 'l') return (Modifier){.size = sizeof(long), .wide = 1};
    ++*format;
    __attribute__((fallthrough));
  case 'L':
  case 'q': return (Modifier){.size = sizeof(long long), .wide = 1, .longDouble = 1};
  case 'j': return (Modifier){.size = sizeof(long long), .wide = 1};
  case 'z':
  case 't': return (Modifier){.size = sizeof(size_t), .wide = 1};
  default: *format = at; return (Modifier){.size = sizeof(int)};
  }
}

/// The low `size` bytes of `value`, which come first on x86.
static inline void storeInteger(void* target, unsigned long long value, size_t size) {
  __builtin_memmove(target, &value, size);
}

void __model_put_float(Sink* sink, Conversion conversion, long double value);
