// sscanf and scanf. stdio.h is left out, because it would rename the plain functions to their C99 names.
#include "format.h"
#include "input.h"
#include "numeral.h"

#include <stdint.h>
#include <string.h>

typedef enum { Matched, Mismatched, OutOfInput } Outcome;

typedef struct {
  const char* start;
  const char* input;
  /// Of a stream, in which a NUL is a byte like any other. Null for a string.
  const char* end;
  const char* format;
  va_list arguments;
  int assigned;
  /// A directive has asked for more than there is. To take the last byte is not yet that.
  int hasMetEnd;
} Scan;

static int meetsEnd(Scan* scan, const char* place) {
  const int isEnd = scan->end ? place == scan->end : *place == 0;
  scan->hasMetEnd |= isEnd;
  return isEnd;
}

static void skipSpace(Scan* scan) {
  while (IS_SPACE(*scan->input)) scan->input++;
  meetsEnd(scan, scan->input);
}

static Outcome matchLiteral(Scan* scan, char c) {
  if (*scan->input != c) return meetsEnd(scan, scan->input) ? OutOfInput : Mismatched;
  scan->input++;
  return Matched;
}

static Outcome scanInteger(Scan* scan, char letter, size_t width, size_t size, void* target) {
  const unsigned base = letter == 'i' ? 0 : letter == 'o' ? 8 : (letter | 0x20) == 'x' ? 16 : 10;
  const Numeral numeral = readNumeral(scan->input, width, base);
  // glibc takes a sign with no digit too, and looks at the next byte even if the width is spent.
  scan->input += numeral.consumed;
  if (scan->end) meetsEnd(scan, scan->input);
  if (numeral.length == 0) return Mismatched;
  // glibc converts to at least a long, and then drops what does not fit.
  const unsigned long long max = size > sizeof(long) ? ULLONG_MAX : ULONG_MAX;
  const unsigned long long value = ((letter == 'd') | (letter == 'i'))
                                       ? (unsigned long long)signedValue(&numeral, max / 2)
                                       : unsignedValue(&numeral, max);
  if (target) storeInteger(target, value, size);
  return Matched;
}

/// `set` is what stands between the brackets, up to `end`.
static int isInSet(unsigned char c, const char* set, const char* end) {
  const int inverted = *set == '^';
  const unsigned char* first = (const unsigned char*)set + inverted;
  int found = 0;
  for (const unsigned char* at = first; at != (const unsigned char*)end; at++) {
    if (*at == '-' && at != first && (const char*)at + 1 != end && at[-1] <= at[1])
      found |= WITHIN(c, at[-1], at[1]);
    else
      found |= c == *at;
  }
  return found != inverted;
}

static Outcome scanText(Scan* scan, char letter, size_t width, char* target) {
  const char* set = scan->format;
  if (letter == '[') {
    const char* first = set + (*set == '^');
    const char* end = strchr(first + (*first == ']'), ']');
    if (!end) return Mismatched;
    scan->format = end + 1;
  }
  size_t length = 0;
  for (; length < width; length++) {
    const char c = scan->input[length];
    const int accepted = letter == '[' ? isInSet(c, set, scan->format - 1) : (letter == 'c') | !IS_SPACE(c);
    if (meetsEnd(scan, scan->input + length) | !accepted) break;
    if (target) target[length] = c;
  }
  if (length == 0) return Mismatched;
  if (target && letter != 'c') target[length] = 0;
  scan->input += length;
  return Matched;
}

static Outcome convert(Scan* scan) {
  const int suppressed = *scan->format == '*';
  scan->format += suppressed;
  const int count = readCount(&scan->format);
  const Modifier modifier = readModifier(&scan->format);
  const char letter = *scan->format++;
  const int isText = (letter == 'c') | (letter == 's') | (letter == '[');
  if (isText ? modifier.wide : letter == 0 || !strchr("diouxXn%", letter))
    __summbv_unsupported("a scanf conversion other than of integers and narrow text");

  if ((letter != 'c') & (letter != '[') & (letter != 'n')) skipSpace(scan);
  if (letter == '%') return matchLiteral(scan, '%');
  void* target = suppressed ? NULL : va_arg(scan->arguments, void*);
  if (!suppressed) touch(target, 1);
  if (letter == 'n') {
    if (target) storeInteger(target, scan->input - scan->start, modifier.size);
    return Matched;
  }
  if (meetsEnd(scan, scan->input)) return OutOfInput;
  const size_t width = count > 0 ? (size_t)count : letter == 'c' ? 1 : SIZE_MAX;
  const Outcome outcome = isText ? scanText(scan, letter, width, target)
                                 : scanInteger(scan, letter, width, modifier.size, target);
  scan->assigned += (outcome == Matched) & !suppressed;
  return outcome;
}

static int scanAll(Scan* scan, va_list arguments) {
  va_copy(scan->arguments, arguments);
  Outcome outcome = Matched;
  while (outcome == Matched && *scan->format) {
    const char c = *scan->format++;
    if (IS_SPACE(c))
      skipSpace(scan);
    else
      outcome = c == '%' ? convert(scan) : matchLiteral(scan, c);
  }
  va_end(scan->arguments);
  return ((outcome == OutOfInput) & (scan->assigned == 0)) ? -1 : scan->assigned;
}

int vsscanf(const char* input, const char* format, va_list arguments) {
  Scan scan = {.start = input, .input = input, .format = format};
  return scanAll(&scan, arguments);
}

int sscanf(const char* input, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(vsscanf(input, format, arguments));
}

int __isoc99_vsscanf(const char* input, const char* format, va_list arguments) {
  return vsscanf(input, format, arguments);
}

int __isoc99_sscanf(const char* input, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(vsscanf(input, format, arguments));
}

int vfscanf(struct _IO_FILE* stream, const char* format, va_list arguments) {
  Input* input = __summbv_input_of(stream);
  Scan scan = {.start = input->next, .input = input->next, .end = input->end, .format = format};
  const int assigned = scanAll(&scan, arguments);
  input->next = scan.input;
  input->hasMetEnd |= scan.hasMetEnd;
  return assigned;
}

int vscanf(const char* format, va_list arguments) { return vfscanf(stdin, format, arguments); }
int scanf(const char* format, ...) { RETURN_WITH_ARGUMENTS(vfscanf(stdin, format, arguments)); }

int fscanf(struct _IO_FILE* stream, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(vfscanf(stream, format, arguments));
}

int __isoc99_vscanf(const char* format, va_list arguments) { return vfscanf(stdin, format, arguments); }
int __isoc99_scanf(const char* format, ...) { RETURN_WITH_ARGUMENTS(vfscanf(stdin, format, arguments)); }

int __isoc99_vfscanf(struct _IO_FILE* stream, const char* format, va_list arguments) {
  return vfscanf(stream, format, arguments);
}

int __isoc99_fscanf(struct _IO_FILE* stream, const char* format, ...) {
  RETURN_WITH_ARGUMENTS(vfscanf(stream, format, arguments));
}
